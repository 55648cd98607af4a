#include "engines/sequence/sparse/prover.h"

#include <algorithm>
#include <bit>
#include <queue>

#include "engines/sequence/sparse/guesser.h"

namespace bouton::sparse {
namespace {

// Larger parts would be more to choose from, but they find fewer of the awkward heaps.
constexpr std::size_t deepest_part = 16384;
constexpr std::size_t most_bitmaps = 64;
constexpr std::size_t most_rounds = 10;
constexpr std::size_t sampled_heaps = 32768;
// Probes of one bitmap tend to fail together, so after this many its promise has halved.
constexpr std::size_t probes_to_halve = 64;
constexpr std::size_t parts_at_a_time = 4;

constexpr std::uint64_t even_heaps = 0x5555555555555555;

}  // namespace

std::size_t Prover::depth(std::size_t heaps) {
  return std::min(std::bit_floor(heaps) / 4, deepest_part);
}

std::vector<Prover::Frequent> Prover::frequent_values(const Space& space,
                                                      std::span<const Value> values) {
  std::vector<Frequent> all;
  for (std::size_t value = 0; value <= space.largest(); ++value) all.push_back({value, 0});
  for (const Value value : values.last(std::min(values.size() / 2, sampled_heaps))) {
    ++all[value].count;
  }
  std::erase_if(all, [](const Frequent& entry) { return entry.count == 0; });
  std::stable_sort(all.begin(), all.end(),
                   [](const Frequent& a, const Frequent& b) { return a.count > b.count; });
  all.resize(std::min(all.size(), CodeSieve::most_codes));
  return all;
}

CodeSieve Prover::make_code_sieve(std::span<const Value> values, Budget& budget) const {
  std::vector<Value> coded;
  for (const Frequent& entry : frequent_) coded.push_back(static_cast<Value>(entry.value));
  return {space_, coded, values.subspan(1, depth(values.size()) / 2), budget};
}

Prover::Prover(const Space& space, const WitnessSearch& witnesses, std::span<const Value> values,
               Budget& budget)
    : space_(space),
      witnesses_(witnesses),
      frequent_(frequent_values(space, values)),
      bitmaps_(bitmap_count() + 2, depth(values.size()) + Guesser::code_limit + 2 * chunk_heaps,
               budget),
      code_sieve_(make_code_sieve(values, budget)) {
  const auto offset_of = [&](std::size_t row) {
    return static_cast<std::uint32_t>(row * bitmaps_.stride());
  };
  row_offset_.assign(Guesser::value_limit, offset_of(bitmap_count() + 1));
  for (std::size_t i = 0; i < bitmap_count(); ++i) {
    row_offset_[frequent_[i].value] = offset_of(i + 1);
  }

  // An odd stride scatters the parts: neighbours would find the same heaps.
  Parts parts_of_value(space.bound());
  const std::size_t parts = depth(values.size());
  for (std::size_t i = 1; i < parts; ++i) {
    const std::size_t part = i * 40503 & (parts - 1);
    parts_of_value[values[part]].push_back(static_cast<std::uint32_t>(part));
  }
  probes_.resize(Guesser::value_limit);
  for (std::size_t value = 0; value < space.largest(); ++value) {
    if (space.common(value, 0) && space.common(value, 1)) continue;
    probes_[value] = plan_probes(value, parts_of_value);
  }
}

std::size_t Prover::bitmap_count() const { return std::min(frequent_.size(), most_bitmaps); }

std::vector<Round> Prover::plan_probes(std::size_t rare_value, const Parts& parts_of_value) const {
  std::priority_queue<std::pair<std::uint64_t, std::size_t>> promising;
  std::vector<std::size_t> used(bitmap_count());
  const auto offer = [&](std::size_t i) {
    if (used[i] >= parts_of_value[frequent_[i].value ^ rare_value].size()) return;
    promising.emplace((frequent_[i].count << 16) / (probes_to_halve + used[i]), i);
  };
  for (std::size_t i = 0; i < used.size(); ++i) offer(i);

  std::vector<Round> rounds;
  std::array<std::size_t, std::tuple_size_v<Round>> planned = {};
  const auto plan = [&](std::size_t partner, std::size_t distance) {
    const std::size_t bytes_back = (distance + 7 + least_shift) / 8;
    const std::size_t group = 8 * bytes_back - least_shift - distance;
    const std::size_t slot = planned[group]++;
    if (slot / probes_per_shift == rounds.size()) rounds.emplace_back();
    rounds[slot / probes_per_shift][group][slot % probes_per_shift] =
        static_cast<std::int32_t>(row_offset_[partner] - bytes_back);
  };
  while (!promising.empty() && rounds.size() < most_rounds) {
    const std::size_t i = promising.top().second;
    promising.pop();
    const std::vector<std::uint32_t>& parts = parts_of_value[frequent_[i].value ^ rare_value];
    for (const std::size_t end = std::min(parts.size(), used[i] + parts_at_a_time); used[i] < end;
         ++used[i]) {
      for (const std::size_t taken : space_.code().leaving_two) {
        plan(frequent_[i].value, parts[used[i]] + taken);
      }
    }
    offer(i);
  }
  return rounds;
}

void Prover::record(const Value* values, std::size_t first, std::size_t end) {
  const std::size_t blank = bitmaps_.open(first, end);
  std::uint8_t* const bytes = bitmaps_.at(blank);
  const std::uint32_t* const row_offset = row_offset_.data();
  for (std::size_t i = 0; i < end - blank; ++i) {
    bytes[row_offset[values[blank + i]] + i / 8] |= static_cast<std::uint8_t>(1U << i % 8);
  }
  code_sieve_.record(values, first, end);
}

void Prover::discard_from(std::size_t heap) {
  bitmaps_.discard_from(heap);
  code_sieve_.discard_from(heap);
}

Prover::Verdict Prover::check(const Value* values, std::size_t first, std::size_t end) const {
  const std::size_t chunk = first - first % chunk_heaps;
  Verdict verdict;
  verdict.largest = *std::max_element(values + first, values + end);
  std::vector<ChunkBits> holders(verdict.largest + 1);
  for (std::size_t lane = first - chunk; lane < end - chunk; ++lane) {
    holders[values[chunk + lane]][lane / 64] |= std::uint64_t{1} << lane % 64;
  }

  CodeSieve::Lanes lanes;
  ChunkBits above = {};  // the heaps whose guess exceeds the value
  for (Value value = verdict.largest; value-- > 0;) {
    const ChunkBits& next = holders[value + 1];
    for (std::size_t word = 0; word < above.size(); ++word) above[word] |= next[word];
    const std::uint64_t rare_at =
        (space_.common(value, 0) ? 0 : even_heaps) | (space_.common(value, 1) ? 0 : ~even_heaps);
    if (rare_at == 0) continue;

    ChunkBits missing;
    for (std::size_t word = 0; word < above.size(); ++word) missing[word] = above[word] & rare_at;
    probe(probes_[value], bitmaps_.at(chunk), missing);
    for (const std::size_t lane : code_sieve_.sift(chunk, value, missing, lanes)) {
      const std::size_t heap = chunk + lane;
      std::array wanted = {value};
      if (heap < end && witnesses_.least_absent(values, heap, wanted, 1, verdict.depth)) {
        verdict.rare_heap = end = heap;
      }
    }
  }
  if (verdict.rare_heap) {
    verdict.largest = end == first ? 0 : *std::max_element(values + first, values + end);
  }
  return verdict;
}

}  // namespace bouton::sparse

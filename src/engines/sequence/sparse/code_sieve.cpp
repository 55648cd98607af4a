#include "engines/sequence/sparse/code_sieve.h"

#include <algorithm>
#include <bit>

#include "engines/sequence/sparse/guesser.h"

namespace bouton::sparse {
namespace {

constexpr std::uint8_t impossible_code = CodeSieve::most_codes + 1;
constexpr std::size_t parts_per_stage = 4 * run_splits;
// The very smallest parts have untypical values: most games seldom need them, but some always do.
constexpr std::array<std::size_t, 8> stage_order = {2, 0, 3, 4, 1, 5, 6, 7};

// Lanes are written a few at a time, needed or not, since a branch for each would be mispredicted.
std::span<std::uint16_t> list_lanes(const ChunkBits& set, CodeSieve::Lanes& lanes) {
  std::size_t count = 0;
  for (std::size_t word = 0; word < set.size(); ++word) {
    std::uint64_t bits = set[word];
    do {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < CodeSieve::lanes_at_once; ++i) {
        lanes[count] = static_cast<std::uint16_t>(64 * word + std::countr_zero(bits | 1ULL << 63));
        count += static_cast<std::size_t>(bits != 0);
        bits &= bits - 1;
      }
    } while (bits != 0);
  }
  return std::span(lanes).first(count);
}

}  // namespace

CodeSieve::CodeSieve(const Space& space, std::span<const Value> frequent,
                     std::span<const Value> parts, Budget& budget)
    : rule_(space.code()),
      code_of_(Guesser::value_limit),
      codes_(1, parts.size() + Guesser::code_limit + chunk_heaps, budget),
      wanted_(Guesser::value_limit) {
  for (std::size_t i = 0; i < frequent.size(); ++i) {
    code_of_[frequent[i]] = static_cast<std::uint8_t>(i + 1);
  }
  for (std::size_t value = 0; value < space.largest(); ++value) {
    if (space.common(value, 0) && space.common(value, 1)) continue;
    wanted_[value].resize(parts.size());
    std::transform(parts.begin(), parts.end(), wanted_[value].rbegin(),
                   [value, code_of = code_of_.data()](Value part) {
                     const std::uint8_t code = code_of[part ^ value];
                     return code != 0 ? code : impossible_code;
                   });
  }
}

void CodeSieve::record(const Value* values, std::size_t first, std::size_t end) {
  const std::size_t blank = codes_.open(first, end);
  std::transform(values + blank, values + end, codes_.at(blank),
                 [code_of = code_of_.data()](Value value) { return code_of[value]; });
}

std::span<const std::uint16_t> CodeSieve::sift(std::size_t chunk, Value value,
                                               const ChunkBits& missing, Lanes& lanes) const {
  const std::vector<std::uint8_t>& wanted = wanted_[value];
  std::span<std::uint16_t> left = list_lanes(missing, lanes);
  for (const std::size_t stage : stage_order) {
    const std::size_t parts = (stage + 1) * parts_per_stage;
    if (parts > wanted.size() || left.empty()) continue;
    for (const std::size_t taken : rule_.leaving_two) {
      left = left.first(sift_lanes(&wanted[wanted.size() - parts], codes_.at(chunk - taken - parts),
                                   parts_per_stage, left));
    }
  }
  return left;
}

}  // namespace bouton::sparse

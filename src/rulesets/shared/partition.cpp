#include "rulesets/shared/partition.h"

#include <algorithm>
#include <map>

#include "core/reader.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr int shortest_abbreviated_run = 10;

}  // namespace

Heaps conjugate(const Heaps& runs) {
  Heaps columns;
  append_conjugate(runs, columns);
  return columns;
}

void orient_partition(State& state, std::size_t first) {
  const std::size_t size = state.size();
  if (size == first || state[first] > row_count(View(state).subspan(first))) return;
  // The conjugate is built behind the partition, in room that search then reuses.
  state.reserve(2 * size);
  append_conjugate(View(state).subspan(first), state);
  const auto own = state.begin() + static_cast<std::ptrdiff_t>(first);
  const auto turned = state.begin() + static_cast<std::ptrdiff_t>(size);
  if (std::lexicographical_compare(own, turned, turned, state.end())) {
    std::copy(turned, state.end(), own);
  }
  state.resize(size);
}

Heaps partition_of(const Heaps& pairs) {
  Heaps runs;
  for (std::size_t at = 0; at < pairs.size(); at += 2) append_parts(runs, pairs[at], pairs[at + 1]);
  return runs;
}

Heaps read_partition(Text word) {
  std::map<BigInt, BigInt, std::greater<>> counts;
  for (const Text piece : split(word, ',')) {
    const std::vector<Text> factors = split(trim(piece), 'x');
    if (factors.size() > 2 || factors.front().text.empty() || factors.back().text.empty()) {
      refuse(word, "write a partition as 4,2,1 with no spaces, or 5x3 for three parts of 5");
    }
    if (factors.size() == 2 && factors[0].text == "0") {
      refuse(piece, "in a partition x repeats a part: write the part in decimal, or leave it out");
    }
    counts[read_number(factors[0])] += factors.size() == 2 ? read_number(factors[1]) : BigInt(1);
  }
  Heaps runs;
  for (const auto& [part, count] : counts) append_parts(runs, part, count);
  return runs;
}

std::string print_partition(const Heaps& runs) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < runs.size(); at += 2) {
    if (runs[at + 1] >= shortest_abbreviated_run) {
      parts.push_back(fmt::format("{}x{}", runs[at], runs[at + 1]));
    } else {
      parts.insert(parts.end(), static_cast<std::size_t>(runs[at + 1].small()), runs[at].str());
    }
  }
  return join(parts, ",");
}

void for_each_partition(std::int64_t cells, const std::function<bool(const Heaps&)>& visit) {
  State runs;
  append_parts<std::int64_t>(runs, cells, 1);
  // Each step takes the shortest part above 1, with all the 1s, and deals them out in shorter
  // parts.
  while (visit(to_heaps(runs)) && !runs.empty() && runs[0] > 1) {
    std::int64_t freed = 0;
    if (runs[runs.size() - 2] == 1) {
      freed = runs.back();
      runs.resize(runs.size() - 2);
    }
    const std::int64_t part = runs[runs.size() - 2];
    freed += part;
    if (--runs.back() == 0) runs.resize(runs.size() - 2);
    append_parts(runs, part - 1, freed / (part - 1));
    append_parts<std::int64_t>(runs, freed % (part - 1), 1);
  }
}

}  // namespace bouton

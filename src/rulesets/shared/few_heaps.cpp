#include "rulesets/shared/few_heaps.h"

#include <algorithm>
#include <numeric>

#include "core/text.h"

namespace bouton {

bool DistinctMoves::add(Heaps heaps) {
  return !seen_.insert(heaps).second || moves_.add(rules_, std::move(heaps));
}

bool DistinctMoves::add_unordered(Heaps heaps) {
  return !seen_.insert(ascending(heaps)).second || moves_.add(rules_, std::move(heaps));
}

Heaps ascending(Heaps heaps) {
  std::sort(heaps.begin(), heaps.end());
  return heaps;
}

Heaps occupied(const Heaps& heaps) {
  Heaps sorted = ascending(heaps);
  std::erase(sorted, BigInt(0));
  return sorted;
}

Heaps with_heap(Heaps heaps, std::size_t index, BigInt size) {
  heaps[index] = std::move(size);
  return heaps;
}

BigInt total_of(const Heaps& heaps) {
  return std::accumulate(heaps.begin(), heaps.end(), BigInt(0));
}

std::string unless_heaps(const Heaps& heaps, std::size_t count) {
  if (heaps.size() == count) return {};
  return fmt::format("it takes {}, not {}", counted(count, "heap"), heaps.size());
}

const char* verdict(bool lost) { return lost ? "lost" : "won"; }

}  // namespace bouton

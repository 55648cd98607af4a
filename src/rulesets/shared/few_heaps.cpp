#include "rulesets/shared/few_heaps.h"

#include <algorithm>
#include <numeric>

#include "core/text.h"
#include "maths/nimbers.h"

namespace bouton {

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

std::vector<Heaps> nim_moves_to(const Heaps& heaps, const BigInt& target, std::size_t most) {
  const BigInt change = nim_sum(heaps) ^ target;
  std::vector<Heaps> found;
  for (std::size_t heap = 0; heap < heaps.size() && found.size() < most; ++heap) {
    const BigInt left = heaps[heap] ^ change;
    if (left < heaps[heap]) found.push_back(with_heap(heaps, heap, left));
  }
  return found;
}

std::string unless_heaps(const Heaps& heaps, std::size_t count) {
  if (heaps.size() == count) return {};
  return fmt::format("it takes {}, not {}", counted(count, "heap"), heaps.size());
}

const char* verdict(bool lost) { return lost ? "lost" : "won"; }

}  // namespace bouton

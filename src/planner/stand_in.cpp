#include "planner/stand_in.h"

#include <cstdint>
#include <map>
#include <utility>

namespace bouton {

State stand_in(const Heaps& summand) {
  const BigInt wide = BigInt(1) << 36;
  std::map<BigInt, std::int64_t> small;
  for (const BigInt& heap : summand) small.emplace(heap, 0);
  BigInt last;
  std::int64_t size = 0;
  for (auto& [heap, replacement] : small) {
    const BigInt gap = heap - std::exchange(last, heap);
    size += (gap < wide ? gap : wide + gap % wide).small();
    replacement = size;
  }
  State state;
  for (const BigInt& heap : summand) state.push_back(small[heap]);
  return state;
}

}  // namespace bouton

// For games that have become Nim in disguise.
#pragma once

#include <algorithm>
#include <cstddef>

#include "maths/nimbers.h"

namespace bouton {

// Calls lower(index, size) for each Nim move to the Nim-sum `target`, until it returns false.
template <typename Lower>
void for_each_nim_move(const Heaps& sizes, const BigInt& target, const Lower& lower) {
  const BigInt change = nim_sum(sizes) ^ target;
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    const BigInt size = sizes[index] ^ change;
    if (size < sizes[index] && !lower(index, size)) return;
  }
}

inline bool nim_is_fickle(const Heaps& sizes) {
  return std::all_of(sizes.begin(), sizes.end(), [](const BigInt& size) { return size <= 1; });
}

inline Heaps with_entry(Heaps heaps, std::size_t index, const BigInt& entry) {
  heaps[index] = entry;
  return heaps;
}

}  // namespace bouton

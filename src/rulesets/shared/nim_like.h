// For games that have become Nim in disguise.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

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

// The normal or the misère Grundy value of Nim heaps, each `less` smaller than its entry if it can.
inline std::int64_t nim_value(std::span<const std::int64_t> sizes, bool misere,
                              std::int64_t less = 0) {
  std::int64_t sum = 0;
  std::int64_t largest = 0;
  for (const std::int64_t size : sizes) {
    sum ^= std::max<std::int64_t>(size - less, 0);
    largest = std::max(largest, size - less);
  }
  return misere && largest <= 1 ? sum ^ 1 : sum;
}

}  // namespace bouton

#include "engines/sequence/scattered_amounts.h"

#include <algorithm>
#include <array>

namespace bouton {

void ScatteredAmounts::extend(std::span<std::uint32_t> values, std::size_t first,
                              std::span<const std::size_t> amounts,
                              std::span<const std::uint32_t> extra) {
  const auto below = [&](std::size_t bound) {
    return amounts.first(static_cast<std::size_t>(
        std::lower_bound(amounts.begin(), amounts.end(), bound) - amounts.begin()));
  };
  const std::span<const std::size_t> small = below(block_heaps);
  while (recorded_ < first) record(values[recorded_]);

  for (std::size_t block = first; block < values.size(); block += block_heaps) {
    const std::size_t size = std::min(block_heaps, values.size() - block);
    // No value exceeds the largest before it by more than 2.
    marks_.assign((largest_ + 2 * size + bit_values) * block_heaps, 0);
    const auto large = below(std::max(block + size, block_heaps)).subspan(small.size());
    if (uses_bits()) {
      mark_by_bits(block, large);
    } else {
      mark_by_values(values.data(), block, size, large);
    }
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t heap = block + i;
      for (const std::size_t amount : small) {
        if (amount <= heap) marks_[values[heap - amount] * block_heaps + i] = 1;
      }
      std::uint32_t value = 0;
      while (marks_[value * block_heaps + i] != 0 || (!extra.empty() && value == extra[heap])) {
        ++value;
      }
      values[heap] = value;
      record(value);
    }
  }
}

void ScatteredAmounts::record(std::uint32_t value) {
  largest_ = std::max(largest_, value);
  ++recorded_;
  if (!uses_bits()) return;
  if (bits_.empty()) bits_.resize(block_heaps);
  bits_.push_back(static_cast<std::uint16_t>(1U << value));
}

void ScatteredAmounts::mark_by_bits(std::size_t block, std::span<const std::size_t> amounts) {
  std::array<std::uint16_t, block_heaps> seen = {};
  const auto bits_for = [&](std::size_t i) {
    return &bits_[block_heaps + block - amounts[std::min(i, amounts.size() - 1)]];
  };
  // Four amounts at a time, as the compiler keeps `seen` in memory.
  for (std::size_t next = 0; next < amounts.size(); next += 4) {
    const std::array from = {bits_for(next), bits_for(next + 1), bits_for(next + 2),
                             bits_for(next + 3)};
    for (std::size_t i = 0; i < block_heaps; ++i) {
      seen[i] |= static_cast<std::uint16_t>(from[0][i] | from[1][i] | from[2][i] | from[3][i]);
    }
  }
  for (std::size_t value = 0; value <= largest_; ++value) {
    for (std::size_t i = 0; i < block_heaps; ++i) {
      marks_[value * block_heaps + i] = seen[i] >> value & 1;
    }
  }
}

void ScatteredAmounts::mark_by_values(const std::uint32_t* values, std::size_t block,
                                      std::size_t size, std::span<const std::size_t> amounts) {
  std::uint8_t* const marks = marks_.data();
  for (const std::size_t amount : amounts) {
#pragma GCC unroll 8
    for (std::size_t i = amount > block ? amount - block : 0; i < size; ++i) {
      marks[values[block + i - amount] * block_heaps + i] = 1;
    }
  }
}

}  // namespace bouton

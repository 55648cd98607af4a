// The mex over many scattered amounts, such as the squares or the primes. Large amounts are applied
// to a block of heaps at a time, which reads the values in order. While every value is small, each
// heap also has its value as a bit, and an amount costs a few vector ORs for the whole block.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bouton/budget.h"

namespace bouton {

class ScatteredAmounts {
 public:
  explicit ScatteredAmounts(Budget& budget) : bits_(budget) {}

  // Fills in values[first] onwards. `extra`, unless empty, holds one more option for each heap.
  void extend(std::span<std::uint32_t> values, std::size_t first,
              std::span<const std::size_t> amounts, std::span<const std::uint32_t> extra);
  bool uses_bits() const { return largest_ < bit_values; }

 private:
  static constexpr std::size_t block_heaps = 64;
  static constexpr std::uint32_t bit_values = 16;

  void record(std::uint32_t value);
  void mark_by_bits(std::size_t block, std::span<const std::size_t> amounts);
  void mark_by_values(const std::uint32_t* values, std::size_t block, std::size_t size,
                      std::span<const std::size_t> amounts);

  std::size_t recorded_ = 0;
  std::uint32_t largest_ = 0;
  Buffer<std::uint16_t> bits_;       // after a blank block, which stands for the negative heaps
  std::vector<std::uint8_t> marks_;  // [value * block_heaps + place in the block]
};

}  // namespace bouton

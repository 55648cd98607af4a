// A multiset of small numbers that finds its mex in a few steps, however large the numbers are.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "bouton/budget.h"

namespace bouton {

class MexMultiset {
 public:
  explicit MexMultiset(Budget& budget) : counts_(budget) {
    for (std::vector<std::uint64_t>& level : full_) level.resize(1);
  }

  void add(std::size_t value) {
    if (value >= counts_.size()) grow(value);
    if (counts_[value]++ > 0) return;
    for (std::vector<std::uint64_t>& level : full_) {
      if ((level[value / 64] |= std::uint64_t{1} << value % 64) != UINT64_MAX) return;
      value /= 64;
    }
  }

  void remove(std::size_t value) {
    if (--counts_[value] > 0) return;
    for (std::vector<std::uint64_t>& level : full_) {
      const bool was_full = level[value / 64] == UINT64_MAX;
      level[value / 64] &= ~(std::uint64_t{1} << value % 64);
      if (!was_full) return;
      value /= 64;
    }
  }

  std::size_t mex() const {
    std::size_t level = 0;
    while (full_[level][0] == UINT64_MAX) ++level;
    std::size_t index = 0;
    do {
      index = 64 * index + static_cast<std::size_t>(std::countr_one(full_[level][index]));
    } while (level-- > 0);
    return index;
  }

 private:
  void grow(std::size_t value) {
    std::size_t size = value + value / 2 + 64;
    counts_.reserve(size);
    counts_.resize(size);
    for (std::vector<std::uint64_t>& level : full_) level.resize((size /= 64) + 1);
  }

  Buffer<std::uint32_t> counts_;
  // Level 0 has a bit for each number present, and each level above for each full word below.
  std::array<std::vector<std::uint64_t>, 6> full_;
};

}  // namespace bouton

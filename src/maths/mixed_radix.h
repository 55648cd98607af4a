// Mixed-radix numerals, and their sum without carries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "bouton/budget.h"
#include "bouton/position.h"

namespace bouton {

class MixedRadix {
 public:
  using Digits = std::vector<std::int64_t>;  // least significant first

  // Each base is from 2 to 2^62, and the last repeats for ever.
  explicit MixedRadix(std::vector<std::int64_t> bases) : bases_(std::move(bases)) {}

  std::int64_t base(std::size_t place) const {
    return place < bases_.size() ? bases_[place] : bases_.back();
  }
  // Without leading zeros.
  Digits digits(BigInt number) const;
  BigInt number(std::span<const std::int64_t> digits) const;

  // Adds digit by digit, modulo each base. It has as many places as the longest heap.
  Digits nim_sum(const Heaps& heaps, Budget& budget) const;

  // Whether the sum of the amounts has a non-zero digit in the lowest place where any of them has.
  bool sum_keeps_order(std::span<const std::int64_t> amounts) const;
  // Whether adding the amounts to some position leaves its Nim-sum as it was. The cost is
  // exponential in their number, which must be below 64.
  bool can_keep_nim_sum(const std::vector<Digits>& amounts) const;

  // Visits each position with the Nim-sum `target`, no heap larger than in `heaps`, and the digits
  // below place `lowest` unchanged, until `visit` returns false. Returns whether it saw them all.
  bool for_each_lowering(const Heaps& heaps, const Digits& target, std::size_t lowest,
                         Budget& budget, const std::function<bool(const Heaps&)>& visit) const;

 private:
  std::vector<std::int64_t> bases_;
};

}  // namespace bouton

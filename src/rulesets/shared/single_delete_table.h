// The values of Single-delete Nim on a fixed number of heaps, for all positions in one order.
//
// What is discarded does not affect what a move leaves, so the values that come of splitting one
// heap beside some kept ones are gathered once, and a position's options are a union of such sets.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>

#include "bouton/ruleset.h"

namespace bouton {

class SingleDeleteTable {
 public:
  SingleDeleteTable(std::size_t heaps, bool misere, Budget& budget);

  // The Grundy value, or the misère one, of ascending heaps. Empty where search would do better.
  std::optional<int> value(const State& sorted);

 private:
  static constexpr std::size_t value_count = 512;
  using Values = std::bitset<value_count>;

  std::uint64_t rank(View sorted) const;
  bool add_position();
  const Values& splits_of(std::size_t heap);

  bool misere_;
  Budget& budget_;
  std::vector<std::vector<std::uint64_t>>
      before_;                    // [i][h]: ascending lists of i + 1 heaps below h
  Buffer<std::uint16_t> values_;  // by rank
  Buffer<Values> splits_;         // by the rank of `rest_`, and the heap to split
  State next_;                    // the first position not yet valued
  State rest_;                    // that, less the discarded heap
  State option_;
};

}  // namespace bouton

// What is known about the value of each node, in four bytes: the value itself, or which of the
// small values have been ruled out.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "engines/search/key_table.h"

namespace bouton {

class Memo {
 public:
  static constexpr std::uint32_t tracked_values = 30;  // the values below this can be ruled out

  explicit Memo(Budget& budget) : cells_(budget) {}

  void prefetch(Id node) const { cells_.prefetch(node); }
  // Roughly the number of nodes met.
  std::size_t size() const { return cells_.capacity(); }

  bool known(Id node) const { return cells_[node] < being_searched; }
  std::uint32_t value(Id node) const { return cells_[node]; }
  void set(Id node, std::uint32_t value) { cells_.set(node, value); }

  // A node that is met again while it is being evaluated lies on a cycle.
  bool in_progress(Id node) const { return cells_[node] == being_searched; }
  void begin(Id node) { cells_.set(node, being_searched); }
  void abandon(Id node) {
    if (in_progress(node)) cells_.set(node, unknown_value);
  }

  bool may_be(Id node, std::uint32_t value) const {
    return known(node) ? cells_[node] == value
                       : value >= tracked_values || (cells_[node] >> value & 1) != 0;
  }

  // These are for a node that is not known.
  void rule_out(Id node, std::uint32_t value) {
    if (value < tracked_values) cells_.set(node, cells_[node] & ~(1U << value));
  }
  int ruled_out(Id node) const { return std::popcount(~cells_[node]); }
  int possible_below(Id node, std::uint32_t value) const {
    return std::popcount(cells_[node] & ((1U << std::min(value, tracked_values)) - 1));
  }
  // At most tracked_values.
  std::uint32_t least_possible(Id node) const {
    return static_cast<std::uint32_t>(std::countr_zero(cells_[node]));
  }

 private:
  static constexpr std::uint32_t unknown_value = UINT32_MAX;  // with a bit for each possible value
  static constexpr std::uint32_t being_searched = 1U << 31;

  Paged<std::uint32_t, unknown_value> cells_;
};

}  // namespace bouton

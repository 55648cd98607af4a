// The positions of n heaps from 0 to a common bound, where guesses about set games are tested.
#pragma once

#include "tools/tabulate.h"

namespace bouton {

// The last heap runs fastest, so cells are numbered in lexicographic order.
class Cube {
 public:
  // Throws LimitError if there are 2^32 cells or more.
  Cube(std::size_t heaps, std::int64_t bound);
  // The largest cube of at most so many cells, within reason for few heaps and for many.
  static Cube of_about(std::size_t heaps, std::uint64_t cells);

  std::size_t heaps() const { return strides_.size(); }
  std::int64_t bound() const { return bound_; }
  std::uint64_t cells() const { return cells_; }
  // How far apart two cells are when one has a token more in each of these heaps.
  std::uint64_t offset(const std::vector<std::size_t>& places) const;
  State point(std::uint64_t cell) const;

  // Visits every cell in order.
  void for_each(Budget& budget,
                const std::function<void(std::uint64_t, const State&)>& visit) const;
  Family family(const Ruleset& rules) const;

 private:
  std::int64_t bound_;
  std::vector<std::uint64_t> strides_;
  std::uint64_t cells_ = 1;
};

}  // namespace bouton

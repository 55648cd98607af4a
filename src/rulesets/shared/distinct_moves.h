// Adds moves within one ruleset to a list once each, for theorems whose cases may overlap.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>

#include "bouton/ruleset.h"

namespace bouton {

class DistinctMoves {
 public:
  DistinctMoves(const Ruleset& rules, MoveList& moves) : rules_(rules), moves_(moves) {}
  // Also passes over `from`, the position itself.
  DistinctMoves(const Ruleset& rules, const Heaps& from, MoveList& moves)
      : rules_(rules), moves_(moves), seen_{from} {}

  // Each returns false once the list is full.
  bool add(const Heaps& to) { return add_once(to, to); }
  // A rearrangement of an earlier move counts as a repeat.
  bool add_unordered(const Heaps& to) {
    Heaps sorted = to;
    std::sort(sorted.begin(), sorted.end());
    return add_once(sorted, to);
  }
  // For a listing that takes a function.
  auto adder() {
    return [this](const Heaps& to) { return add(to); };
  }

  bool full() const { return moves_.cut_short(); }
  // How many more moves would show that the list is too short for them.
  std::size_t wanted() const { return std::min(moves_.room(), SIZE_MAX - 1) + 1; }
  // What the list is worth, given whether the listing could have missed no move.
  Coverage coverage(bool complete) const {
    if (complete) return Coverage::all;
    return offered_ ? Coverage::some : Coverage::none;
  }

 private:
  bool add_once(const Heaps& key, const Heaps& to) {
    if (!seen_.insert(key).second) return true;
    offered_ = true;
    return moves_.add(rules_, to);
  }

  const Ruleset& rules_;
  MoveList& moves_;
  std::set<Heaps> seen_;
  bool offered_ = false;
};

}  // namespace bouton

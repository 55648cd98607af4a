// Games whose Grundy value is their height (the length of the longest play) or follows the formula
// of Jenkyns and Mayberry: values, and the moves to any value, on heaps of any size.
#pragma once

#include "maths/hypergraphs.h"
#include "rulesets/shared/set_moves.h"

namespace bouton {

// No heap of a position may be empty.
struct HeightGame {
  bool jenkyns_mayberry = false;
  Gauge height;
  // Visits the sets that a move may use, and returns whether it got through all of them.
  std::function<bool(const SetVisitor&)> edges;
  Take take = Take::some_from_each;

  BigInt value(const Heaps& heaps) const;
  Coverage moves_to_value(const Heaps& heaps, const BigInt& target, DistinctMoves& moves) const;
  Coverage moves_to_height(const Heaps& heaps, const BigInt& target, DistinctMoves& moves) const;
  // Works the formula out. Without the JM formula, `misere` adds the rule for misère play.
  void explain(const Heaps& heaps, bool misere, Working& working) const;
};

// HeightGame::edges for moves on any k of the heaps, the largest heaps first. Where the choices
// exceed max_sets it offers only the first few, and then runs of heaps in order of size.
std::function<bool(const SetVisitor&)> any_k_heaps(const Heaps& heaps, std::size_t k);

}  // namespace bouton

// Nim on a simplicial complex: pick a set and take at least one token in all from its heaps.
//
// Such a position is simplified by the zero and merge reductions of Kadam, Dufour and Heubach, and
// then recognised as a solved game, a join or a sum.
#pragma once

#include "rulesets/shared/multi_heap_game.h"

namespace bouton {

class SetGame : public MultiHeapGame {
 public:
  explicit SetGame(std::string spelling) : MultiHeapGame(std::move(spelling), Take::any_in_all) {}

  std::string objection(const Heaps& heaps) const override;
  bool split(View state, Sink& parts) const override;
  std::optional<Reduction> reduction(const Heaps& heaps, Keep keep,
                                     Context& context) const override;
};

// A set game on groups of the original heaps, each group acting as one heap.
struct Regrouped {
  SetFamily sets;  // maximal, and between them holding every group
  SetFamily origins;
};

// Leaves out the heaps that are empty or in no set.
Regrouped zero_reduced(const SetFamily& sets, const Heaps& heaps);
// Joins the heaps that lie in exactly the same sets.
Regrouped merged(const Regrouped& game);
// The game on some of the groups, the others being empty.
Regrouped restricted(const Regrouped& game, const HeapSet& places);

}  // namespace bouton

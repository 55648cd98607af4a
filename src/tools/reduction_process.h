// The invariance reduction process of Kadam, Dufour and Heubach: subtract proved invariant vectors,
// leave out the heaps that this empties, merge those that then lie in the same sets, and repeat
// until a solved game appears. Its winning move lifts back, taking the same tokens.
#pragma once

#include "planner/planner.h"
#include "rulesets/shared/reduction.h"

namespace bouton {

struct ReductionStep {
  std::string kind;  // "invariance", "zero", "merge" or "recognition"
  std::string text;
  Part result;  // its origins are heaps of the position before
};

struct ReductionProcess {
  std::vector<ReductionStep> steps;
  // Of the last position, and so of the first. Empty if it is open and too large to compute.
  std::optional<Proved<Outcome>> outcome;
  Working working;
  std::optional<Term> reduced_move;
  std::optional<Term> winning_move;
};

// The maximal sets of a term. Throws InputError unless a move may take anything from one of them.
SetFamily sets_of(const Term& term);

// Invariance does not keep the misère outcome, so in misère play no vector is subtracted.
ReductionProcess run_reductions(const Term& term, bool misere, Planner& planner);

}  // namespace bouton

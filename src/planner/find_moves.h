// Finds the moves of one term that reach a goal, by the cheapest route that gives them all.
#pragma once

#include <memory>
#include <vector>

#include "planner/strategy.h"

namespace bouton {

// A position of this value; in misère play, a P-position.
struct Goal {
  Play play;
  BigInt value;
};

// The first of the strategies is that of theorems.
Coverage find_moves(const Term& term, const Goal& goal,
                    const std::vector<std::unique_ptr<Strategy>>& strategies, MoveList& moves,
                    Context& context);

}  // namespace bouton

// Has a game a minimum move set: one that gives its Grundy values and lies within every other that
// does? A move is *necessary* if it is the only way from some position to some smaller value, and
// a minimum set exists exactly when the necessary moves suffice. This looks within one box.
#pragma once

#include <optional>
#include <vector>

#include "bouton/budget.h"
#include "planner/notation.h"

namespace bouton {

struct MoveSetReport {
  // A smaller value that no necessary move reaches from a position, and the moves that do reach it.
  struct Gap {
    State position;
    std::int64_t value = 0;
    std::vector<State> moves;
  };

  std::vector<State> necessary;  // the amounts taken from each heap
  std::optional<Gap> gap;        // one with the fewest objects; none if the necessary moves suffice
};

// With `symmetric`, only move sets closed under permuting the heaps compete. The family is one
// term whose heaps all range from 0, in a game whose moves only lower heaps.
MoveSetReport necessary_moves(const Family& family, bool symmetric, Budget& budget);

}  // namespace bouton

// Cuts a position into the pieces that strategies answer.
#pragma once

#include <optional>
#include <vector>

#include "planner/moves.h"

namespace bouton {

// Where a summand stands in a position.
struct Site {
  Place place;
  std::size_t summand = 0;
};

// A term to ask about, and where each of its summands came from.
struct Unit {
  Term term;  // without rules for a pass shared by different rulesets, which only search answers
  bool pass = false;
  std::size_t component = 0;
  std::vector<Site> sites;
};

// The games whose values add: each summand, and each whole component that has a pass.
std::vector<Unit> independent_units(const Position& position);

// The whole position as one term, if what is left to play belongs to one ruleset.
std::optional<Unit> as_one_unit(const Position& position);

// One method for an answer made of several: the most laborious kind, and every name.
Method combined(const std::vector<Method>& methods);

}  // namespace bouton

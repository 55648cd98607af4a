// Search on whole positions, for the sums that no strategy takes as one term.
#pragma once

#include "bouton/context.h"

namespace bouton {

Proved<BigInt> searched_value(const Position& position, Context& context);
Proved<Outcome> searched_outcome(const Position& position, bool misere, Context& context);
// Empty unless the ruleset's values are best found by such tests.
std::optional<Proved<bool>> searched_has_value(const Term& term, const BigInt& value,
                                               Context& context);
void explain_search(bool misere, Working& working);

// Counts the moves of a term, and throws OutOfSteps as soon as handling each at this cost would
// exceed the current allowance.
std::uint64_t expect_options(const Term& term, std::uint64_t steps_each, Budget& budget);

}  // namespace bouton

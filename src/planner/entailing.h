// Sums in which some term has entailing moves, by the affine theory.
#pragma once

#include "planner/planner.h"

namespace bouton {

Solution solve_entailing(const Position& position, const SolveOptions& options, Planner& planner);

}  // namespace bouton

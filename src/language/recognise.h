// Finds in a rule the structure that a fast engine reads. Each function proves that the rule's
// moves are exactly those that it returns, or declines.
#pragma once

#include <optional>
#include <vector>

#include "bouton/budget.h"
#include "bouton/structure.h"
#include "language/clause.h"

namespace bouton::language {

// The budget must outlive the set.
std::optional<SubtractionSet> as_subtraction_set(const Rule& rule, Budget& budget);
std::optional<TakeAndBreak> as_take_and_break(const Rule& rule, Budget& budget);
std::optional<std::vector<Cone>> as_cones(const Rule& rule);

// Each of the expressions as an affine form, if they all are one.
std::optional<std::vector<Affine>> as_affine(const std::vector<Expr>& exprs, std::size_t slots);

}  // namespace bouton::language

// Joins formulas to the planner, which answers their grundy(...).
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "language/formula.h"
#include "planner/planner.h"

namespace bouton {

// What formulas call the ranges of a family: a to z, then a1, b1 and so on.
std::vector<std::string> range_names(std::size_t ranges);

// The planner must outlive whatever these return.
Games games_of(Planner& planner);
// A formula over this many ranges. `origin` names it in errors: "--where".
Formula read_formula(Planner& planner, std::string_view text, std::size_t ranges,
                     std::string_view origin);

}  // namespace bouton

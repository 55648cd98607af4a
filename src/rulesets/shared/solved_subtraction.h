// The subtraction games whose values have a closed formula: one range, and some sets {a, b, a + b}.
#pragma once

#include "bouton/position.h"
#include "core/reader.h"

namespace bouton {

// Null for any other set.
RulesetPtr solved_subtraction(const RangeSet& set);

}  // namespace bouton

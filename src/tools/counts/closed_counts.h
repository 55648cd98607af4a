// Counts that need not visit the positions. Each is empty where it does not apply.
#pragma once

#include <functional>
#include <optional>

#include "tools/count.h"

namespace bouton {

// How many selected positions are within a bound, or how many there are in all if the query has no
// bounds. Bounds are asked in rising order, one apart.
struct ClosedCount {
  std::function<BigInt(const BigInt& bound)> within;
  Method method;
};

// The query has neither formulas nor --distinct, its bounds are filled in, and its ranges stop at
// the last bound.
std::optional<ClosedCount> nim_count(const CountQuery& query, Budget& budget);
std::optional<ClosedCount> histogram_count(const CountQuery& query, Planner& planner);

}  // namespace bouton

// The values of Building Nim, worked back from the finished heaps one token at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bouton/budget.h"
#include "bouton/position.h"

namespace bouton {

// For each of the ascending heaps, the value left by placing the first of `tokens` >= 1 on it;
// misère values if asked. A value above the number of heaps is cut down to one more than that.
// Empty if the table is out of reach.
std::optional<std::vector<int>> building_option_values(const Heaps& sorted, const BigInt& tokens,
                                                       bool misere, Budget& budget);

}  // namespace bouton

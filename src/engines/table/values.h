// The Grundy values of a whole ConeGame, by lines or by layers, whichever is cheaper.
#pragma once

#include "engines/table/cells.h"
#include "engines/table/sweep.h"

namespace bouton {

Cost cost_of_values(const ConeGame& game, const Budget& budget);
// In row-major order.
Cells grundy_values(const ConeGame& game, Budget& budget, Keeper* keeper = nullptr);
// The same, always by the layers of a Sweep.
Cells values_by_layers(const ConeGame& game, Budget& budget, Keeper* keeper = nullptr);
// Solves the next slab and writes the values that the sweep finds, from cell `first` on.
void advance_into(Sweep& sweep, Cells& values, std::uint64_t first);

}  // namespace bouton

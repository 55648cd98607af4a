// Grundy values where no cone has more than one generator, as in Nim and Wythoff's game.
//
// The options along such a cone are those of the previous cell on its line, and one more. So each
// line keeps the set of values seen, as bits, and a cell's value is the first bit that is in none
// of its lines. The box is cut into tiles, whose lines fit the second-level cache, and a tile into
// bands of rows, solved a column at a time, whose lines fit the first.
// Of a symmetric game only the upper triangle is solved, and the rest is copied.
#pragma once

#include <optional>

#include "engines/table/cells.h"
#include "engines/table/cone_game.h"
#include "engines/table/keeper.h"

namespace bouton {

// Empty if some cone has several generators.
std::optional<Cost> cost_by_lines(const ConeGame& game);
Cells values_by_lines(const ConeGame& game, Budget& budget, Keeper* keeper = nullptr);

}  // namespace bouton

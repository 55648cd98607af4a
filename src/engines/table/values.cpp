#include "engines/table/values.h"

#include "engines/table/lines.h"

namespace bouton {
namespace {

Cost cost_by_layers(const ConeGame& game) {
  Cost cost = Sweep::cost(game, game.value_bound());
  cost.bytes += game.cells() * Cells::width_for(game.value_bound());
  return cost;
}

bool lines_are_better(const ConeGame& game, const Budget& budget) {
  const std::optional<Cost> lines = cost_by_lines(game);
  if (!lines) return false;
  const Cost layers = cost_by_layers(game);
  const bool both_fit = lines->fits_memory(budget) && layers.fits_memory(budget);
  return both_fit ? lines->steps <= layers.steps : lines->bytes <= layers.bytes;
}

}  // namespace

Cost cost_of_values(const ConeGame& game, const Budget& budget) {
  return lines_are_better(game, budget) ? *cost_by_lines(game) : cost_by_layers(game);
}

Cells grundy_values(const ConeGame& game, Budget& budget, Keeper* keeper) {
  return lines_are_better(game, budget) ? values_by_lines(game, budget, keeper)
                                        : values_by_layers(game, budget, keeper);
}

Cells values_by_layers(const ConeGame& game, Budget& budget, Keeper* keeper) {
  const std::uint64_t slab_cells = row_major_strides(game.sides)[0];
  Cells values(slab_cells * game.sides[0], Cells::width_for(game.value_bound()), budget);
  Sweep sweep(game, game.value_bound(), budget);
  const auto solved = [&] { return sweep.slab() * slab_cells; };
  sweep.run(keeper, first_cells(values, solved, game.value_bound()), [&] {
    advance_into(sweep, values, solved());
    return true;
  });
  return values;
}

void advance_into(Sweep& sweep, Cells& values, std::uint64_t first) {
  const Layout& layout = sweep.layout();
  sweep.advance([&](std::int64_t value, const Word* cells, std::uint64_t count) {
    if (count == 0) return;
    layout.for_each_bit(cells, [&](std::uint64_t block, std::uint64_t bit) {
      values.set(first + block * layout.block_bits + bit, value);
      return true;
    });
  });
}

}  // namespace bouton

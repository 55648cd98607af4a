#include "tools/plotted.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"
#include "planner/formulas.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

constexpr std::uint64_t max_shown_bits = 61;

Table completions(const Selection& selection, Planner& planner) {
  expect_affordable(selection.family, planner.budget(), [](Family part) {
    part.axes.pop_back();
    return cost_per_cell(part, {sizeof(std::int64_t), 1});
  });
  Box box(selection.family);
  const State origin = box.origin();
  box.cells /= box.sides.back();
  box.sides.pop_back();
  box.corner.pop_back();
  Cells cells(box.cells, 1, planner.budget());
  for (std::uint64_t cell = 0; cell < box.cells; ++cell) {
    planner.budget().step();
    cells.set(cell, no_position_cell);
  }
  Method method = visit_selected(selection, planner, [&](const Match& match) {
    std::uint64_t cell = 0;
    for (std::size_t axis = 0; axis < box.sides.size(); ++axis)
      cell = cell * box.sides[axis] + (match.small()[axis] - origin[axis]);
    if (cells[cell] == no_position_cell) cells.set(cell, match.small().back());
    return true;
  });
  return {std::move(box), std::move(cells), std::move(method)};
}

// Calls visit(cell, variables) for each cell that is a position: its coordinates, then its value.
template <typename Visit>
void visit_positions(const Table& table, Budget& budget, Visit visit) {
  const State origin = table.box.origin();
  State variables = origin;
  variables.push_back(0);
  for (std::uint64_t cell = 0; cell < table.box.cells; ++cell) {
    budget.step();
    variables.back() = table.cells[cell];
    if (variables.back() != no_position_cell) visit(cell, View(variables));
    for (std::size_t axis = origin.size(); axis-- > 0; variables[axis] = origin[axis]) {
      if (++variables[axis] < origin[axis] + table.box.sides[axis]) break;
    }
  }
}

std::int64_t shown_value(const Plotted& plotted, View variables) {
  const BigInt value = plotted.show->value(variables);
  if (value.bit_length() > max_shown_bits)
    throw LimitError(fmt::format("--show must stay below 2^{} in size", max_shown_bits));
  return value.small();
}

void apply_formulas(const Plotted& plotted, PlotTable& result, Budget& budget) {
  Table& table = result.table;
  const Selection& selection = plotted.selection;
  const bool completing = plotted.column == nullptr;  // which has used the selection already
  if (selection.where && !completing) {
    visit_positions(table, budget, [&](std::uint64_t cell, View variables) {
      if (!selection.where->holds(variables.first(plotted.axes())))
        table.cells.set(cell, no_position_cell);
    });
  }
  if (plotted.show) {
    visit_positions(table, budget, [&](std::uint64_t, View variables) {
      if (variables.back() != moon_cell)
        result.base = std::min(result.base, shown_value(plotted, variables));
    });
    visit_positions(table, budget, [&](std::uint64_t cell, View variables) {
      if (variables.back() != moon_cell)
        table.cells.set(cell, shown_value(plotted, variables) - result.base);
    });
  }
  if (plotted.mark) {
    visit_positions(table, budget, [&](std::uint64_t cell, View variables) {
      table.cells.set(cell,
                      variables.back() != moon_cell && plotted.mark->holds(variables) ? 0 : 1);
    });
  } else if (selection.value && !completing) {
    for (std::uint64_t cell = 0; cell < table.box.cells; ++cell) {
      budget.step();
      const std::int64_t value = table.cells[cell];
      if (value != no_position_cell) table.cells.set(cell, value == *selection.value ? 0 : 1);
    }
  }
}

}  // namespace

Formula read_cell_formula(const Plotted& plotted, std::string_view text, std::string_view origin,
                          Planner& planner) {
  std::vector<std::string> names = range_names(plotted.axes());
  if (std::find(names.begin(), names.end(), "g") != names.end())
    throw InputError(fmt::format("{} calls the value g, so it takes six ranges at most", origin));
  names.emplace_back("g");
  return {text, names, games_of(planner), origin};
}

PlotTable plot_table(const Plotted& plotted, Planner& planner) {
  validate(plotted.selection);
  PlotTable result{plotted.column == nullptr
                       ? completions(plotted.selection, planner)
                       : list_column(*plotted.column, plotted.selection, planner).table};
  if (!result.table.spelt.empty())
    throw LimitError("values to be plotted must not pass 2^62; `table` prints any");
  apply_formulas(plotted, result, planner.budget());
  return result;
}

}  // namespace bouton

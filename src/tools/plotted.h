// The numbers behind a plot: a column over a family, or what formulas make of it.
#pragma once

#include <optional>
#include <string_view>

#include "tools/columns.h"

namespace bouton {

struct Plotted {
  // The ranges that are axes of the table. A completion uses up the last.
  std::size_t axes() const { return selection.variables() - (column == nullptr ? 1 : 0); }

  Selection selection;
  // Null for completions: the least value of the last range that makes a selected position.
  const Column* column = nullptr;
  // Formulas in the ranges and g, the cell's value. `show` replaces the value; or `mark` makes it
  // 0 where the formula holds and 1 elsewhere, as the selection's value does where it is met.
  std::optional<Formula> show;
  std::optional<Formula> mark;
};

Formula read_cell_formula(const Plotted& plotted, std::string_view text, std::string_view origin,
                          Planner& planner);

// Cells that the selection's formula rules out, or that have no completion, hold no_position_cell.
// A value of 2^63 or more throws LimitError. As the marks are negative, so that nothing else may
// be, the table holds each number less `base`.
struct PlotTable {
  Table table;
  std::int64_t base = 0;
};
PlotTable plot_table(const Plotted& plotted, Planner& planner);

}  // namespace bouton

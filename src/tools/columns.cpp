#include "tools/columns.h"

#include "bouton/error.h"
#include "tools/folds/folds.h"

namespace bouton {
namespace {

Listing list_sizes(const Selection& selection, const Measure& measure, Budget& budget) {
  Buffer<std::int64_t> cells(budget);
  std::vector<std::string> positions;
  std::vector<std::string> spelt;
  std::optional<Method> method;
  std::uint64_t bytes = 0;
  visit_sizes(selection.family, *selection.sizes, budget,
              [&](std::int64_t /*size*/, const Position& position) {
                const Proved<Entry> entry = measure(position);
                merge_method(method, entry.method);
                cells.push_back(cell_for(entry.value, spelt));
                positions.push_back(to_string(position));
                bytes += 2 * sizeof(std::string) + positions.back().size();
                budget.expect_bytes(bytes, "the table");
                return true;
              });
  Table table{Box(selection.family), Cells(cells.size(), 1, budget), method_or_rules(method),
              std::move(spelt)};
  table.box.corner = {0};
  table.box.sides = {std::ssize(cells)};
  table.box.cells = cells.size();
  table.cells.write(0, cells);
  return {std::move(table), std::move(positions)};
}

// Without a fold, the genus.
std::function<Measure(bool, Planner&)> by_fold(std::optional<Fold> fold) {
  return [fold](bool misere, Planner& planner) -> Measure {
    if (misere && fold == Fold::remoteness)
      throw InputError("remoteness is given for normal play only");
    return [fold, &planner](const Position& position) {
      Folds& folds = Folds::of(planner);
      const Form form = folds.forms.of(position);
      return Proved<Entry>{fold ? Entry{folds.value(*fold, form)} : Entry{0, folds.genus(form)},
                           {"a fold over the whole game", MethodKind::search}};
    };
  };
}

}  // namespace

const std::vector<Column>& columns() {
  static const std::vector<Column> all = {
      {.name = "grundy", .title = "Grundy values", .quantity = Quantity::grundy},
      {.name = "outcome", .title = "Outcomes", .quantity = Quantity::outcome},
      {.name = "misere-value", .title = "Misère values", .measure = by_fold(Fold::misere_value)},
      {.name = "genus", .title = "Genera", .measure = by_fold(std::nullopt)},
      {.name = "remoteness", .title = "Remoteness", .measure = by_fold(Fold::remoteness)},
      {.name = "birthday", .title = "Birthdays", .measure = by_fold(Fold::birthday)},
  };
  return all;
}

Listing list_column(const Column& column, const Selection& selection, Planner& planner,
                    std::string job) {
  const Family& family = selection.family;
  if (column.quantity && !selection.sizes) {
    const Demand demand{.quantity = *column.quantity, .job = std::move(job)};
    return {source_for(family, demand, planner)->table()};
  }
  const Measure measure = column.quantity ? measure_of(*column.quantity, family.misere, planner)
                                          : column.measure(family.misere, planner);
  if (selection.sizes) return list_sizes(selection, measure, planner.budget());
  return {tabulate(family, measure, planner)};
}

}  // namespace bouton

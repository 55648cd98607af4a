// The quantities that `table --of` offers, and their tables.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/selection.h"

namespace bouton {

struct Column {
  std::string name;   // as --of spells it
  std::string title;  // "Grundy values"
  // Values and outcomes have the fast routes of tabulate.h. Anything else needs only a Measure,
  // which is asked for one position at a time.
  std::optional<Quantity> quantity;
  std::function<Measure(bool misere, Planner& planner)> measure;
};

const std::vector<Column>& columns();

struct Listing {
  Table table;
  std::vector<std::string> positions;  // with --size, those along the table's one axis
};

// A column over the family of a selection, or over its sizes. `job` is as in Demand.
Listing list_column(const Column& column, const Selection& selection, Planner& planner,
                    std::string job = {});

}  // namespace bouton

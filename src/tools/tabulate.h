// The values or outcomes of every position of a family, by the fastest exact route: whole, as a
// Table, or streamed, for boxes larger than memory. Any ruleset, sum, pass or convention will do.
// Whatever cannot fit the budget throws LimitError, before any work where that can be foreseen.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engines/table/cells.h"
#include "planner/notation.h"
#include "planner/planner.h"

namespace bouton {

// The cells of a family, in row-major order: the last axis runs fastest. A cell's *steps* say how
// far along each axis it lies from the corner. A family without ranges has one cell.
struct Box {
  explicit Box(const Family& family);  // throws LimitError at 2^62 cells

  // The corner in machine integers, to add to steps. Throws LimitError if a range reaches 2^62.
  State origin() const;
  State steps_of(std::uint64_t cell) const;

  Heaps corner;
  State sides;
  std::uint64_t cells = 1;
};

// The position at a cell, however large its coordinates.
Position position_at(const Family& family, View steps);

// Family::misere sets the convention. Asking for Grundy values in misère play is an InputError.
enum class Quantity : std::uint8_t { grundy, outcome };

struct Table {
  Box box;
  Cells cells;
  Method method;
  // What no cell can hold (see first_spelt_cell): a value of 2^63 or more, or a symbol such as a
  // genus.
  std::vector<std::string> spelt;
};

Table tabulate(const Family& family, Quantity quantity, Planner& planner);

// What goes in a cell: a number, a mark or a symbol.
struct Entry {
  BigInt number;
  std::string symbol;  // in place of the number, unless empty
};
using Measure = std::function<Proved<Entry>(const Position&)>;
// Asks the planner about one position at a time.
Measure measure_of(Quantity quantity, bool misere, Planner& planner);
// A table of anything, a cell at a time.
Table tabulate(const Family& family, const Measure& measure, Planner& planner);

// Visits every cell in order, in runs along the last axis, until `visit` returns false. `steps`
// are those of the run's first cell. A value of 2^63 or more throws LimitError.
using RunVisitor = std::function<bool(View steps, std::span<const std::int64_t> cells)>;
Method visit_cells(const Family& family, Quantity quantity, Planner& planner,
                   const RunVisitor& visit);

// Visits the P-positions in order, or those of a given Grundy value, until `visit` returns false.
// Much faster than visit_cells where they are few.
Method visit_matches(const Family& family, const std::optional<BigInt>& value, Planner& planner,
                     const std::function<bool(View steps)>& visit);

}  // namespace bouton

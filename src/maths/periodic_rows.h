// The first rows of a table in which each entry is the least value missing from its row and column.
//
// When entries stay near their column number, a column depends only on the last few columns, each
// taken relative to its own number. Once such a stretch of columns recurs, every row repeats for
// ever with a constant added (Landman's proof for Wythoff's Nim), and any entry can be read off.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "bouton/budget.h"
#include "bouton/evidence.h"

namespace bouton {

struct RowRule {
  // A bound on |entry - column|. It is checked as the table grows, so a wrong one proves nothing.
  std::int64_t reach = 0;
  // An entry also avoids the earlier entries of its diagonal.
  bool diagonals = false;
  // An entry also avoids row XOR column.
  bool nim_sum = false;
  // Entries that are prescribed instead. Asked only of the columns before `regular_from`.
  std::function<std::optional<std::int64_t>(std::int64_t row, std::int64_t column)> given;
  std::int64_t regular_from = 0;
};

class PeriodicRows {
 public:
  static constexpr std::int64_t max_reach = 32767;

  // Rows 0 to rows - 1. Throws LimitError if the reach exceeds max_reach.
  PeriodicRows(std::int64_t rows, RowRule rule, Budget& budget);

  // Computes columns until there are this many, or a period is proved.
  void extend(std::int64_t columns);
  std::int64_t rows() const { return rows_; }
  bool periodic() const { return period_ != 0; }
  bool knows(const BigInt& column) const { return periodic() || column < columns_; }

  // These need knows(column).
  BigInt entry(std::int64_t row, const BigInt& column) const;
  // The columns before `column` in which the row holds `value`.
  Heaps columns_with(std::int64_t row, const BigInt& value, const BigInt& column) const;
  Method method(const BigInt& column) const;

  // The row's own least period, which divides that of the rows together.
  Periodicity periodicity(std::int64_t row) const;

 private:
  void add_column();
  std::int64_t least_free(std::int64_t row, const std::uint64_t* diagonal) const;
  void use_in_row(std::int64_t row, std::int64_t value);
  void look_for_period();
  std::size_t slot(std::int64_t value) const;
  std::int16_t offset(std::int64_t row, std::int64_t column) const;

  std::int64_t rows_;
  RowRule rule_;
  Budget& budget_;
  std::int64_t columns_ = 0;
  Buffer<std::int16_t> offsets_;  // entry - column, a column at a time

  // Sets of used values. Each is a ring of `words_` words, since only a window of them matters.
  std::size_t words_;
  Buffer<std::uint64_t> in_row_;
  Buffer<std::uint64_t> in_diagonal_;
  Buffer<std::uint64_t> in_column_;
  Buffer<std::int64_t> least_unused_;  // by row

  std::int64_t anchor_;      // the column whose past the latest columns are compared with
  std::int64_t period_ = 0;  // of all the rows, from the anchor on
};

// Keeps a game's rows between questions. Hold it in Context::cache.
class RowCache {
 public:
  // The rule for a given number of rows.
  RowCache(std::function<RowRule(std::int64_t rows)> rule, Budget& budget);

  // A table that knows this entry and those above and before it; null if that is out of reach.
  const PeriodicRows* covering(const BigInt& row, const BigInt& column);
  // Looks for the period of a row, no further than column `limit`.
  Periodicity periodicity(const BigInt& row, std::uint64_t limit);

 private:
  const PeriodicRows* by_filling(std::int64_t rows, std::int64_t columns);

  std::function<RowRule(std::int64_t)> rule_;
  Budget& budget_;
  std::unique_ptr<PeriodicRows> narrow_;  // no more rows than needed, since each delays the period
  std::unique_ptr<PeriodicRows> wide_;    // with rows to spare, for the next question
};

}  // namespace bouton

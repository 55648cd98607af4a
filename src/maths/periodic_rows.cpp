#include "maths/periodic_rows.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "bouton/error.h"
#include "core/text.h"
#include "maths/periods.h"

namespace bouton {
namespace {

// A single position gets this fixed search for a period, and only with this few rows.
constexpr std::int64_t period_search_cells = std::int64_t{1} << 25;
constexpr std::int64_t max_periodic_rows = 128;
// Without a period, the table is filled if it has at most this many cells.
constexpr std::int64_t max_filled_cells = std::int64_t{1} << 27;
// Up to here a column is computed sooner than a period is found.
constexpr std::int64_t near_column = 2048;
constexpr std::int64_t values_shown = 4096;

constexpr std::uint64_t bit_of(std::int64_t value) { return std::uint64_t{1} << (value & 63); }

// A value of column c is at least c - reach, so it can clash only with the last 2 * reach columns.
std::int64_t memory_of(std::int64_t rows, const RowRule& rule) {
  return std::max(2 * rule.reach + 1, rows);
}

std::size_t ring_words(std::int64_t rows, const RowRule& rule) {
  if (rule.reach > PeriodicRows::max_reach || rows > PeriodicRows::max_reach) {
    throw LimitError(fmt::format("row {} lies too deep in its table to be computed", rows - 1));
  }
  const std::int64_t window = 2 * rule.reach + (rule.diagonals ? rows : 0);
  return std::bit_ceil(static_cast<std::size_t>(window / 64 + 3));
}

std::uint64_t steps_per_column(std::int64_t rows) {
  return static_cast<std::uint64_t>(rows * (1 + rows / 1024) + 2);
}

}  // namespace

PeriodicRows::PeriodicRows(std::int64_t rows, RowRule rule, Budget& budget)
    : rows_(rows),
      rule_(std::move(rule)),
      budget_(budget),
      offsets_(budget),
      words_(ring_words(rows, rule_)),
      in_row_(words_ * static_cast<std::size_t>(rows), 0, budget),
      in_diagonal_(words_ * static_cast<std::size_t>(rule_.diagonals ? rows : 1), 0, budget),
      in_column_(words_, 0, budget),
      least_unused_(static_cast<std::size_t>(rows), 0, budget),
      anchor_(std::max(rule_.regular_from, memory_of(rows, rule_))) {}

std::size_t PeriodicRows::slot(std::int64_t value) const {
  return static_cast<std::size_t>(value >> 6) & (words_ - 1);
}

std::int16_t PeriodicRows::offset(std::int64_t row, std::int64_t column) const {
  if (column >= columns_) column = anchor_ + (column - anchor_) % period_;
  return offsets_[static_cast<std::size_t>(column * rows_ + row)];
}

void PeriodicRows::extend(std::int64_t columns) {
  while (columns_ < columns && !periodic()) {
    budget_.step(steps_per_column(rows_));
    add_column();
    look_for_period();
  }
}

std::int64_t PeriodicRows::least_free(std::int64_t row, const std::uint64_t* diagonal) const {
  const std::uint64_t* used = &in_row_[static_cast<std::size_t>(row) * words_];
  const std::int64_t avoided = rule_.nim_sum ? row ^ columns_ : -1;
  std::int64_t value = least_unused_[row] & ~std::int64_t{63};
  for (; value <= columns_ + rule_.reach; value += 64) {
    const std::size_t at = slot(value);
    std::uint64_t taken = used[at] | in_column_[at] | diagonal[at];
    if (avoided >> 6 == value >> 6) taken |= bit_of(avoided);
    if (~taken != 0) return value + std::countr_one(taken);
  }
  return value;
}

void PeriodicRows::use_in_row(std::int64_t row, std::int64_t value) {
  std::uint64_t* used = &in_row_[static_cast<std::size_t>(row) * words_];
  std::int64_t& least = least_unused_[row];
  if (value < least) return;
  used[slot(value)] |= bit_of(value);
  if (value > least) return;
  // A full word is never read again, so its place in the ring is freed.
  for (; ~used[slot(least)] == 0; least = (least | 63) + 1) used[slot(least)] = 0;
  least = (least & ~std::int64_t{63}) + std::countr_one(used[slot(least)]);
}

void PeriodicRows::add_column() {
  const std::int64_t column = columns_;
  const auto first = static_cast<std::size_t>(column * rows_);
  offsets_.resize(first + static_cast<std::size_t>(rows_));
  std::fill(in_column_.begin(), in_column_.end(), 0);
  // The diagonal that starts in this column takes over the set of the one that has just ended.
  std::size_t line = rule_.diagonals ? static_cast<std::size_t>(column % rows_) * words_ : 0;
  std::fill_n(&in_diagonal_[line], words_, 0);
  const bool irregular = column < rule_.regular_from && rule_.given;

  for (std::int64_t row = 0; row < rows_; ++row) {
    std::uint64_t* diagonal = &in_diagonal_[line];
    const std::optional<std::int64_t> given = irregular ? rule_.given(row, column) : std::nullopt;
    const std::int64_t value = given ? *given : least_free(row, diagonal);
    if (std::min(value, least_unused_[row]) < column - rule_.reach ||
        value > column + rule_.reach) {
      throw std::logic_error("an entry lies beyond the reach of its row");
    }
    offsets_[first + static_cast<std::size_t>(row)] = static_cast<std::int16_t>(value - column);
    use_in_row(row, value);
    in_column_[slot(value)] |= bit_of(value);
    if (rule_.diagonals) {
      diagonal[slot(value)] |= bit_of(value);
      line = (line == 0 ? in_diagonal_.size() : line) - words_;
    }
  }
  ++columns_;
}

// Brent's cycle detection: the anchor moves up to the latest column whenever that has doubled.
void PeriodicRows::look_for_period() {
  if (columns_ <= anchor_) return;
  const std::int64_t shift = columns_ - anchor_;
  // XOR with a row number commutes only with shifts that leave its bits alone.
  const std::uint64_t cycle = rule_.nim_sum ? std::bit_ceil(static_cast<std::uint64_t>(rows_)) : 1;
  const auto latest = offsets_.rbegin();
  if (static_cast<std::uint64_t>(shift) % cycle == 0 &&
      std::equal(latest, latest + memory_of(rows_, rule_) * rows_, latest + shift * rows_)) {
    period_ = shift;
  } else if (shift == anchor_) {
    anchor_ = columns_;
  }
}

BigInt PeriodicRows::entry(std::int64_t row, const BigInt& column) const {
  const BigInt like = column < columns_ ? column : (column - anchor_) % period_ + anchor_;
  return column + offset(row, like.small());
}

Heaps PeriodicRows::columns_with(std::int64_t row, const BigInt& value,
                                 const BigInt& column) const {
  Heaps found;
  const BigInt end = std::min(column, value + rule_.reach + 1);
  for (BigInt at = std::max(BigInt(0), value - rule_.reach); at < end; ++at) {
    budget_.step(1 + value.bit_length() / 64);
    if (entry(row, at) == value) found.push_back(at);
  }
  return found;
}

Method PeriodicRows::method(const BigInt& column) const {
  if (column < columns_) return {"a table of values, filled a column at a time", MethodKind::table};
  return {fmt::format("rows 0 to {} repeat every {} from heap {}", rows_ - 1, period_, anchor_),
          MethodKind::period};
}

Periodicity PeriodicRows::periodicity(std::int64_t row) const {
  Periodicity result;
  result.computed = static_cast<std::uint64_t>(columns_);
  Buffer<std::int64_t> values(budget_);
  for (std::int64_t column = 0; column < columns_; ++column) {
    values.push_back(column + offset(row, column));
  }
  result.values.assign(values.begin(), values.begin() + std::min(columns_, values_shown));
  if (!periodic()) return result;

  const Repetition least = least_repetition(
      values, {static_cast<std::uint64_t>(period_), static_cast<std::uint64_t>(anchor_), period_});
  result.status = Periodicity::Status::proved;
  result.period = least.period;
  result.preperiod = least.preperiod;
  result.saltus = least.saltus;
  result.test = fmt::format("the joint state of rows 0 to {} at heap {} recurs at heap {}",
                            rows_ - 1, anchor_, columns_);
  return result;
}

RowCache::RowCache(std::function<RowRule(std::int64_t)> rule, Budget& budget)
    : rule_(std::move(rule)), budget_(budget) {}

const PeriodicRows* RowCache::covering(const BigInt& row, const BigInt& column) {
  for (const PeriodicRows* table : {narrow_.get(), wide_.get()}) {
    if (table != nullptr && row < table->rows() && table->knows(column)) return table;
  }
  if (row >= PeriodicRows::max_reach) return nullptr;
  const std::int64_t rows = row.small() + 1;
  if (rule_(rows).reach > PeriodicRows::max_reach) return nullptr;
  const bool fillable = (column + 1) * rows <= max_filled_cells;
  if (rows > max_periodic_rows || column < near_column) {
    return fillable ? by_filling(rows, column.small() + 1) : nullptr;
  }
  if (!narrow_ || narrow_->rows() != rows) {
    narrow_ = std::make_unique<PeriodicRows>(rows, rule_(rows), budget_);
  }
  narrow_->extend(fillable ? column.small() + 1 : period_search_cells / rows);
  return narrow_->knows(column) ? narrow_.get() : nullptr;
}

const PeriodicRows* RowCache::by_filling(std::int64_t rows, std::int64_t columns) {
  budget_.expect_steps(steps_per_column(rows) * static_cast<std::uint64_t>(columns));
  if (!wide_ || wide_->rows() < rows || wide_->rows() > 4 * rows) {
    // A second question suggests a sweep, which should not start afresh at every row.
    const std::int64_t spare = rows + rows / 4;
    if (wide_ && rule_(spare).reach <= PeriodicRows::max_reach) rows = spare;
    wide_.reset();
    wide_ = std::make_unique<PeriodicRows>(rows, rule_(rows), budget_);
  }
  wide_->extend(columns);
  return wide_.get();
}

Periodicity RowCache::periodicity(const BigInt& row, std::uint64_t limit) {
  if (row >= PeriodicRows::max_reach) {
    throw LimitError(fmt::format("row {} lies too deep in its table to be computed", brief(row)));
  }
  const std::int64_t rows = row.small() + 1;
  PeriodicRows table(rows, rule_(rows), budget_);
  table.extend(static_cast<std::int64_t>(std::min<std::uint64_t>(limit, INT64_MAX - 1)) + 1);
  return table.periodicity(rows - 1);
}

}  // namespace bouton

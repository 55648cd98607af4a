// The P-positions of Wythoff's Nim with some cells declared P or N, a column at a time. Only the
// used rows and diagonals are kept, so the time is linear in the number of columns.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "bouton/budget.h"
#include "bouton/position.h"

namespace bouton::queen {

inline constexpr std::int64_t max_coordinate = 1'000'000;  // of a listed cell
inline constexpr std::int64_t max_column = 500'000'000;    // keeps every row below 2^31

using Cell = std::pair<std::int64_t, std::int64_t>;
using Labels = std::map<Cell, Outcome>;

// A growing set of numbers >= 0.
class Marks {
 public:
  explicit Marks(Budget& budget) : words_(budget) {}

  bool has(std::int64_t number) const {
    const auto word = static_cast<std::size_t>(number >> 6);
    return word < words_.size() && (words_[word] >> (number & 63) & 1) != 0;
  }
  void make_room(std::int64_t number) {
    const auto word = static_cast<std::size_t>(number >> 6);
    if (word >= words_.size()) words_.resize(2 * word + 1);
  }
  void add(std::int64_t number) {
    words_[static_cast<std::size_t>(number >> 6)] |= std::uint64_t{1} << (number & 63);
  }

 private:
  Buffer<std::uint64_t> words_;
};

// The P-positions (x, y), for x = 0, 1, 2... Besides its listed ones a column has at most one.
class Sweep {
 public:
  Sweep(Labels labels, Budget& budget)
      : labels_(std::move(labels)),
        budget_(budget),
        unlisted_(budget),
        rows_(budget),
        diagonals_(budget) {}

  void extend(std::int64_t last) {
    const auto columns = static_cast<std::size_t>(last + 1);
    if (columns <= unlisted_.size()) return;
    budget_.expect_steps(columns - unlisted_.size());
    if (columns > unlisted_.capacity()) unlisted_.reserve(columns + unlisted_.size() / 2);
    while (unlisted_.size() < columns) add_column(static_cast<std::int64_t>(unlisted_.size()));
  }

  bool is_lost(std::int64_t x, const BigInt& y) const {
    if (!y.fits()) return false;
    if (unlisted_[static_cast<std::size_t>(x)] == y.small()) return true;
    const auto listed = labels_.find({x, y.small()});
    return listed != labels_.end() && listed->second == Outcome::P;
  }

  // The P-positions that a queen on (x, y) can reach.
  std::vector<Cell> targets(std::int64_t x, const BigInt& y) const {
    // No P-position shares a row or a diagonal with a queen beyond 2^40.
    const std::int64_t row = std::min(y, BigInt(1) << 40).small();
    std::vector<Cell> found;
    const auto offer = [&](std::int64_t a, std::int64_t b) {
      const bool in_line = a == x || b == row || b - a == row - x;
      if (in_line && b >= 0 && a <= x && b <= row && a + b < x + row) found.emplace_back(a, b);
    };
    budget_.step(static_cast<std::uint64_t>(x / 8));
    for (std::int64_t a = 0; a <= x; ++a) offer(a, unlisted_[static_cast<std::size_t>(a)]);
    for (const auto& [cell, label] : labels_) {
      if (label == Outcome::P) offer(cell.first, cell.second);
    }
    return found;
  }

 private:
  // Diagonals 0, -1, 1, -2... are numbered 0, 1, 2, 3...
  static std::int64_t numbered(std::int64_t diagonal) {
    return diagonal >= 0 ? 2 * diagonal : -2 * diagonal - 1;
  }

  std::int64_t lowest_free_cell(std::int64_t x, bool has_labels) const {
    for (std::int64_t y = lowest_row_;; ++y) {
      budget_.step();
      if (y - x > band_below_ && y - x < band_above_) y = x + band_above_;
      if (rows_.has(y) || diagonals_.has(numbered(y - x))) continue;
      if (!has_labels || !labels_.contains({x, y})) return y;
    }
  }

  void add_column(std::int64_t x) {
    const auto first = labels_.lower_bound({x, 0});
    const auto end = labels_.lower_bound({x + 1, 0});
    std::int64_t y = lowest_free_cell(x, first != end);
    rows_.make_room(std::max(y, max_coordinate));
    diagonals_.make_room(2 * std::max({x, y, max_coordinate}));
    for (auto listed = first; listed != end; ++listed) {
      if (listed->second != Outcome::P) continue;
      use(x, listed->first.second);
      if (listed->first.second < y) y = -1;
    }
    if (y >= 0) use(x, y);
    unlisted_.push_back(static_cast<std::int32_t>(y));
  }

  void use(std::int64_t x, std::int64_t y) {
    rows_.add(y);
    diagonals_.add(numbered(y - x));
    while (rows_.has(lowest_row_)) ++lowest_row_;
    while (diagonals_.has(numbered(band_above_))) ++band_above_;
    while (diagonals_.has(numbered(band_below_))) --band_below_;
  }

  Labels labels_;
  Budget& budget_;
  Buffer<std::int32_t> unlisted_;  // by column: the row of its unlisted P-position, or -1
  Marks rows_;
  Marks diagonals_;
  std::int64_t lowest_row_ = 0;
  // Every diagonal strictly between these is used.
  std::int64_t band_below_ = -1;
  std::int64_t band_above_ = 0;
};

}  // namespace bouton::queen

// The values of Yama Nim and Triangular Nim with any parameters, by increasing total.
#pragma once

#include <cstdint>

#include "rulesets/shared/give_back.h"

namespace bouton {

class GiveBackTable final : private Sink {
 public:
  static constexpr std::int64_t max_total = 20'000;

  GiveBackTable(const GiveBackRule& rule, bool misere, Budget& budget);

  // The Grundy value, or the misère one, of heaps x <= y.
  std::int64_t value(std::int64_t x, std::int64_t y);

 private:
  void add_total();
  void find_highest_givers();
  std::uint64_t estimated_steps(std::int64_t total) const;
  bool option(std::span<const Piece> pieces, Turn turn) override;

  GiveBackRule rule_;
  bool misere_;
  Budget& budget_;
  std::int64_t totals_ = 0;
  Buffer<std::int32_t> values_;
  // By value. Triangular Nim's moves are too many to list, but a value is within their reach
  // exactly when the smaller heap is at most `highest_`. `settled_` is its part from old totals.
  Buffer<std::int64_t> settled_;
  Buffer<std::int64_t> highest_;
  Buffer<std::uint64_t> seen_;  // the last stamp at which a listed move left this value
  std::uint64_t stamp_ = 0;
  std::uint64_t listed_ = 0;
};

}  // namespace bouton

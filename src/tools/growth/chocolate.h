// The places for the poison that make a square chocolate bar lost, built in the three ways of
// Okubo, Kashiwagi and Niida. None of them solves a game, so each is a check on the solver.
#pragma once

#include <cstdint>

#include "bouton/bigint.h"
#include "bouton/budget.h"

namespace bouton::growth {

constexpr std::int64_t max_bar_side = 8192;
constexpr std::int64_t max_automaton_side = 1024;  // it builds every smaller bar on the way

// Columns and rows count from 1. A border of empty cells lies all round.
class Bar {
 public:
  Bar(std::int64_t side, Budget& budget)
      : side_(side), cells_(static_cast<std::size_t>((side + 2) * (side + 2)), 0, budget) {}

  std::int64_t side() const { return side_; }
  std::uint8_t& at(std::int64_t column, std::int64_t row) { return cells_[index(column, row)]; }
  bool lost(std::int64_t column, std::int64_t row) const { return cells_[index(column, row)] != 0; }
  std::int64_t count() const;

 private:
  std::size_t index(std::int64_t column, std::int64_t row) const {
    return static_cast<std::size_t>(column * (side_ + 2) + row);
  }

  std::int64_t side_;
  Buffer<std::uint8_t> cells_;
};

enum class Construction : std::uint8_t { recursion, automaton, section };

// Throws LimitError, naming the largest side within reach, if this one is not.
std::int64_t expect_buildable(const BigInt& side, Construction construction);
Bar build_bar(std::int64_t side, Construction construction, Budget& budget);

}  // namespace bouton::growth

// Walks the positions of a family that a guess is about, with their true answers.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "language/formula.h"
#include "tools/tabulate.h"

namespace bouton {

enum class Symmetry : std::uint8_t {
  none,
  unordered,  // only a <= b <= c...
  distinct,   // only the first position of each canonical form
};

struct Domain {
  Family family;
  std::optional<Formula> where;
  Symmetry symmetry = Symmetry::none;
};

// Consecutive cells along the last axis. Those outside the domain hold no_position_cell.
class Run {
 public:
  View steps;  // of the first cell
  std::span<std::int64_t> cells;

  State steps_at(std::size_t cell) const;
  // The number in a cell, which may be too large to be held there.
  BigInt number_at(std::size_t cell) const;
  // As Formula::values_along, and Formula::value.
  bool values(const Formula& formula, State& out) const;
  BigInt value(const Formula& formula, std::size_t cell) const;

 private:
  friend class Scanner;
  Budget* budget_ = nullptr;
  Heaps corner_;
  std::optional<State> first_;  // the first cell's coordinates, if they are machine integers
  mutable State point_;
  std::vector<std::string> spelt_;
};

Method scan(const Domain& domain, Quantity quantity, Planner& planner,
            const std::function<void(const Run&)>& visit);

}  // namespace bouton

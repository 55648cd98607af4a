// What is certain about an expression before it is evaluated. Every answer errs towards "unknown".
#pragma once

#include <optional>
#include <vector>

#include "language/expression.h"

namespace bouton::language {

// Inclusive; an absent end is unbounded.
struct Interval {
  std::optional<BigInt> low;
  std::optional<BigInt> high;

  bool at_least(int n) const { return low && *low >= n; }
  bool at_most(int n) const { return high && *high <= n; }
  // How many integers it holds, if finitely many.
  std::optional<BigInt> size() const;
};
// What is known of each variable, by slot.
using Bounds = std::vector<Interval>;

Interval interval(const Expr& expr, const Bounds& bounds);
// Whether it always has a value.
bool total(const Expr& expr, const Bounds& bounds);
// Whether it never increases with this variable.
bool falling(const Expr& expr, std::size_t slot, const Bounds& bounds);
// The constant c, if the expression is c times the variable plus something free of it.
std::optional<BigInt> coefficient(const Expr& expr, std::size_t slot);
// Whether expr >= floor, where `floor` is a polynomial in at most one variable.
bool never_below(const Expr& expr, const Expr& floor, const Bounds& bounds);

// A constant plus a multiple of each variable.
struct Affine {
  std::vector<BigInt> coefficients;
  BigInt constant;

  static std::optional<Affine> of(const Expr& expr, std::size_t slots);
  static Affine unit(std::size_t slot, std::size_t slots);

  void add(const Affine& other, const BigInt& times = 1);
  // Rewrites it without this variable, given that `zero`, where it has coefficient 1 or -1, is 0.
  void eliminate(std::size_t slot, const Affine& zero);
  // The variables whose coefficient is not 0.
  std::vector<std::size_t> variables() const;
  // Whether it is at least 0 whenever every variable is.
  bool never_negative() const;
};

}  // namespace bouton::language

// Expression trees: what the parser produces and what everything else in the language reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/bigint.h"

namespace bouton::language {

// Trees are walked by recursion, and the browser's stack is short.
constexpr std::size_t max_height = 250;
constexpr std::size_t max_nodes = 20'000;
// Variables are numbered by slots, so that a set of them is one word.
constexpr std::size_t max_slots = 64;

// clang-format off
enum class Op : std::uint8_t {
  // One operand.
  negate, logical_not, abs, isqrt, prime, popcount, v2, bit_not,
  // Two.
  add, subtract, multiply, divide, modulo, power, bit_xor, bit_and, bit_or, shift_right,
  dist, min, max, gcd, equal, unequal, less, at_most, greater, at_least, logical_and, logical_or,
  // The rest are not arithmetic: a literal, a name, if-then-else and grundy(...).
  number, variable, choose, game,
};

// How tightly an operator binds, as in Python.
enum class Level : std::uint8_t {
  choice, disjunction, conjunction, negation, comparison, nim_sum, sum, product, sign, power, atom,
};
// clang-format on

class GameCall;

// Build these with the functions below, which keep the summary fields true.
struct Expr {
  Op op = Op::number;
  BigInt number;
  std::size_t slot = 0;
  std::shared_ptr<GameCall> game;
  std::vector<Expr> operands;

  std::uint64_t slots = 0;  // the variables in the tree
  std::size_t nodes = 1;
  std::size_t height = 1;
  bool partial = false;  // it might have no value, to judge by its operators alone
  bool asks_games = false;

  bool constant() const { return op == Op::number; }
  bool is(const BigInt& value) const { return constant() && number == value; }
  bool mentions(std::size_t variable) const {
    return variable < max_slots && ((slots >> variable) & 1) != 0;
  }
  const Expr& operator[](std::size_t index) const { return operands[index]; }
};

Expr number(BigInt value);
Expr variable(std::size_t slot);
// These two refuse a tree beyond max_height or max_nodes. `tree` builds exactly what it is given;
// `folded` also does the arithmetic that needs no variable.
Expr tree(Op op, std::vector<Expr> operands, std::shared_ptr<GameCall> game = nullptr);
Expr folded(Op op, std::vector<Expr> operands, std::shared_ptr<GameCall> game = nullptr);

inline Expr operator+(const Expr& a, const Expr& b) { return folded(Op::add, {a, b}); }
inline Expr operator-(const Expr& a, const Expr& b) { return folded(Op::subtract, {a, b}); }

// The expression folded throughout, with values[slot] in the place of each variable that has one.
using Substitution = std::vector<std::optional<Expr>>;
Expr substitute(const Expr& expr, const Substitution& values);
Expr substitute(const Expr& expr, std::size_t slot, const Expr& value);
inline Expr simplify(const Expr& expr) { return substitute(expr, {}); }

// An operator's or function's spelling, and the other way round.
struct Spelling {
  Op op;
  std::string_view text;
  Level level = Level::atom;  // a function, unless told
};
const std::vector<Spelling>& spellings();
const Spelling& spelling(Op op);
inline bool unary(Op op) { return op < Op::add; }
// Whether a chain of it may be taken in any order.
inline bool commutative(Op op) {
  return op == Op::add || op == Op::multiply || op == Op::bit_xor || op == Op::bit_and ||
         op == Op::bit_or || op == Op::min || op == Op::max || op == Op::gcd;
}

// Text that parses back, with brackets wherever a reader might doubt the precedence.
std::string print(const Expr& expr, const std::vector<std::string>& names);

}  // namespace bouton::language

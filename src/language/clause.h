// A rule in normal form: a list of clauses, each some nested loops, some conditions and a result.
// Parameters, sets, braces and alternatives in a guard have all been multiplied out.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "language/analysis.h"
#include "language/expression.h"

namespace bouton::language {

constexpr std::size_t max_clauses = 5040;
constexpr std::size_t max_rule_nodes = 1'000'000;
[[noreturn]] void refuse_rule_size();

struct Loop {
  std::size_t slot = 0;
  Expr first;
  Expr last;
  bool implicit = false;  // i, j or k, from 1 to the sum of the heaps
};

struct Clause {
  std::vector<Loop> loops;    // the outermost first
  std::vector<Expr> floors;   // each must be at least 0
  std::vector<Expr> tests;    // each must differ from 0
  std::vector<Expr> results;  // the coordinates of each piece in turn
};

struct Rule {
  std::size_t heaps = 0;  // they take the first slots, and the loops' variables the rest
  std::size_t slots = 0;
  bool unordered = false;
  std::vector<Clause> clauses;

  // Adds a clause, unless one of its conditions is plainly false. Refuses too large a rule.
  void add(Clause clause);
  // All that is known before a clause starts: no heap is negative.
  Bounds bounds() const;
  Rule without_clauses() const;

 private:
  std::size_t nodes_ = 0;
};

// The clause with a guard added: several clauses, if the guard has alternatives.
std::vector<Clause> guarded(Clause clause, const Expr& guard, const Bounds& bounds);
Clause substitute(const Clause& clause, const Substitution& values);
// The clause with one value for a loop's variable, in place of the loop.
Clause with_value(const Clause& clause, std::size_t slot, const Expr& value);
// The distinct clauses that come of taking the heaps in any order.
std::vector<Clause> in_any_order(const Clause& clause, const Rule& rule);

// The floors, and the same for the loops' ends.
std::vector<Expr> inequalities(const Clause& clause);

// Moves each floor that is linear in its innermost variable into the ends of that variable's loop,
// and records in `bounds` what is then known of the variables.
Clause narrowed(Clause clause, Bounds& bounds);
// The loop at which a condition can first be evaluated; empty if it needs none.
std::optional<std::size_t> innermost_loop(const Expr& condition, const Clause& clause);

// The same rule without its short loops between constants; empty if that would be too large.
std::optional<Rule> unrolled(const Rule& rule);

}  // namespace bouton::language

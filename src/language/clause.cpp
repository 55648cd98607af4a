#include "language/clause.h"

#include <algorithm>
#include <set>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton::language {
namespace {

// A condition is multiplied out into simpler ones only while their number stays about this small.
constexpr std::size_t max_multiplied = 256;
constexpr int max_unrolled = 256;

std::size_t count_nodes(const Clause& clause) {
  std::size_t nodes = 0;
  for (const Loop& loop : clause.loops) nodes += loop.first.nodes + loop.last.nodes;
  for (const auto* list : {&clause.floors, &clause.tests, &clause.results}) {
    for (const Expr& expr : *list) nodes += expr.nodes;
  }
  return nodes;
}

// Requires small + margin <= large, in pieces that are more often linear.
void require_at_most(const Expr& small, const Expr& large, int margin, Clause& clause) {
  const bool few_parts = small.nodes * large.nodes <= max_multiplied;
  if (small.op == Op::abs || small.op == Op::dist) {
    const Expr zero = number(0);
    const Expr& other = small.op == Op::dist ? small[1] : zero;
    clause.floors.push_back(large - (small[0] - other) - number(margin));
    clause.floors.push_back(large - (other - small[0]) - number(margin));
  } else if (small.op == Op::max && few_parts && !small.partial) {
    for (const Expr& part : small.operands) require_at_most(part, large, margin, clause);
  } else if (large.op == Op::min && few_parts && !large.partial) {
    for (const Expr& part : large.operands) require_at_most(small, part, margin, clause);
  } else {
    clause.floors.push_back(large - small - number(margin));
  }
}

// Whether an equation fixes the variable of its innermost loop, or the position.
bool solvable(const Expr& equation, const Clause& clause) {
  const auto loop = innermost_loop(equation, clause);
  return !loop || coefficient(equation[0] - equation[1], clause.loops[*loop].slot);
}

void require(const Expr& condition, Clause& clause) {
  const Op op = condition.op;
  const bool equation = op == Op::equal && solvable(condition, clause);
  const bool upwards = op == Op::less || op == Op::at_most || equation;
  const bool downwards = op == Op::greater || op == Op::at_least || equation;
  const int margin = op == Op::less || op == Op::greater ? 1 : 0;
  if (upwards) require_at_most(condition[0], condition[1], margin, clause);
  if (downwards) require_at_most(condition[1], condition[0], margin, clause);
  if (!upwards && !downwards) clause.tests.push_back(condition);
}

void require_of_all(const Expr& condition, const Bounds& bounds, std::vector<Clause>& clauses) {
  if (condition.op == Op::logical_and) {
    for (const Expr& part : condition.operands) require_of_all(part, bounds, clauses);
  } else if (condition.op == Op::logical_or && total(condition, bounds) &&
             clauses.size() * condition.nodes <= max_multiplied) {
    std::vector<Clause> others = clauses;
    require_of_all(condition[0], bounds, clauses);
    require_of_all(condition[1], bounds, others);
    clauses.insert(clauses.end(), others.begin(), others.end());
  } else {
    for (Clause& clause : clauses) require(condition, clause);
  }
}

// Equal for clauses that differ only in the order of their conditions.
std::string key(const Clause& clause, const std::vector<std::string>& names) {
  std::string text;
  for (const Loop& loop : clause.loops) {
    if (!loop.implicit) text += print(loop.first, names) + ".." + print(loop.last, names) + ";";
  }
  for (const auto* list : {&clause.floors, &clause.tests, &clause.results}) {
    std::vector<std::string> parts;
    for (const Expr& expr : *list) parts.push_back(print(expr, names));
    if (list != &clause.results) std::sort(parts.begin(), parts.end());
    text += join(parts, ";") + "|";
  }
  return text;
}

// The same move with the parts of heaps `heap` and `heap` + 1 exchanged.
Clause exchanged(const Clause& clause, std::size_t heap, std::size_t heaps) {
  Substitution values(heap + 2);
  values[heap] = variable(heap + 1);
  values[heap + 1] = variable(heap);
  Clause other = substitute(clause, values);
  for (std::size_t at = heap; at < other.results.size(); at += heaps) {
    std::swap(other.results[at], other.results[at + 1]);
  }
  return other;
}

// Uses factor * v + rest >= 0 as an end of the loop over v, if the floor has that form.
bool narrow(Loop& loop, const Expr& floor, const Bounds& bounds) {
  const auto factor = coefficient(floor, loop.slot);
  if (!factor || *factor == 0 || !total(floor, bounds)) return false;
  const Expr quotient =
      folded(Op::divide, {substitute(floor, loop.slot, number(0)), number(abs(*factor))});
  if (*factor > 0) {
    loop.first = folded(Op::max, {loop.first, folded(Op::negate, {quotient})});
  } else {
    loop.last = folded(Op::min, {loop.last, quotient});
  }
  return true;
}

}  // namespace

void refuse_rule_size() {
  throw InputError(fmt::format(
      "the rule is too large: with its sets and its orders of heaps written out, the limits are {} "
      "moves and {} operations",
      max_clauses, max_rule_nodes));
}

void Rule::add(Clause clause) {
  const auto negative = [](const Expr& expr) { return expr.constant() && expr.number < 0; };
  if (std::any_of(clause.floors.begin(), clause.floors.end(), negative) ||
      std::any_of(clause.results.begin(), clause.results.end(), negative) ||
      std::any_of(clause.tests.begin(), clause.tests.end(),
                  [](const Expr& test) { return test.is(0); })) {
    return;
  }
  std::erase_if(clause.floors, [](const Expr& floor) { return floor.constant(); });
  std::erase_if(clause.tests, [](const Expr& test) { return test.constant(); });
  nodes_ += count_nodes(clause);
  if (clauses.size() == max_clauses || nodes_ > max_rule_nodes) refuse_rule_size();
  clauses.push_back(std::move(clause));
}

Bounds Rule::bounds() const {
  Bounds known(slots);
  std::fill_n(known.begin(), heaps, Interval{0, {}});
  return known;
}

Rule Rule::without_clauses() const {
  Rule empty;
  empty.heaps = heaps;
  empty.slots = slots;
  return empty;
}

std::vector<Clause> guarded(Clause clause, const Expr& guard, const Bounds& bounds) {
  std::vector<Clause> clauses = {std::move(clause)};
  require_of_all(guard, bounds, clauses);
  return clauses;
}

Clause substitute(const Clause& clause, const Substitution& values) {
  Clause result = clause;
  for (Loop& loop : result.loops) {
    loop.first = substitute(loop.first, values);
    loop.last = substitute(loop.last, values);
  }
  for (auto* list : {&result.floors, &result.tests, &result.results}) {
    for (Expr& expr : *list) expr = substitute(expr, values);
  }
  return result;
}

Clause with_value(const Clause& clause, std::size_t slot, const Expr& value) {
  Substitution values(slot + 1);
  values[slot] = value;
  Clause result = substitute(clause, values);
  std::erase_if(result.loops, [slot](const Loop& loop) { return loop.slot == slot; });
  return result;
}

// Exchanges of neighbours generate every order, and usually find few distinct clauses.
std::vector<Clause> in_any_order(const Clause& clause, const Rule& rule) {
  std::vector<std::string> names;
  for (std::size_t slot = 0; slot < rule.slots; ++slot) names.push_back(fmt::format("v{}", slot));
  std::vector<Clause> orbit = {clause};
  std::set<std::string> seen = {key(clause, names)};
  const std::size_t most = std::min(max_clauses, max_rule_nodes / count_nodes(clause));
  for (std::size_t next = 0; next < orbit.size(); ++next) {
    for (std::size_t heap = 0; heap + 1 < rule.heaps; ++heap) {
      Clause other = exchanged(orbit[next], heap, rule.heaps);
      if (seen.insert(key(other, names)).second) orbit.push_back(std::move(other));
    }
    if (orbit.size() > most) refuse_rule_size();
  }
  return orbit;
}

std::vector<Expr> inequalities(const Clause& clause) {
  std::vector<Expr> all = clause.floors;
  for (const Loop& loop : clause.loops) {
    all.push_back(variable(loop.slot) - loop.first);
    all.push_back(loop.last - variable(loop.slot));
  }
  return all;
}

std::optional<std::size_t> innermost_loop(const Expr& condition, const Clause& clause) {
  for (std::size_t loop = clause.loops.size(); loop-- > 0;) {
    if (condition.mentions(clause.loops[loop].slot)) return loop;
  }
  return std::nullopt;
}

Clause narrowed(Clause clause, Bounds& bounds) {
  for (std::size_t index = 0; index < clause.loops.size(); ++index) {
    Loop& loop = clause.loops[index];
    std::erase_if(clause.floors, [&](const Expr& floor) {
      return innermost_loop(floor, clause) == index && narrow(loop, floor, bounds);
    });
    bounds[loop.slot] = {interval(loop.first, bounds).low, interval(loop.last, bounds).high};
  }
  return clause;
}

std::optional<Rule> unrolled(const Rule& rule) {
  Rule result = rule.without_clauses();
  std::vector<Clause> waiting = rule.clauses;
  for (std::size_t made = 0; !waiting.empty();) {
    const Clause clause = std::move(waiting.back());
    waiting.pop_back();
    Bounds bounds = rule.bounds();
    narrowed(clause, bounds);
    const auto loop = std::find_if(clause.loops.begin(), clause.loops.end(), [&](const Loop& each) {
      return bounds[each.slot].size().value_or(max_unrolled + 1) <= max_unrolled;
    });
    if (loop == clause.loops.end()) {
      result.clauses.push_back(clause);
      continue;
    }
    for (BigInt value = *bounds[loop->slot].low; value <= *bounds[loop->slot].high; ++value) {
      Clause one = clause;
      one.floors.push_back(number(value) - loop->first);
      one.floors.push_back(loop->last - number(value));
      Rule checked;
      checked.add(with_value(one, loop->slot, number(value)));
      made += count_nodes(one);
      if (made > max_rule_nodes / 10) return std::nullopt;
      waiting.insert(waiting.end(), checked.clauses.begin(), checked.clauses.end());
    }
  }
  return result;
}

}  // namespace bouton::language

// A rule is a subtraction game if every move is n - f for amounts f >= 1 that do not depend on n.
// A condition on n, such as the i <= n of an implicit variable, is harmless if f <= n implies it.
#include <algorithm>

#include "language/mover.h"
#include "language/recognise.h"

namespace bouton::language {
namespace {

using Ranges = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

constexpr std::size_t heap = 0;  // its slot
constexpr std::uint64_t endless = UINT64_MAX;
constexpr std::int64_t max_amount = std::int64_t{1} << 60;
constexpr int max_listed = 1 << 20;  // values of the variables tried, to list a finite set

// A clause with the conditions on the heap taken away, and what is then known.
struct Taking {
  Clause clause;
  Expr amount;
  Bounds bounds;
};

// The f of n - f, as a sum of the terms taken, which is the form that never_below reads best.
Expr deficit(const Expr& expr) {
  if (expr.op == Op::subtract && !expr[1].mentions(heap)) return deficit(expr[0]) + expr[1];
  if (expr.op == Op::add && !expr[1].mentions(heap)) return deficit(expr[0]) - expr[1];
  return number(0) - substitute(expr, heap, number(0));
}

std::optional<Taking> as_taking(const Clause& clause, const Rule& rule) {
  if (clause.results.size() != 1 || coefficient(clause.results[0], heap) != 1) return std::nullopt;
  Taking taking{clause, deficit(clause.results[0]), rule.bounds()};
  std::erase_if(taking.clause.floors, [](const Expr& floor) { return floor.mentions(heap); });
  taking.clause = narrowed(taking.clause, taking.bounds);

  const Bounds& bounds = taking.bounds;
  const bool positive =
      never_below(taking.amount, number(1), bounds) ||
      std::any_of(clause.loops.begin(), clause.loops.end(), [&](const Loop& loop) {
        return bounds[loop.slot].at_least(1) &&
               never_below(taking.amount, variable(loop.slot), bounds);
      });
  if (!positive || !total(clause.results[0], bounds)) return std::nullopt;
  for (const Expr& test : clause.tests) {
    if (test.mentions(heap) || !total(test, bounds)) return std::nullopt;
  }
  // A range may end at the heap itself; otherwise the bounds above would depend on it.
  for (const Loop& loop : clause.loops) {
    if (loop.first.mentions(heap)) return std::nullopt;
    if (loop.last.mentions(heap) && loop.last.op != Op::variable) return std::nullopt;
  }
  for (const Expr& floor : inequalities(clause)) {
    if (!total(floor, bounds)) return std::nullopt;
    if (!floor.mentions(heap)) continue;
    if (coefficient(floor, heap) != 1 || !never_below(taking.amount, deficit(floor), bounds)) {
      return std::nullopt;
    }
  }
  return taking;
}

class Amounts final : public Sink {
 public:
  Amounts(std::int64_t from, Budget& budget) : from_(from), amounts_(budget) {}

  bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
    amounts_.push_back(from_ - pieces[0].state[0]);
    if (amounts_.size() > 2 * distinct_ + max_listed) sort();
    return true;
  }
  std::vector<std::uint64_t> sorted() {
    sort();
    return {amounts_.begin(), amounts_.end()};
  }

 private:
  void sort() {
    std::sort(amounts_.begin(), amounts_.end());
    amounts_.erase(std::unique(amounts_.begin(), amounts_.end()), amounts_.end());
    distinct_ = amounts_.size();
  }

  std::int64_t from_;
  Buffer<std::uint64_t> amounts_;
  std::size_t distinct_ = 0;
};

// The members up to a bound are what can be taken from a heap of that size.
std::vector<std::uint64_t> members(const Mover& mover, std::int64_t bound, Budget& budget) {
  Amounts amounts(bound, budget);
  mover.moves(View(&bound, 1), amounts, budget);
  return amounts.sorted();
}

// The amounts of `n - v - c`, where v runs through an interval but for a few values.
std::optional<Ranges> interval_amounts(const Taking& taking, std::size_t slots) {
  const Clause& clause = taking.clause;
  const auto amount = Affine::of(taking.amount, slots);
  if (clause.loops.size() != 1 || !clause.floors.empty() || !amount) return std::nullopt;
  const std::size_t slot = clause.loops[0].slot;
  const Interval range = interval(variable(slot) + number(amount->constant), taking.bounds);
  if (amount->coefficients[slot] != 1 || !range.low) return std::nullopt;
  if (range.size() == 0) return Ranges();
  if (range.high.value_or(*range.low) > max_amount) return std::nullopt;

  std::vector<BigInt> gaps;
  for (const Expr& test : clause.tests) {
    if (test.op != Op::unequal || test[0].op != Op::variable || !test[1].constant()) {
      return std::nullopt;
    }
    gaps.push_back(test[1].number + amount->constant);
    if (gaps.back() > max_amount) return std::nullopt;
  }
  std::sort(gaps.begin(), gaps.end());
  const std::uint64_t last = range.high ? range.high->small() : endless;
  auto first = static_cast<std::uint64_t>(range.low->small());
  Ranges ranges;
  for (const BigInt& gap : gaps) {
    if (gap < first || gap > last) continue;
    if (gap > first) ranges.emplace_back(first, gap.small() - 1);
    first = gap.small() + 1;
  }
  if (first <= last) ranges.emplace_back(first, last);
  return ranges;
}

std::optional<Ranges> listed_amounts(const Taking& taking, const Clause& clause, const Rule& rule,
                                     Budget& budget) {
  BigInt tries = 1;
  for (const Loop& loop : clause.loops) {
    tries *= taking.bounds[loop.slot].size().value_or(max_listed + 1);
  }
  if (tries > max_listed) return std::nullopt;
  Rule alone = rule.without_clauses();
  alone.add(clause);
  if (interval(taking.amount, taking.bounds).high.value_or(max_amount + 1) > max_amount) {
    return std::nullopt;
  }
  Ranges ranges;
  for (const std::uint64_t amount : members(Mover(alone), max_amount, budget)) {
    ranges.emplace_back(amount, amount);
  }
  return ranges;
}

SubtractionSet merged(Ranges ranges) {
  std::sort(ranges.begin(), ranges.end());
  SubtractionSet set;
  for (const auto& range : ranges) {
    if (set.ranges.empty() || range.first - 1 > set.ranges.back().second) {
      set.ranges.push_back(range);
    }
    set.ranges.back().second = std::max(set.ranges.back().second, range.second);
  }
  if (set.ranges.empty() || set.ranges.back().second != endless) return set;

  SubtractionSet all_but{.complement = true};
  std::uint64_t next = 1;
  for (const auto& range : set.ranges) {
    if (range.first > next) all_but.ranges.emplace_back(next, range.first - 1);
    next = range.second + 1;
  }
  return all_but;
}

}  // namespace

std::optional<SubtractionSet> as_subtraction_set(const Rule& rule, Budget& budget) {
  if (rule.heaps != 1) return std::nullopt;
  Ranges ranges;
  bool described = true;  // by the ranges
  for (const Clause& clause : rule.clauses) {
    const auto taking = as_taking(clause, rule);
    if (!taking) return std::nullopt;
    if (!described) continue;
    auto amounts = interval_amounts(*taking, rule.slots);
    if (!amounts) amounts = listed_amounts(*taking, clause, rule, budget);
    described = amounts && ranges.size() <= max_listed;
    if (described) ranges.insert(ranges.end(), amounts->begin(), amounts->end());
  }
  if (described) return ranges.empty() ? std::nullopt : std::optional(merged(std::move(ranges)));
  return SubtractionSet{
      .members = [mover = std::make_shared<Mover>(rule), &budget](std::uint64_t bound) {
        return members(*mover, std::min<std::uint64_t>(bound, 4 * max_amount - 1), budget);
      }};
}

}  // namespace bouton::language

#include "planner/find_moves.h"

#include <set>

#include "planner/by_search.h"
#include "planner/moves.h"
#include "planner/optional_work.h"

namespace bouton {
namespace {

// What asking about one option costs, roughly.
constexpr std::uint64_t steps_per_option = 250;
// Listing this many options beats building a table, if theorems answer them all.
constexpr std::uint64_t few_options = 20'000;

// Judges options by asking `oracle`, which is the theorems alone or the whole planner.
template <typename Oracle>
std::optional<bool> reaches(const std::vector<Term>& terms, const Goal& goal, Oracle& oracle) {
  if (terms.size() == 1 && goal.value.is_zero()) {
    const auto outcome = oracle.outcome(terms[0], goal.play);
    return outcome ? std::optional(outcome->value == Outcome::P) : std::nullopt;
  }
  if (terms.size() > 1 && !goal.play.plain()) return std::nullopt;
  BigInt total;
  for (const Term& term : terms) {
    const auto value = oracle.value(term, goal.play.pass);
    if (!value) return std::nullopt;
    total ^= value->value;
  }
  return total == goal.value;
}

struct TheoremsOnly {
  Strategy& theorems;
  Context& context;

  std::optional<Proved<BigInt>> value(const Term& term, bool pass) const {
    if (term.heaps.empty()) return std::nullopt;
    if (pass) return theorems.value(term, true, context);
    Proved<BigInt> total;
    for (Heaps& summand : term.rules->summands(term.heaps)) {
      const auto part = theorems.value({term.rules, std::move(summand)}, false, context);
      if (!part) return std::nullopt;
      total.value ^= part->value;
    }
    return total;
  }

  std::optional<Proved<Outcome>> outcome(const Term& term, Play play) const {
    if (term.heaps.empty()) return std::nullopt;
    if (!play.plain() || !term.rules->traits().additive) {
      auto known = theorems.outcome(term, play, context);
      if (known || play.misere) return known;
    }
    const auto known = value(term, play.pass);
    if (!known) return std::nullopt;
    return Proved<Outcome>{known->value.is_zero() ? Outcome::P : Outcome::N};
  }
};

// Lists the options and keeps those that `judge` accepts, giving up at the first it cannot judge.
template <typename Judge>
Coverage sift(const Term& term, MoveList& moves, Budget& budget, Judge judge) {
  if (budget.rationed()) expect_options(term, steps_per_option, budget);
  std::set<std::string> kept;
  const bool complete = for_each_option(term, budget, [&](const Option& option) {
    budget.step(term.heaps.size());
    const std::optional<bool> wanted = judge(after(term, option));
    if (!wanted) return false;
    return !*wanted || !kept.insert(option_key(option)).second || moves.add(option);
  });
  return complete ? Coverage::all : Coverage::some;
}

// Keeps the best list that any route has given.
class Routes {
 public:
  Routes(std::size_t limit, Budget& budget) : limit_(limit), budget_(budget), best_(limit) {}

  template <typename Route>
  void try_route(Route route) {
    if (settled()) return;
    MoveList found(limit_);
    Coverage coverage = Coverage::some;
    attempt(budget_, [&] { coverage = route(found); });
    if (coverage == Coverage::none) return;
    if (coverage == Coverage::all || found.cut_short() ||
        found.options().size() > best_.options().size()) {
      best_ = std::move(found);
      coverage_ = coverage;
    }
  }

  Coverage deliver(MoveList& moves) const {
    for (const Option& option : best_.options()) moves.add(option);
    if (!best_.cut_short()) return coverage_;
    moves.add(Option());  // refused, as the list is full, which marks it as cut short too
    return Coverage::some;
  }

 private:
  bool settled() const { return coverage_ == Coverage::all || best_.cut_short(); }

  std::size_t limit_;
  Budget& budget_;
  MoveList best_;
  Coverage coverage_ = Coverage::none;
};

}  // namespace

Coverage find_moves(const Term& term, const Goal& goal,
                    const std::vector<std::unique_ptr<Strategy>>& strategies, MoveList& moves,
                    Context& context) {
  Budget& budget = context.budget();
  Routes routes(moves.room(), budget);
  const auto ask = [&](Strategy& strategy) {
    routes.try_route([&](MoveList& found) {
      return goal.play.misere
                 ? strategy.winning_moves(term, goal.play, found, context)
                 : strategy.moves_to_value(term, goal.play.pass, goal.value, found, context);
    });
  };

  ask(*strategies[0]);
  routes.try_route([&](MoveList& found) {
    TheoremsOnly oracle{*strategies[0], context};
    if (!oracle.outcome(term, goal.play)) return Coverage::none;
    const Allowance brief(budget, few_options * steps_per_option);
    return sift(term, found, budget,
                [&](const std::vector<Term>& terms) { return reaches(terms, goal, oracle); });
  });
  for (std::size_t index = 1; index < strategies.size(); ++index) ask(*strategies[index]);
  routes.try_route([&](MoveList& found) {
    return sift(term, found, budget, [&](const std::vector<Term>& terms) -> std::optional<bool> {
      if (terms.size() == 1 || goal.play.plain()) return reaches(terms, goal, context);
      const Position left{{terms, goal.play.pass}};
      return goal.play.misere ? searched_outcome(left, true, context).value == Outcome::P
                              : searched_value(left, context).value == goal.value;
    });
  });
  return routes.deliver(moves);
}

}  // namespace bouton

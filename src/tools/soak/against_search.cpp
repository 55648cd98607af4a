// The planner hides a strategy's faults behind the strategies before it, so each is also asked
// alone.
#include <algorithm>
#include <array>
#include <set>

#include "core/text.h"
#include "planner/by_search.h"
#include "planner/find_moves.h"
#include "planner/optional_work.h"
#include "planner/tame.h"
#include "planner/units.h"
#include "tools/soak/checks.h"

namespace bouton::soak {
namespace {

constexpr std::size_t every_move = 100'000;
constexpr std::uint64_t search_steps = 3'000'000;
constexpr std::uint64_t strategy_steps = 1'000'000;

struct Engine {
  std::string_view name;
  std::unique_ptr<Strategy> (*make)();
};
constexpr std::array<Engine, 5> engines = {{{"theorem", by_theorem},
                                            {"tame rule", by_tameness},
                                            {"sequence", by_sequence},
                                            {"quotient", by_quotient},
                                            {"table", by_table}}};

// The canonical keys of the positions that moves leave.
using Targets = std::multiset<std::string>;

Targets targets_of(const Solution& solution) {
  Targets keys;
  for (const Move& move : solution.score ? solution.best_moves : solution.winning_moves) {
    keys.insert(canonical_key(move.to));
  }
  return keys;
}

std::string move_difference(const Targets& listed, const Targets& all, bool complete) {
  for (const std::string& key : listed) {
    if (listed.count(key) > all.count(key)) return "a wrong or repeated move to " + quote(key);
  }
  for (const std::string& key : all) {
    if (complete && listed.count(key) < all.count(key)) return "no move to " + quote(key);
  }
  return {};
}

// What search says of one term, and of its moves to one goal.
class Truth {
 public:
  Truth(Term term, Play play, Planner& reference, Random& random)
      : term_(std::move(term)), goal_{play, 0} {
    const Allowance allowance(reference.budget(), search_steps);
    const Position whole = position_of(term_, play.pass);
    outcome_ = searched_outcome(whole, play.misere, reference).value;
    if (!play.misere) {
      value_ = searched_value(whole, reference).value;
      // A sum can ask for any value, even one above the term's own.
      goal_.value = below(*value_.to_uint64() + 4, random);
    }
    std::set<std::string> seen;
    for_each_option(term_, reference.budget(), [&](const Option& option) {
      const Position to = left_by(option);
      const bool wanted = play.misere ? searched_outcome(to, true, reference).value == Outcome::P
                                      : searched_value(to, reference).value == goal_.value;
      if (wanted && seen.insert(option_key(option)).second) moves_.insert(canonical_key(to));
      return true;
    });
  }

  void expect_of(const Engine& engine, Planner& planner) const {
    const Allowance allowance(planner.budget(), strategy_steps);
    std::string fault;
    attempt(planner.budget(), [&] { fault = fault_of(*engine.make(), planner); });
    if (fault.empty()) return;
    throw Disagreement(fmt::format("on {}, the {} alone gives {}",
                                   to_string(position_of(term_, goal_.play.pass)), engine.name,
                                   fault));
  }

 private:
  Position left_by(const Option& option) const {
    Position to;
    if (goal_.play.pass) return {{after(term_, option), true}};
    for (const Term& term : after(term_, option)) to.push_back({{term}});
    return to;
  }

  std::string fault_of(Strategy& strategy, Planner& planner) const {
    const Play play = goal_.play;
    const auto outcome = strategy.outcome(term_, play, planner);
    if (outcome && outcome->value != outcome_) return "the wrong outcome";
    const auto value = play.misere ? std::nullopt : strategy.value(term_, play.pass, planner);
    if (value && value->value != value_) {
      return fmt::format("the value {}, not {}", value->value, value_);
    }
    MoveList found(every_move);
    const Coverage coverage =
        play.misere ? strategy.winning_moves(term_, play, found, planner)
                    : strategy.moves_to_value(term_, play.pass, goal_.value, found, planner);
    Targets listed;
    for (const Option& option : found.options()) listed.insert(canonical_key(left_by(option)));
    const std::string fault = move_difference(listed, moves_, coverage == Coverage::all);
    if (fault.empty() || play.misere) return fault;
    return fmt::format("{} for the value {}", fault, goal_.value);
  }

  Term term_;
  Goal goal_;
  Outcome outcome_ = Outcome::P;
  BigInt value_;
  Targets moves_;
};

std::vector<Unit> units_for_strategies(const Position& position, bool misere) {
  std::vector<Unit> units;
  if (!misere) {
    units = independent_units(position);
  } else if (std::optional<Unit> whole = as_one_unit(position)) {
    units.push_back(std::move(*whole));
  }
  std::erase_if(units, [](const Unit& unit) {
    return !unit.term.rules || unit.term.heaps.empty() || unit.term.rules->traits().entailing;
  });
  return units;
}

Solution search(const Position& position, bool misere, Planner& reference) {
  const Allowance allowance(reference.budget(), search_steps);
  if (is_for_points(position)) return plain_score(position, reference);
  return reference.solve(
      position, {.misere = misere, .search_only = true, .brief = true, .max_moves = every_move});
}

}  // namespace

std::string difference(const Solution& fast, const Solution& searched) {
  if (fast.outcome != searched.outcome) return "the wrong outcome";
  if (fast.moon != searched.moon) return "the wrong answer to whether it is loony";
  if (fast.grundy && fast.grundy != searched.grundy) {
    return fmt::format("the value {}, not {}", *fast.grundy,
                       searched.grundy ? searched.grundy->str() : "none");
  }
  if (fast.score && searched.score && fast.score != searched.score) {
    return fmt::format("the score {}, not {}", *fast.score, *searched.score);
  }
  return move_difference(targets_of(fast), targets_of(searched), fast.moves_complete);
}

void check_against_search(const Position& position, bool misere, Planner& planner,
                          Planner& reference, Random& random) {
  const Solution searched = search(position, misere, reference);
  if (!searched.moves_complete) throw OutOfSteps();
  const Solution fast = planner.solve(position, {.misere = misere, .max_moves = every_move});
  if (const std::string fault = difference(fast, searched); !fault.empty()) {
    throw Disagreement(fmt::format("the planner ({}) gives {}", fast.method.name, fault));
  }
  if (is_for_points(position)) return;
  for (const Unit& unit : units_for_strategies(position, misere)) {
    const Truth truth(unit.term, {.misere = misere, .pass = unit.pass}, reference, random);
    for (const Engine& engine : engines) truth.expect_of(engine, planner);
  }
}

}  // namespace bouton::soak

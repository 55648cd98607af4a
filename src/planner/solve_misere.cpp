// Misère play: outcomes do not add, so a sum is one ruleset's term, or tame, or searched whole.
#include <algorithm>

#include "planner/answer.h"
#include "planner/by_search.h"
#include "planner/tame.h"

namespace bouton {
namespace {

std::optional<TameSum> as_tame_sum(const Position& position, std::vector<Site>& sites,
                                   Planner& planner) {
  std::vector<Term> summands;
  for (Unit& unit : independent_units(position)) {
    if (unit.pass && is_over(Position{position[unit.component]})) continue;
    if (unit.pass) return std::nullopt;
    summands.push_back(std::move(unit.term));
    sites.push_back(unit.sites[0]);
  }
  return TameSum::of(std::move(summands), planner);
}

Proved<Outcome> outcome_of_unit(const Unit& unit, Planner& planner) {
  // Search never declines, so only an allowance can leave an outcome unknown.
  std::optional<Proved<Outcome>> outcome = planner.outcome(unit.term, {true, unit.pass});
  if (!outcome) throw OutOfSteps();
  return std::move(*outcome);
}

void solve_unit(const Unit& unit, Answer& answer) {
  Planner& planner = answer.planner;
  const Play play{true, unit.pass};
  answer.set_verdict(outcome_of_unit(unit, planner));
  if (answer.wins_by_moving()) {
    answer.add_found(
        unit.sites, [&](MoveList& moves) { return planner.winning_moves(unit.term, play, moves); });
    std::optional<Proved<Outcome>> passed;
    if (unit.pass)
      answer.optionally([&] { passed = planner.outcome(unit.term, {.misere = true}); });
    if (unit.pass && !passed) answer.solution.moves_complete = false;
    if (passed && passed->value == Outcome::P) answer.add_pass(unit.component);
  }
  if (answer.explains()) {
    answer.optionally([&] { planner.explain(unit.term, play, answer.solution.working); });
  }
}

}  // namespace

Proved<Outcome> misere_outcome(const Position& position, Planner& planner) {
  if (const std::optional<Unit> unit = as_one_unit(position))
    return outcome_of_unit(*unit, planner);
  std::vector<Site> sites;
  if (const std::optional<TameSum> sum = as_tame_sum(position, sites, planner))
    return sum->outcome();
  return searched_outcome(position, true, planner);
}

void solve_misere(Answer& answer) {
  if (const std::optional<Unit> unit = as_one_unit(answer.position)) {
    solve_unit(*unit, answer);
    return;
  }
  std::vector<Site> sites;
  const std::optional<TameSum> sum = as_tame_sum(answer.position, sites, answer.planner);
  if (!sum) {
    solve_by_search(answer);
    return;
  }
  answer.set_verdict(sum->outcome());
  if (answer.wins_by_moving()) {
    answer.add_found(sites,
                     [&](MoveList& moves) { return sum->winning_moves(moves, answer.planner); });
  }
  if (answer.explains()) sum->explain(answer.solution.working);
}

}  // namespace bouton

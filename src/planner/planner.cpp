// Answers about one term: each strategy is asked in turn.
#include "planner/planner.h"

#include <algorithm>

#include "planner/find_moves.h"
#include "planner/optional_work.h"
#include "planner/tame.h"
#include "planner/units.h"

namespace bouton {
namespace {

// Whether a term in plain play is a sum of several games, or of none.
bool is_sum(const Term& term) {
  const Traits& traits = term.rules->traits();
  if (!traits.additive) return false;
  return (traits.plain_heaps ? term.heaps.size() : term.rules->summands(term.heaps).size()) != 1;
}

Proved<Outcome> outcome_from(Proved<BigInt> value) {
  return {value.value.is_zero() ? Outcome::P : Outcome::N, std::move(value.method)};
}

std::optional<Proved<Outcome>> ask_outcome(Strategy& strategy, const Term& term, Play play,
                                           Context& context) {
  auto outcome = strategy.outcome(term, play, context);
  if (outcome || play.misere) return outcome;
  auto value = strategy.value(term, play.pass, context);
  return value ? std::optional(outcome_from(std::move(*value))) : std::nullopt;
}

// The first answer that a strategy gives. One that is too slow for the allowance is passed over.
template <typename Ask>
auto first_answer(const std::vector<std::unique_ptr<Strategy>>& strategies, Ask ask) {
  decltype(ask(*strategies[0])) answer;
  for (const auto& strategy : strategies) {
    try {
      answer = ask(*strategy);
    } catch (const OutOfSteps&) {
      continue;
    }
    if (answer) break;
  }
  return answer;
}

}  // namespace

Planner::Planner() {
  for (const auto make : {by_theorem, by_tameness, by_sequence, by_quotient, by_table, by_search}) {
    strategies_.push_back(make());
  }
}

Planner::~Planner() = default;

std::optional<Proved<BigInt>> Planner::value(const Term& term, bool pass) {
  if (term.heaps.empty() && term.rules->traits().additive) return Proved<BigInt>{0, combined({})};
  if (pass || !is_sum(term)) {
    return first_answer(strategies_, [&](Strategy& by) { return by.value(term, pass, *this); });
  }
  BigInt total;
  std::vector<Method> methods;
  for (Heaps& summand : term.rules->summands(term.heaps)) {
    auto part = value({term.rules, std::move(summand)}, false);
    if (!part) return std::nullopt;
    total ^= part->value;
    if (methods.empty() || methods.back().name != part->method.name) {
      methods.push_back(std::move(part->method));
    }
  }
  return Proved<BigInt>{total, combined(methods)};
}

std::optional<Proved<Outcome>> Planner::outcome(const Term& term, Play play) {
  if (term.heaps.empty() && term.rules->traits().additive) {
    return Proved<Outcome>{play.misere ? Outcome::N : Outcome::P, combined({})};
  }
  if (play.plain() && is_sum(term)) {
    auto total = value(term, false);
    return total ? std::optional(outcome_from(std::move(*total))) : std::nullopt;
  }
  return first_answer(strategies_,
                      [&](Strategy& by) { return ask_outcome(by, term, play, *this); });
}

Coverage Planner::moves_to_value(const Term& term, bool pass, const BigInt& target,
                                 MoveList& moves) {
  if (pass || !is_sum(term))
    return find_moves(term, {{.pass = pass}, target}, strategies_, moves, *this);
  const auto total = value(term, false);
  if (!total) return Coverage::none;
  Coverage coverage = Coverage::all;
  std::size_t index = 0;
  for (Heaps& heaps : term.rules->summands(term.heaps)) {
    const Term summand{term.rules, std::move(heaps)};
    const auto own = value(summand, false);
    if (!own) return Coverage::some;
    MoveList found(moves.room());
    if (moves_to_value(summand, false, own->value ^ total->value ^ target, found) !=
            Coverage::all ||
        found.cut_short()) {
      coverage = Coverage::some;
    }
    for (Option option : found.options()) {
      option.summand = index;
      moves.add(std::move(option));
    }
    if (found.cut_short()) break;
    ++index;
  }
  return coverage;
}

Coverage Planner::winning_moves(const Term& term, Play play, MoveList& moves) {
  if (!play.misere) return moves_to_value(term, play.pass, 0, moves);
  return find_moves(term, {play, 0}, strategies_, moves, *this);
}

void Planner::explain(const Term& term, Play play, Working& working) {
  if (term.heaps.empty() && term.rules->traits().additive) return;
  if (play.plain() && is_sum(term)) {
    for (Heaps& summand : term.rules->summands(term.heaps)) {
      explain({term.rules, std::move(summand)}, play, working);
    }
    return;
  }
  first_answer(strategies_, [&](Strategy& by) {
    const auto known = ask_outcome(by, term, play, *this);
    if (known) by.explain(term, play, working, *this);
    return known;
  });
}

}  // namespace bouton

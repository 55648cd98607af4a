// Whole positions: sends each to the theory that covers it.
#include <algorithm>
#include <set>

#include "bouton/error.h"
#include "core/charge.h"
#include "core/text.h"
#include "planner/answer.h"
#include "planner/by_search.h"
#include "planner/entailing.h"
#include "planner/explain.h"
#include "planner/footprint.h"
#include "planner/nim_verdict.h"

namespace bouton {
namespace {

// The position as given, as cut into independent games, and in the answer.
constexpr std::uint64_t working_copies = 3;

const Ruleset* find_trait(const Position& position, bool Traits::* trait) {
  for (const Component& component : position) {
    for (const Term& term : component.terms) {
      if (term.rules->traits().*trait) return term.rules.get();
    }
  }
  return nullptr;
}

bool is_one_term(const Position& position) {
  return position.size() == 1 && !position[0].pass && position[0].terms.size() == 1;
}

[[noreturn]] void refuse_scoring(const Ruleset& rules) {
  throw InputError(
      fmt::format("{} is played for points, so it has no Grundy value, no misère form "
                  "and no pass, and cannot be part of a sum",
                  rules.spelling()));
}

Solution solve_scoring(const Position& position, const SolveOptions& options, Planner& planner) {
  const Term& term = position[0].terms[0];
  const std::size_t limit = move_limit(position, options, 100, planner.budget());
  std::optional<Score> score = term.rules->score(term.heaps, limit + 1, planner);
  if (!score) throw LimitError(quote(to_string(term)) + " is too large for its score to be found");
  // A theorem names a best move for the loser, but cannot rule out others.
  const bool by_theorem = score->method.kind == MethodKind::theorem && score->outcome == Outcome::P;
  const bool over = is_over(term);
  const bool moves_missing = !over && (by_theorem || score->best_moves.empty());
  Solution solution{.position = position,
                    .outcome = score->outcome,
                    .over = over,
                    .moves_complete = score->best_moves.size() <= limit && !moves_missing,
                    .method = std::move(score->method),
                    .working = std::move(score->working),
                    .score = score->score};
  for (const Option& option : score->best_moves) {
    if (solution.best_moves.size() == limit) break;
    solution.best_moves.push_back(make_move(position, {}, option, !options.brief));
  }
  if (solution.outcome == Outcome::N) solution.winning_moves = solution.best_moves;
  return solution;
}

void drop_repeats(std::vector<std::string>& sentences) {
  std::set<std::string> seen;
  std::erase_if(sentences, [&](const std::string& each) { return !seen.insert(each).second; });
}

}  // namespace

void solve_by_search(Answer& answer) {
  const bool misere = answer.options.misere;
  Planner& planner = answer.planner;
  if (!misere) answer.solution.grundy = searched_value(answer.position, planner).value;
  answer.set_verdict(searched_outcome(answer.position, misere, planner));
  if (answer.explains()) explain_search(misere, answer.solution.working);
  if (!answer.wins_by_moving()) return;
  for (std::size_t index = 0; index < answer.position.size() && !answer.full(); ++index) {
    answer.add_by_listing(index, [&](const Position& to) {
      return searched_outcome(to, misere, planner).value == Outcome::P;
    });
  }
}

Solution Planner::solve(const Position& position, const SolveOptions& options) {
  if (!options.search_only && nim_heaps_of(position) != nullptr) {
    return solve_nim(position, options, budget_);
  }
  const Charge input(budget_, working_copies * Footprint(position).held);
  if (const Ruleset* rules = find_trait(position, &Traits::scoring)) {
    if (!is_one_term(position) || options.misere) refuse_scoring(*rules);
    return solve_scoring(position, options, *this);
  }
  if (find_trait(position, &Traits::entailing) != nullptr) {
    return solve_entailing(position, options, *this);
  }

  Answer answer(position, options, *this);
  if (options.search_only) {
    solve_by_search(answer);
  } else if (options.misere) {
    solve_misere(answer);
  } else {
    solve_normal(answer);
  }
  if (answer.solution.over && !options.brief)
    explain_finished(options.misere, answer.solution.working);
  drop_repeats(answer.solution.working.sentences);
  return std::move(answer.solution);
}

Proved<BigInt> Planner::value_of(const Position& position) {
  if (const Ruleset* rules = find_trait(position, &Traits::scoring)) refuse_scoring(*rules);
  if (find_trait(position, &Traits::entailing) == nullptr) return normal_value(position, *this);
  Solution solution = solve(position, {.brief = true, .max_moves = 0});
  if (!solution.grundy) throw InputError(quote(to_string(position)) + " has no nimber for a value");
  return {*solution.grundy, std::move(solution.method)};
}

Proved<Outcome> Planner::outcome_of(const Position& position, bool misere) {
  if (find_trait(position, &Traits::scoring) != nullptr ||
      find_trait(position, &Traits::entailing) != nullptr) {
    Solution solution = solve(position, {.misere = misere, .brief = true, .max_moves = 0});
    return {solution.outcome, std::move(solution.method)};
  }
  return misere ? misere_outcome(position, *this) : normal_outcome(position, *this);
}

}  // namespace bouton

// Bouton's theorem, straight on the heaps: the commonest question should pay for no machinery.
#include <algorithm>

#include "planner/answer.h"
#include "planner/explain.h"
#include "planner/nim_verdict.h"

namespace bouton {
namespace {

constexpr std::size_t usual_nim_moves = 1000;

}  // namespace

Solution solve_nim(const Position& position, const SolveOptions& options, Budget& budget) {
  const Term& term = position[0].terms[0];
  const Heaps& heaps = term.heaps;
  budget.step(heaps.size());
  const NimVerdict verdict(heaps, options.misere);

  Solution solution{.position = position,
                    .misere = options.misere,
                    .outcome = verdict.outcome(),
                    .over = is_over(term),
                    .method = NimVerdict::method()};
  if (!options.misere) solution.grundy = verdict.nim_sum();
  if (!options.brief) explain_nim(heaps, options.misere, solution.working);
  if (solution.outcome == Outcome::P) return solution;

  const std::size_t limit = move_limit(
      position, options, heaps.size() <= usual_nim_moves ? usual_nim_moves : 100, budget);
  solution.winning_moves.reserve(std::min(limit, heaps.size()));
  for (std::size_t index = 0; index < heaps.size(); ++index) {
    if (!verdict.wins_in(heaps[index])) continue;
    if (solution.winning_moves.size() == limit) {
      solution.moves_complete = false;
      break;
    }
    budget.step(heaps.size());
    const BigInt left = verdict.left_of(heaps[index]);
    if (options.brief) {
      solution.winning_moves.push_back({position});
      solution.winning_moves.back().to[0].terms[0].heaps[index] = left;
    } else {
      if (!left.fits()) budget.check();  // the words hold its digits, which are slow to find
      solution.winning_moves.push_back(
          make_move(position, {}, {{{term.rules, {left}}}, index}, true));
    }
  }
  return solution;
}

}  // namespace bouton

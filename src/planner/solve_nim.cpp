// Bouton's theorem, straight on the heaps: the commonest question should pay for no machinery.
#include <algorithm>

#include "maths/nimbers.h"
#include "planner/answer.h"
#include "planner/explain.h"

namespace bouton {
namespace {

constexpr std::size_t usual_nim_moves = 1000;

}  // namespace

Solution solve_nim(const Position& position, const SolveOptions& options, Budget& budget) {
  const Term& term = position[0].terms[0];
  const Heaps& heaps = term.heaps;
  budget.step(heaps.size());
  const BigInt total = nim_sum(heaps);
  const auto large =
      std::count_if(heaps.begin(), heaps.end(), [](const BigInt& h) { return h > 1; });
  // In misère play, the move that leaves only single objects aims for a Nim-sum of 1.
  const bool endgame = options.misere && large <= 1;
  const BigInt change = endgame ? total ^ 1 : total;

  Solution solution{.position = position,
                    .misere = options.misere,
                    .outcome = change.is_zero() ? Outcome::P : Outcome::N,
                    .over = is_over(term),
                    .method = {"Bouton (1901)"}};
  if (!options.misere) solution.grundy = total;
  if (!options.brief) explain_nim(heaps, options.misere, solution.working);
  if (change.is_zero()) return solution;

  const std::size_t limit = move_limit(
      position, options, heaps.size() <= usual_nim_moves ? usual_nim_moves : 100, budget);
  const std::uint64_t top = change.bit_length() - 1;
  solution.winning_moves.reserve(std::min(limit, heaps.size()));
  for (std::size_t index = 0; index < heaps.size(); ++index) {
    if (!heaps[index].bit(top)) continue;
    if (solution.winning_moves.size() == limit) {
      solution.moves_complete = false;
      break;
    }
    budget.step(heaps.size());
    const BigInt left = heaps[index] ^ change;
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

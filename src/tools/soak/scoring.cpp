// Games for points, in which players keep the objects that they take. The score is the lead of the
// player who does not make the last move.
#include <map>
#include <optional>
#include <string>

#include "core/text.h"
#include "planner/moves.h"
#include "planner/optional_work.h"
#include "rulesets/shared/few_heaps.h"
#include "tools/soak/checks.h"

namespace bouton::soak {
namespace {

// The minimax recurses once for each move of the longest game.
constexpr std::int64_t most_objects = 500;
constexpr std::uint64_t steps_per_question = 300'000;
constexpr std::size_t moves_checked = 6;

BigInt objects_in(const Position& position) { return total_of(position[0].terms[0].heaps); }

BigInt taken_by(const Move& move, const Position& from) {
  return objects_in(from) - objects_in(move.to);
}

// Turns a score into the lead of the player to move, and back.
BigInt for_mover(const BigInt& score, Outcome outcome) {
  return outcome == Outcome::P ? score : -score;
}

// Plain play over the ruleset's moves, remembering each position.
class Minimax {
 public:
  struct Result {
    Outcome outcome = Outcome::P;
    BigInt lead;  // of the player to move
  };

  explicit Minimax(Budget& budget) : budget_(budget) {}

  Result result(const Position& position) {
    const std::string key = canonical_key(position);
    if (const auto known = results_.find(key); known != results_.end()) return known->second;
    Outcome outcome = Outcome::P;
    std::optional<BigInt> best;
    for_each_move(position, false, budget_, [&](const Move& move) {
      const Result after = result_of(move, position);
      if (after.outcome == Outcome::N) outcome = Outcome::N;
      if (!best || after.lead > *best) best = after.lead;
      return true;
    });
    return results_[key] = {outcome, best.value_or(0)};
  }

  // For the player who makes the move.
  Result result_of(const Move& move, const Position& from) {
    const Result reply = result(move.to);
    return {lost_if(reply.outcome == Outcome::N), taken_by(move, from) - reply.lead};
  }

 private:
  Budget& budget_;
  std::map<std::string, Result> results_;
};

Solution answer(const Position& position, std::size_t moves, Planner& planner) {
  const Allowance allowance(planner.budget(), steps_per_question);
  Solution solution;
  if (!attempt(planner.budget(),
               [&] { solution = planner.solve(position, {.max_moves = moves}); })) {
    throw OutOfSteps();
  }
  return solution;
}

}  // namespace

bool is_for_points(const Position& position) {
  return position[0].terms[0].rules->traits().scoring;
}

Solution plain_score(const Position& position, Planner& reference) {
  if (objects_in(position) > most_objects) throw OutOfSteps();
  auto& minimax = reference.cache<Minimax>("minimax", reference.budget());
  const Minimax::Result best = minimax.result(position);
  Solution solution{
      .position = position, .outcome = best.outcome, .score = for_mover(best.lead, best.outcome)};
  for_each_move(position, false, reference.budget(), [&](const Move& move) {
    if (minimax.result_of(move, position).lead == best.lead) solution.best_moves.push_back(move);
    return true;
  });
  if (best.outcome == Outcome::N) solution.winning_moves = solution.best_moves;
  return solution;
}

void check_score_consistency(const Position& position, Planner& planner) {
  const Solution solution = answer(position, moves_checked, planner);
  for (const Move& move : solution.best_moves) {
    const Solution left = answer(move.to, 0, planner);
    const BigInt lead = taken_by(move, position) - for_mover(*left.score, left.outcome);
    if (lead == for_mover(*solution.score, solution.outcome)) continue;
    throw Disagreement(fmt::format("the move to {} is listed but does not keep the score ({})",
                                   to_string(move.to), solution.method.name));
  }
}

}  // namespace bouton::soak

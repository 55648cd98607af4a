#include "tools/play/match.h"

#include "bouton/error.h"
#include "planner/moves.h"
#include "tools/play/legal_moves.h"

namespace bouton::play {

Match::Match(Planner& planner, Position start, bool misere, int first)
    : planner_(planner), start_(std::move(start)), misere_(misere), first_(first) {}

const Position& Match::position_after(std::size_t count) const {
  return count == 0 ? start_ : steps_[count - 1].move.to;
}

int Match::to_move() const {
  if (steps_.empty()) return first_;
  const Step& last = steps_.back();
  return last.move.turn == Turn::again ? last.player : 1 - last.player;
}

std::optional<int> Match::winner() const {
  if (!is_over(position())) return std::nullopt;
  return misere_ ? to_move() : 1 - to_move();
}

void Match::play(Move move) { steps_.push_back({to_move(), std::move(move)}); }

void Match::play(std::string_view text) { play(read_move(text, position(), misere_, planner_)); }

std::optional<std::size_t> Match::last_step(std::optional<int> player) const {
  for (std::size_t step = steps_.size(); step-- > 0;) {
    if (!player || steps_[step].player == *player) return step;
  }
  return std::nullopt;
}

Outcome Match::outcome_after(std::size_t count) const {
  const SolveOptions options{
      .misere = misere_, .brief = true, .effort = Effort::quick, .max_moves = 1};
  return planner_.solve(position_after(count), options).outcome;
}

std::optional<Move> Match::winning_move_after(std::size_t count) const {
  // One move is enough, so spend no time on the value or the rest of the list unless none is found.
  for (const Effort effort : {Effort::quick, Effort::full}) {
    Solution solution = planner_.solve(position_after(count),
                                       {.misere = misere_, .effort = effort, .max_moves = 1});
    if (solution.outcome == Outcome::P || solution.over) return std::nullopt;
    if (!solution.best_moves.empty()) return std::move(solution.best_moves.front());
    if (!solution.winning_moves.empty()) return std::move(solution.winning_moves.front());
  }
  throw LimitError("the player to move wins, but finding the move is out of reach");
}

std::optional<Mistake> Match::decisive_mistake() const {
  // The loser never had a win after their last mistake, so it is their last step made with one.
  const int loser = 1 - winner().value();
  for (std::size_t step = steps_.size(); step-- > 0;) {
    if (steps_[step].player == loser && outcome_after(step) == Outcome::N) {
      return Mistake{step, winning_move_after(step).value()};
    }
  }
  return std::nullopt;
}

}  // namespace bouton::play

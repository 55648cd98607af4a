// A game in progress between players 0 and 1: its history, advice on it, and its review.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "planner/planner.h"

namespace bouton::play {

// One move of a match. A turn is several steps where a move makes its player move again.
struct Step {
  int player = 0;
  Move move;
};

// A step that turned a won position into a lost one, and a move that would have kept it won.
struct Mistake {
  std::size_t step = 0;
  Move better;
};

class Match {
 public:
  Match(Planner& planner, Position start, bool misere, int first);

  Planner& planner() const { return planner_; }
  bool misere() const { return misere_; }
  const std::vector<Step>& steps() const { return steps_; }
  // The position after this many steps.
  const Position& position_after(std::size_t count) const;
  const Position& position() const { return position_after(steps_.size()); }
  int to_move() const;
  // Empty until the game is over.
  std::optional<int> winner() const;

  void play(Move move);
  // A move as a player types it. Throws InputError, and changes nothing, if it is illegal.
  void play(std::string_view text);
  // Only before the first step.
  void let_start(int player) { first_ = player; }
  // The index of a player's latest step, or of anyone's; empty if there is none.
  std::optional<std::size_t> last_step(std::optional<int> player) const;
  void rewind(std::size_t count) { steps_.resize(count); }

  // A move that wins now; empty if the player to move is lost. Throws LimitError if out of reach.
  std::optional<Move> winning_move() const { return winning_move_after(steps_.size()); }
  bool mover_wins() const { return outcome_after(steps_.size()) == Outcome::N; }
  // Where a finished game was lost: the loser's last mistake. Empty if they never held a win.
  std::optional<Mistake> decisive_mistake() const;

 private:
  Outcome outcome_after(std::size_t count) const;
  std::optional<Move> winning_move_after(std::size_t count) const;

  Planner& planner_;
  Position start_;
  bool misere_;
  int first_;
  std::vector<Step> steps_;
};

}  // namespace bouton::play

// The two ways in which `play` shows a match: a dialogue in the terminal, or its state as JSON.
#pragma once

#include <cstddef>
#include <optional>

#include "api/command.h"
#include "tools/play/opponent.h"

namespace bouton::play {

// The user is player 0. Without an opponent, two people share the screen.
inline constexpr int user_side = 0;
inline constexpr int computer_side = 1;

struct Sitting {
  Match match;
  std::optional<Opponent> opponent;

  bool computer_to_move() const {
    return opponent && !match.winner() && match.to_move() == computer_side;
  }
  // How many steps remain after an undo, which also takes back the computer's replies.
  std::optional<std::size_t> undo_point() const {
    return match.last_step(opponent ? std::optional(user_side) : std::nullopt);
  }
};

// Plays until the game ends, the user quits or the input runs out.
void play_in_terminal(Sitting& sitting, const Call& call);

Json sitting_json(const Sitting& sitting, bool with_hint, std::size_t max_moves);

}  // namespace bouton::play

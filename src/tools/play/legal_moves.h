// What a player may do in a position, and how they say it.
//
// In a *take game* (Nim, or a subtraction set) a move is a heap and an amount, so heaps of any size
// can be played. In any other game it is chosen from a list, or named by the position it leaves.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/planner.h"

namespace bouton::play {

// The one term of a take game; null for any other position.
const Term* take_game(const Position& position);
// Whether the rules of a take game let this amount be taken from a heap that is large enough.
bool may_take(const Ruleset& rules, const BigInt& amount);
// `heap` counts from 0, and the move must be legal.
Move take(const Position& position, std::size_t heap, const BigInt& amount);

struct Menu {
  std::vector<Move> moves;
  bool complete = true;
};
// The first moves of a position, always in the same order.
Menu menu(const Position& position, std::size_t most, Budget& budget);

// Reads `2 3` or `take 3 from heap 2` in a take game, a number from the menu in any other, `pass`,
// or the position that the move leaves. Throws InputError, saying why, for an illegal move.
Move read_move(std::string_view text, const Position& position, bool misere, Planner& planner);
// A short text that read_move turns back into this move.
std::string spell(const Position& from, const Move& move);

}  // namespace bouton::play

#include "tools/play/opponent.h"

#include <algorithm>
#include <random>

#include "core/text.h"
#include "tools/play/legal_moves.h"

namespace bouton::play {
namespace {

// How many moves are weighed when there is no winning one to find.
constexpr std::size_t max_candidates = 64;

// Draws are taken as remainders, since the standard distributions differ between libraries.
using Dice = std::mt19937_64;

bool overlooks(Level level, Dice& dice) {
  const std::uint64_t in_six = level == Level::easy ? 5 : level == Level::medium ? 2 : 0;
  return dice() % 6 < in_six;
}

// Found without listing the moves, so that heaps may have any size.
std::vector<Move> small_takes(const Position& position, const Term& term) {
  const std::size_t largest =
      std::max_element(term.heaps.begin(), term.heaps.end()) - term.heaps.begin();
  std::vector<Move> moves;
  for (std::size_t amount = 1; amount <= max_candidates && amount <= term.heaps[largest];
       ++amount) {
    if (may_take(*term.rules, amount)) moves.push_back(take(position, largest, amount));
  }
  return moves;
}

std::vector<Move> candidates(const Match& match) {
  if (const Term* term = take_game(match.position())) {
    std::vector<Move> moves = small_takes(match.position(), *term);
    if (!moves.empty()) return moves;
  }
  return menu(match.position(), max_candidates, match.planner().budget()).moves;
}

// From a lost position, the move that leaves the most ways to go wrong.
Move hold_out(const Match& match) {
  const Term& first = match.position()[0].terms[0];
  if (first.rules->traits().scoring) {
    return match.planner().solve(match.position(), {.max_moves = 1}).best_moves.at(0);
  }
  std::vector<Move> moves = candidates(match);
  if (take_game(match.position()) != nullptr) return std::move(moves.at(0));
  std::vector<std::size_t> replies;
  for (const Move& move : moves) {
    replies.push_back(menu(move.to, max_candidates, match.planner().budget()).moves.size());
  }
  return std::move(moves.at(std::max_element(replies.begin(), replies.end()) - replies.begin()));
}

}  // namespace

Move Opponent::choose(const Match& match) const {
  Dice dice(seed + match.steps().size());
  if (overlooks(level, dice)) {
    std::vector<Move> moves = candidates(match);
    return std::move(moves.at(dice() % moves.size()));
  }
  std::optional<Move> winning = match.winning_move();
  return winning ? std::move(*winning) : hold_out(match);
}

std::vector<Preset> presets(std::uint64_t seed) {
  Dice dice(seed);
  Heaps dealt(3 + dice() % 3);
  for (BigInt& heap : dealt) heap = 1 + dice() % 9;
  std::sort(dealt.begin(), dealt.end());
  return {
      {"marienbad", "Marienbad 1-3-5-7", "nim 1 3 5 7", true},
      {"3-4-5", "3-4-5", "nim 3 4 5"},
      {"3-5-7", "3-5-7", "nim 3 5 7"},
      {"nim-21", "Nim-21", "subtraction:1-3 21", true},
      {"random", "Random", "nim " + join(dealt, " ")},
  };
}

}  // namespace bouton::play

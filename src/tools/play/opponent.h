// The computer's side of a match, and the openings it offers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/play/match.h"

namespace bouton::play {

// How often the opponent overlooks a winning move: never, a third of the time, or mostly.
enum class Level : std::uint8_t { perfect, medium, easy };

struct Opponent {
  Level level = Level::perfect;
  std::uint64_t seed = 0;

  // Its next step in an unfinished match: always the same for the same seed and history.
  Move choose(const Match& match) const;
};

struct Preset {
  std::string name;
  std::string title;
  std::string position;
  bool misere = false;
};

// The seed deals the heaps of `random`.
std::vector<Preset> presets(std::uint64_t seed);

}  // namespace bouton::play

// One engine for toothpicks and cells. A piece is a lattice point with arms of length 1, and at
// each stage every point that exactly one arm touches gets a new piece. A cell is a piece with an
// arm to each neighbour, so "exactly one neighbour is on" is the same rule.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "bouton/bigint.h"
#include "bouton/budget.h"

namespace bouton::growth {

constexpr std::int64_t max_simulated_stage = 16384;

struct Site {
  std::int32_t x = 0;
  std::int32_t y = 0;
  bool operator==(const Site&) const = default;
};

enum Direction : std::uint8_t { E, NE, N, NW, W, SW, S, SE };
constexpr std::array<Site, 8> unit_steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

using Arms = std::uint8_t;  // one bit for each Direction
template <typename... Directions>
constexpr Arms arms(Directions... directions) {
  return static_cast<Arms>(((1U << (directions % 8)) | ...));
}

struct Placed {
  Site at;
  Arms arms = 0;
};

std::vector<Site> tips_of(const Placed& piece);

struct Automaton {
  Arms seed = 0;  // the piece at the origin
  // The piece that grows on a free tip, given the way that its arm points; 0 for none.
  Arms (*sprout)(Site tip, Direction direction) = nullptr;
  bool seed_counts = true;  // otherwise it is there at stage 0
};

// Receives the new pieces of stage 1, 2 and so on.
using StageVisitor = std::function<void(std::int64_t stage, std::span<const Placed> pieces)>;

// Throws LimitError, naming the last stage within reach, if this one is not.
std::int64_t expect_simulable(const BigInt& stage, const Budget& budget);
void simulate(const Automaton& automaton, std::int64_t stages, Budget& budget,
              const StageVisitor& visit);

}  // namespace bouton::growth

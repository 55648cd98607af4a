// Any position as a game of Geography with the same nimber, built without solving the position.
//
// The plan is Burke, Ferland and Teng's: for each candidate value i, a *test* vertex that is lost
// exactly when the position is worth i, and a selector that turns the tests back into a nimber.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bouton/budget.h"
#include "bouton/position.h"
#include "rulesets/shared/graph_text.h"

namespace bouton {

enum class Construction : std::uint8_t {
  graph,      // no tests: one vertex for each position of the game
  tests,      // any position: a vertex for each of its followers beside each Nim heap
  sum,        // those vertices for each summand alone, so that sizes add instead of multiplying
  geography,  // a sum of Geography positions, cycles allowed, in polynomial size
};

constexpr std::size_t most_encoded_arcs = 1'000'000;

// The token starts on vertex 1.
struct Encoding {
  std::int64_t vertices = 0;
  std::vector<Edge> arcs;
};

// The most special construction that applies.
Construction usual_construction(const Position& position);
// Throws InputError if the position has no nimber or does not suit the construction, and
// LimitError beyond most_encoded_arcs.
Encoding encode(const Position& position, Construction construction, Budget& budget);

std::string to_notation(const Encoding& encoding);
std::string to_dot(const Encoding& encoding);

}  // namespace bouton

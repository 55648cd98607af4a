// The checks that a soak makes on one position. Each throws Disagreement at the first fault, and
// OutOfSteps if the position is too large to be checked.
#pragma once

#include <stdexcept>
#include <string>

#include "planner/planner.h"
#include "tools/soak/samples.h"

namespace bouton::soak {

struct Disagreement : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// How an answer differs from that of search; empty if it does not.
std::string difference(const Solution& fast, const Solution& searched);

bool is_for_points(const Position& position);
// The outcome, score and best moves of one game for points, by minimax over its moves.
Solution plain_score(const Position& position, Planner& reference);
// Beyond the reach of minimax, checks that each best move keeps the score.
void check_score_consistency(const Position& position, Planner& planner);

// Compares the planner, then each strategy on its own, with the search of `reference`.
void check_against_search(const Position& position, bool misere, Planner& planner,
                          Planner& reference, Random& random);

// Beyond the reach of search, checks that the answers about a position and its options agree.
void check_consistency(const Position& position, bool misere, Planner& planner, Random& random);

}  // namespace bouton::soak

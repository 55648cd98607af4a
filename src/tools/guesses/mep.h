// Multi Expression Programming, after M. Oltean, "Evolving Winning Strategies for Nim-like Games"
// (arXiv:2109.13109). It evolves an expression that is 0 exactly at the P-positions, judged only by
// the laws that these obey: no move joins two of them, and every other position has a move to one.
#pragma once

#include <optional>
#include <vector>

#include "tools/guesses/examples.h"

namespace bouton {

constexpr std::size_t max_mep_positions = 20'000;

struct MoveGraph {
  struct Node {
    State point;
    std::vector<std::uint32_t> options;
    // It has a move to a P-position outside the graph, or in misère play no move at all.
    bool wins_anyway = false;
  };
  std::vector<Node> nodes;
};

// The examples and the moves between them; one node stands for all that differ only by symmetry.
MoveGraph move_graph(const Examples& examples, const Family& family, Planner& planner);

// How often the claims "P where the value is 0" break the laws. 0 means that they are right.
std::uint64_t violations(const MoveGraph& graph, std::span<const std::int32_t> values);

struct MepSettings {
  std::size_t population = 100;
  std::size_t generations = 100;
  std::size_t genes = 15;
  bool last_gene = false;  // as in the paper; otherwise a chromosome is worth its best gene
};

// One run. If it succeeds, the ways to write its condition for P, the plainest first. Evolution
// wraps at 32 bits and divides by 0, so each must still be checked.
std::optional<std::vector<language::Expr>> evolve(const MoveGraph& graph,
                                                  const MepSettings& settings,
                                                  std::mt19937_64& random, Budget& budget);

}  // namespace bouton

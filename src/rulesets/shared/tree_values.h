// The values of Tree Nim on a tree with few leaves. Only leaves shrink, so each subtree has a box
// of positions with one side for each leaf, and the faces of the box belong to smaller subtrees.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton {

// For each vertex. Any vertices after these are isolated.
using Neighbours = std::vector<std::vector<std::size_t>>;

template <typename Stacks>
std::size_t live_degree(const Neighbours& neighbours, const Stacks& stacks, std::size_t vertex) {
  if (vertex >= neighbours.size()) return 0;
  return static_cast<std::size_t>(
      std::count_if(neighbours[vertex].begin(), neighbours[vertex].end(),
                    [&](std::size_t other) { return stacks[other] != 0; }));
}

// The normal or the misère Grundy value, where the non-empty stacks are connected. Empty if the
// boxes would be too many or too large. `rules` names the cache.
std::optional<Proved<BigInt>> tabulated_tree_value(const Ruleset& rules,
                                                   const Neighbours& neighbours,
                                                   const Heaps& stacks, bool misere,
                                                   Context& context);

}  // namespace bouton

// Graph algorithms, on vertices numbered from 0. Boost.Graph stays inside the source file.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "bouton/budget.h"

namespace bouton {

using Arc = std::pair<std::uint32_t, std::uint32_t>;

// A label for each vertex, equal for those that can reach each other. The arcs from vertex v end
// at heads[first_head[v]] to heads[first_head[v + 1] - 1].
std::vector<std::uint32_t> strong_components(std::span<const std::uint32_t> first_head,
                                             std::span<const std::uint32_t> heads);

// Boost's matching recurses along each augmenting path, and a browser's stack is short.
constexpr std::uint32_t most_matched_vertices = sizeof(void*) == 4 ? 6'000 : 50'000;

struct Matching {
  std::uint32_t size = 0;
  std::vector<bool> avoidable;  // for each vertex, whether some maximum matching misses it
};

// By Edmonds' blossom algorithm.
Matching maximum_matching(std::uint32_t order, std::span<const Arc> edges, Budget& budget);

}  // namespace bouton

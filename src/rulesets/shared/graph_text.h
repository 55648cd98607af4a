// Graphs as people give them: `1-2,2-3`, a graph6 string, or `@FILE` for a file of either kind.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton {

constexpr std::int64_t largest_vertex = 1'000'000'000;
constexpr std::size_t most_edges = 4'000'000;

struct Edge {
  std::int64_t from;
  std::int64_t to;
  auto operator<=>(const Edge&) const = default;
};

// `1-2,2-3`, as typed, with vertices from `least` on.
std::vector<Edge> read_edge_list(Text text, std::int64_t least);
std::string print_edges(std::span<const Edge> edges);

// The graph in a ruleset's parameters, with vertices from 1; no parameter is no edge. Vertex 0 of
// a graph6 string becomes 1. If `directed`, each of its edges becomes two arcs.
std::vector<Edge> read_graph(std::span<const Text> parameters, bool directed);
// "name:1-2,2-3", or the bare name.
std::string spell_graph(const std::string& name, std::span<const Edge> edges);

}  // namespace bouton

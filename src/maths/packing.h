// The height of a position on a hypergraph: how many edges can be played, with repeats, if each
// takes one token from each of its heaps. It is the length of the longest play.
#pragma once

#include "bouton/budget.h"
#include "maths/level_sets.h"

namespace bouton {

// The most minimal edges for which the integer program is set up.
inline constexpr std::size_t max_packing_edges = 256;

// For any edges, by an exact integer program whose cost hardly depends on the heaps' size.
Gauge packing_height(SetFamily edges, Budget& budget);
// In closed form, when the minimal edges are all the sets of k heaps.
BigInt uniform_height(Heaps heaps, std::size_t k);
Gauge uniform_height(std::size_t k, Budget& budget);

}  // namespace bouton

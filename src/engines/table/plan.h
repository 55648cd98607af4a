// Turns cones into a short program of shifted unions over sets of cells.
//
// A cell is N when, for some cone, it lies in the *shadow* that the P-positions cast along the
// cone's generators, moved by its offset. A shadow along one more generator g obeys
// S(p) = source(p) or S(p - g), so it is brought up to date once for each value of g's leading
// axis, by one pass over all the cells below. Cones that begin with the same generators share
// shadows, and so do cones that end with the same one.
//
// Passes that would be longer than a piece (layout.h) are all made a piece at a time instead, as if
// they belonged to the axis before the cut, so that they share one trip through the cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engines/table/cone_game.h"
#include "engines/table/layout.h"

namespace bouton {

// A shadow, moved by a vector.
struct Feed {
  std::size_t shadow = 0;
  State vector;
};

struct Shadow {
  std::size_t axis = 0;       // it is computed once for each value of this outer axis
  std::vector<Feed> feeds;    // as the union of these
  std::vector<Cone> stencil;  // or else by the block sieve: these, added to each P-position

  // It holds the cells below the last `ring` values (a power of 2) of axis `kept`, the outermost
  // on which it is read. If it is `lasting`, a later slab reads it.
  std::size_t kept = 0;
  std::uint64_t ring = 1;
  bool lasting = false;
};

struct Plan {
  Plan(const std::vector<Cone>& cones, const Layout& layout);

  // First the P-positions, then the other shadows of the block sieve, then the rest. Each comes
  // after those that it reads.
  std::vector<Shadow> shadows;
  std::size_t sieved = 0;  // how many the block sieve makes
  std::size_t result = 0;  // the one that holds the P-positions of a whole slab
  // For each outer axis, the cells that have a winning move leading on that axis.
  std::vector<std::vector<Feed>> blockers;
  std::vector<Cone> block_moves;
  bool dense = false;  // with few moves to block them, P-positions are too many to stamp
  // No lasting shadow is read further back along the second axis than this.
  std::int64_t trail = 0;
};

}  // namespace bouton

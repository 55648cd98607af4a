// A game whose moves subtract the vectors of some cones, on a box with one corner at the origin.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "bouton/ruleset.h"
#include "engines/table/cost.h"

namespace bouton {

// No table is attempted for more heaps or more positions than these.
constexpr std::size_t max_cone_heaps = 48;
constexpr double max_cone_cells = 1e16;

// The position of a vector's first non-zero entry, its *leading axis*.
std::size_t leading_axis(View vector);

// Steps `cell` to its successor in row-major order, leaving the axes before `from` alone.
// Returns false, with the other axes back at 0, after the last cell.
bool next_cell(std::span<std::int64_t> cell, View sides, std::size_t from = 0);
// How far apart neighbours along each axis are in row-major order.
State row_major_strides(View sides);
inline std::int64_t dot(View a, View b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), std::int64_t{0});
}
// The number of cells, roughly and without overflow.
double volume(View sides);

inline Method cone_method() { return {"table of every smaller position", MethodKind::table}; }

struct ConeGame {
  // Heap heaps[i] becomes axis i, and runs from 0 to extents[heaps[i]] - 1. The engines need two
  // axes, so a game on one heap gets an axis of one cell in front of it.
  ConeGame(const std::vector<Cone>& moves, View extents, std::vector<std::size_t> heaps, Play play);

  // The cell of a position, and back.
  State cell_of(View heaps) const;
  State heaps_of(View cell) const;
  double cells() const { return volume(sides); }
  // No Grundy value in the box is larger.
  std::int64_t value_bound() const;

  // Visits the options of `cell` whose first coordinate is `slab`. An option may come twice.
  void for_each_option(View cell, std::int64_t slab, Budget& budget,
                       const std::function<void(View)>& visit) const;

  std::vector<std::size_t> order;
  State sides;
  // Only moves that fit the box. No generator leads further out than its cone's offset, and the
  // generators are sorted, which puts the innermost first.
  std::vector<Cone> cones;
  Play play;
};

}  // namespace bouton

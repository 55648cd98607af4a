// The inner loop of lines.h, compiled for each instruction set. A *plane* is the last two axes:
// x counts its rows and y its columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engines/table/layout.h"

namespace bouton {

// The search for a missing value looks at this many words at once.
constexpr std::size_t scan_words = 4 * vector_words;

// The cells of a plane from which a vector can be subtracted.
struct Quadrant {
  std::int64_t x = 0;
  std::int64_t y = 0;
  bool holds(std::int64_t row, std::int64_t column) const { return row >= x && column >= y; }
};

// One move, as seen from a plane.
struct PlaneMove {
  Quadrant from;
  std::int64_t distance = 0;  // in cells
};

// The lines of one cone. Each uses a slot, which passes to another line once it leaves the box.
struct PlaneLines {
  std::uint64_t slot_at(std::int64_t x, std::int64_t y) const {
    return (origin + x * per_row + y * per_column) % slots;
  }

  PlaneMove offset;
  Quadrant continued;  // where a cell is not the first of its line
  Word* sets = nullptr;
  std::uint32_t* full_words = nullptr;  // how many of a set's first words are all ones
  std::uint64_t slots = 1;
  std::uint64_t origin = 0;
  std::uint64_t per_row = 0;
  std::uint64_t per_column = 0;
};

struct Plane {
  void* values = nullptr;  // its first cell
  unsigned width = 0;      // 2 or 4 bytes
  std::int64_t columns = 0;
  std::size_t set_words = 0;
  std::vector<PlaneLines> lines;
  std::vector<PlaneMove> single_moves;
  // Under a pass: the values without it, and where there is a move, so that it may be used.
  const void* without_pass = nullptr;
  std::vector<Quadrant> movable;
};

// Rows and columns, each from `first` up to but not including `end`.
struct Tile {
  std::int64_t first_x, end_x, first_y, end_y;
};

void solve_tile(const Plane& plane, const Tile& tile);

}  // namespace bouton

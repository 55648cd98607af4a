// The free cells of a Cram board as the bits of a word. Cell (row, column) is bit
// row * stride + column. A clear bit parts the rows, so a shift by 1 or by the stride reaches a
// neighbour:
//
//     . . x      bits  0  1  -  (3 is the gap)
//     . . .            4  5  6
#pragma once

#include <cstdint>

namespace bouton::cram {

using Cells = std::uint64_t;

// Cells with their stride, in one word below 2^62.
class Region {
 public:
  static bool fits(std::int64_t height, std::int64_t width) {
    return height <= cell_bits && width <= cell_bits && height * (width + 1) - 1 <= cell_bits;
  }

  Region() = default;
  Region(Cells cells, int stride) : word_(cells << stride_bits | static_cast<Cells>(stride)) {}
  explicit Region(std::int64_t word) : word_(static_cast<std::uint64_t>(word)) {}

  std::int64_t word() const { return static_cast<std::int64_t>(word_); }
  Cells cells() const { return word_ >> stride_bits; }
  int stride() const { return static_cast<int>(word_ % (1U << stride_bits)); }

 private:
  static constexpr int stride_bits = 6;
  static constexpr int cell_bits = 62 - stride_bits;

  std::uint64_t word_ = 0;
};

// The same one of a connected region's eight images, wherever it lies and whatever its stride.
Region canonical(Region region);
// How hard a region is to search.
int weight(Region region);

inline Cells lowest(Cells cells) { return cells & (~cells + 1); }

inline Cells neighbours(Cells cells, int stride) {
  return cells << 1 | cells >> 1 | cells << stride | cells >> stride;
}

// The cells with at least so many neighbours.
struct Crowding {
  Crowding(Cells cells, int stride) {
    const Cells both_across = cells & cells << 1 & cells >> 1;
    const Cells both_down = cells & cells << stride & cells >> stride;
    const Cells across = cells & (cells << 1 | cells >> 1);
    const Cells down = cells & (cells << stride | cells >> stride);
    one = across | down;
    two = both_across | both_down | (across & down);
    three = (both_across & down) | (both_down & across);
    four = both_across & both_down;
  }

  Cells one;
  Cells two;
  Cells three;
  Cells four;
};

// Drops the cells that make no difference: those with no neighbour, and all but one of the dead
// ends beside one cell, since only one of them can ever be covered.
inline Cells live_cells(Cells cells, int stride) {
  const Crowding with(cells, stride);
  const Cells ends = with.one & ~with.two;
  Cells served = ends << 1 & cells;
  Cells twins = (ends >> 1 & served) << 1;
  served |= ends >> 1 & cells;
  twins |= (ends << stride & served) >> stride;
  served |= ends << stride & cells;
  twins |= (ends >> stride & served) << stride;
  return with.one & ~twins;
}

// Takes one connected region out of `cells`.
inline Region take_region(Cells& cells, int stride) {
  Cells reached = lowest(cells);
  for (Cells before = 0; reached != before && reached != cells;) {
    before = reached;
#pragma GCC unroll 3
    for (int round = 0; round < 3; ++round) {
      reached |= cells & ~(cells + reached);  // a carry runs along a row in one step
      reached |= (reached >> 1 | reached << stride | reached >> stride) & cells;
    }
  }
  cells ^= reached;
  return {reached, stride};
}

// Visits the live cells that each domino leaves, and returns false if `visit` does. Dominoes on
// junctions come first: they break a region up, so what they leave is most often known already.
template <typename Visit>
bool for_each_move(Region region, Visit visit) {
  const Cells cells = region.cells();
  const int stride = region.stride();
  const Cells junctions = Crowding(cells, stride).three;
  for (int pass = 0; pass < 4; ++pass) {
    const int reach = pass % 2 == 0 ? 1 : stride;
    const Cells on_junction = junctions | junctions >> reach;
    Cells starts = cells & cells >> reach & (pass < 2 ? on_junction : ~on_junction);
    for (; starts != 0; starts &= starts - 1) {
      const Cells domino = lowest(starts) | lowest(starts) << reach;
      if (!visit(live_cells(cells ^ domino, stride))) return false;
    }
  }
  return true;
}

}  // namespace bouton::cram

#include "rulesets/shared/cram_region.h"

#include <algorithm>
#include <array>
#include <bit>

namespace bouton {
namespace {

using Cells = std::uint64_t;

constexpr std::size_t most_regions = 6;  // a domino has six neighbours

Cells lowest(Cells cells) { return cells & (~cells + 1); }

Cells neighbours(Cells cells, int stride) {
  return cells << 1 | cells >> 1 | cells << stride | cells >> stride;
}

Cells region_of(Cells seed, Cells cells, int stride) {
  for (Cells before = 0; seed != before && seed != cells;) {
    before = seed;
    for (int round = 0; round < 3; ++round) {
      seed |= cells & ~(cells + seed);  // a carry runs along a row in one step
      seed |= neighbours(seed, stride) & cells;
    }
  }
  return seed;
}

// The cells with at least so many neighbours.
struct Crowding {
  Cells two;
  Cells three;
  Cells four;
};

Crowding crowding(Cells cells, int stride) {
  const Cells both_across = cells & cells << 1 & cells >> 1;
  const Cells both_down = cells & cells << stride & cells >> stride;
  const Cells across = cells & (cells << 1 | cells >> 1);
  const Cells down = cells & (cells << stride | cells >> stride);
  return {both_across | both_down | (across & down), (both_across & down) | (both_down & across),
          both_across & both_down};
}

// Of several dead ends beside one cell only one can ever be covered, so the others are dropped.
Cells without_twins(Cells cells, int stride) {
  const Cells ends = cells & ~crowding(cells, stride).two;
  Cells served = ends << 1 & cells;
  Cells twins = (ends >> 1 & served) << 1;
  served |= ends >> 1 & cells;
  twins |= (ends << stride & served) >> stride;
  served |= ends << stride & cells;
  twins |= (ends >> stride & served) << stride;
  return cells & ~twins;
}

Cells half_turn(Cells cells, int length) {
  cells = __builtin_bswap64(cells);
  cells = (cells & 0xF0F0F0F0F0F0F0F0) >> 4 | (cells & 0x0F0F0F0F0F0F0F0F) << 4;
  cells = (cells & 0xCCCCCCCCCCCCCCCC) >> 2 | (cells & 0x3333333333333333) << 2;
  cells = (cells & 0xAAAAAAAAAAAAAAAA) >> 1 | (cells & 0x5555555555555555) << 1;
  return cells >> (64 - length);
}

// A region, and the box that it touches on all four sides.
struct Box {
  Cells cells;  // the box's corner is bit 0
  int stride;
  int height;
  int width;

  Cells row(int index) const { return cells >> (index * stride) & ((Cells{1} << width) - 1); }
};

Box crop(Cells cells, int stride) {
  const Cells row = (Cells{1} << stride) - 1;
  while ((cells & row) == 0) cells >>= stride;
  Cells columns = 0;
  int height = 0;
  for (Cells rest = cells; rest != 0; rest >>= stride, ++height) columns |= rest & row;
  const int margin = std::countr_zero(columns);
  return {cells >> margin, stride, height, static_cast<int>(std::bit_width(columns)) - margin};
}

Box transpose(const Box& box) {
  Box turned{0, box.height + 1, box.width, box.height};
  for (int row = 0; row < box.height; ++row) {
    for (Cells line = box.row(row); line != 0; line &= line - 1) {
      turned.cells |= Cells{1} << (std::countr_zero(line) * turned.stride + row);
    }
  }
  return turned;
}

// The least of the four images that keep the shape of the box, with rows of width + 1 bits.
Cells least_image(const Box& box) {
  const int stride = box.width + 1;
  Cells upright = 0;
  Cells flipped = 0;
  for (int row = 0; row < box.height; ++row) {
    const Cells line = box.row(row);
    upright |= line << (row * stride);
    flipped = flipped << stride | line;
  }
  const int length = box.height * stride - 1;
  return std::min({upright, flipped, half_turn(upright, length), half_turn(flipped, length)});
}

// Regions of up to 7 by 7 cells have a row in each byte, where symmetries need no loop.
constexpr int byte_stride = 8;

Cells transpose_bytes(Cells cells) {
  const auto exchange = [&cells](Cells mask, int distance) {
    const Cells differing = (cells ^ cells >> distance) & mask;
    cells ^= differing | differing << distance;
  };
  exchange(0x00AA00AA00AA00AA, 7);
  exchange(0x0000CCCC0000CCCC, 14);
  exchange(0x00000000F0F0F0F0, 28);
  return cells;
}

// Moves a region to the first row and column; `turned` is its transpose.
Cells to_corner(Cells cells, Cells turned) {
  return cells >> ((std::countr_zero(cells) & ~7) + std::countr_zero(turned) / 8);
}

Cells least_image_in_bytes(Cells cells) {
  const Cells turned = transpose_bytes(cells);
  const Cells flipped = __builtin_bswap64(cells);
  const Cells turned_flipped = __builtin_bswap64(turned);
  const auto least = [](Cells a, Cells b) { return std::min(to_corner(a, b), to_corner(b, a)); };
  return std::min({least(cells, turned), least(flipped, half_turn(turned_flipped, 64)),
                   least(half_turn(flipped, 64), turned_flipped),
                   least(half_turn(cells, 64), half_turn(turned, 64))});
}

Cells in_bytes(const Box& box) {
  Cells cells = 0;
  for (int row = 0; row < box.height; ++row) cells |= box.row(row) << (row * byte_stride);
  return cells;
}

// Hands over what a move leaves. It is built once for all the moves, as clearing it takes long.
class Regions {
 public:
  explicit Regions(std::int64_t width) : stride_(static_cast<int>(width) + 1) {
    for (std::size_t index = 0; index < most_regions; ++index) {
      states_[index][0] = width;
      pieces_[index].state = states_[index];
    }
  }

  bool leave(Cells cells, Sink& sink) {
    std::size_t count = 0;
    cells = without_twins(cells & neighbours(cells, stride_), stride_);
    for (; cells != 0; ++count) {
      const Cells region = region_of(lowest(cells), cells, stride_);
      cells ^= region;
      states_[count][1] = static_cast<std::int64_t>(region);
    }
    return sink.option({pieces_.data(), count}, Turn::ends);
  }

 private:
  int stride_;
  std::array<std::array<std::int64_t, 2>, most_regions> states_{};
  std::array<Piece, most_regions> pieces_;
};

}  // namespace

void CramRegion::moves(View state, Sink& sink) const {
  const auto cells = static_cast<Cells>(state[1]);
  Regions regions(state[0]);
  for (const std::int64_t reach : {std::int64_t{1}, state[0] + 1}) {
    for (Cells starts = cells & cells >> reach; starts != 0; starts &= starts - 1) {
      const Cells domino = lowest(starts) | lowest(starts) << reach;
      if (!regions.leave(cells ^ domino, sink)) return;
    }
  }
}

void CramRegion::canonicalize(State& state) const {
  auto cells = static_cast<Cells>(state[1]);
  if (state[0] + 1 != byte_stride) {
    const Box box = crop(cells, static_cast<int>(state[0]) + 1);
    // No square this large fits a word, so the longer side settles the orientation.
    if (std::max(box.height, box.width) >= byte_stride) {
      state[0] = std::max(box.height, box.width);
      state[1] =
          static_cast<std::int64_t>(least_image(box.height > box.width ? transpose(box) : box));
      return;
    }
    cells = in_bytes(box);
  }
  state[0] = byte_stride - 1;
  state[1] = static_cast<std::int64_t>(least_image_in_bytes(cells));
}

// Junctions make a region hard, and solid blocks less so than their junctions suggest. The factors
// were fitted on boards up to 5x7, whose search they make a quarter of that by the number of moves.
std::int64_t CramRegion::weight(View state) const {
  const auto cells = static_cast<Cells>(state[1]);
  const int stride = static_cast<int>(state[0]) + 1;
  const Crowding with = crowding(cells, stride);
  const Cells pairs = cells & cells >> 1;
  return 3 * (std::popcount(with.two) + std::popcount(with.three)) +
         7 * (std::popcount(with.four) - std::popcount(pairs & pairs >> stride));
}

}  // namespace bouton

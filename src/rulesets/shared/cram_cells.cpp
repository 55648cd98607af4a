#include "rulesets/shared/cram_cells.h"

#include <algorithm>
#include <bit>

namespace bouton::cram {
namespace {

// In canonical form a region of up to 7 by 7 cells has a row in each byte, where symmetries need
// no loop.
constexpr int byte_stride = 8;

Cells flip_bytes(Cells cells) { return __builtin_bswap64(cells); }

Cells mirror_bytes(Cells cells) {
  cells = (cells & 0xF0F0F0F0F0F0F0F0) >> 4 | (cells & 0x0F0F0F0F0F0F0F0F) << 4;
  cells = (cells & 0xCCCCCCCCCCCCCCCC) >> 2 | (cells & 0x3333333333333333) << 2;
  return (cells & 0xAAAAAAAAAAAAAAAA) >> 1 | (cells & 0x5555555555555555) << 1;
}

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

// The least of four images, each moved to the corner. The numbers are the free rows and columns.
inline Cells least_upright(Cells cells, int top, int bottom, int left, int right) {
  const Cells mirrored = mirror_bytes(cells);
  const auto least = [&](Cells image, int margin) {
    return std::min(image >> (8 * top + margin), flip_bytes(image) >> (8 * bottom + margin));
  };
  return std::min(least(cells, left), least(mirrored, right));
}

Region least_image_in_bytes(Cells cells) {
  const Cells turned = transpose_bytes(cells);
  const auto free_rows = [](Cells rows) { return __builtin_ctzll(rows) / 8; };
  const int top = free_rows(cells);
  const int bottom = free_rows(flip_bytes(cells));
  const int left = free_rows(turned);
  const int right = free_rows(flip_bytes(turned));
  return {std::min(least_upright(cells, top, bottom, left, right),
                   least_upright(turned, left, right, top, bottom)),
          byte_stride};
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

Cells in_bytes(const Box& box) {
  Cells cells = 0;
  for (int row = 0; row < box.height; ++row) cells |= box.row(row) << (row * byte_stride);
  return cells;
}

// The least of the four images that keep the shape of the box, with rows of width + 1 bits.
Region least_image(const Box& box) {
  const int stride = box.width + 1;
  Cells upright = 0;
  Cells flipped = 0;
  for (int row = 0; row < box.height; ++row) {
    const Cells line = box.row(row);
    upright |= line << (row * stride);
    flipped = flipped << stride | line;
  }
  const auto half_turn = [&](Cells cells) {
    return flip_bytes(mirror_bytes(cells)) >> (65 - box.height * stride);
  };
  return {std::min(std::min(upright, flipped), std::min(half_turn(upright), half_turn(flipped))),
          stride};
}

}  // namespace

Region canonical(Region region) {
  if (region.stride() == byte_stride) return least_image_in_bytes(region.cells());
  const Box box = crop(region.cells(), region.stride());
  if (std::max(box.height, box.width) < byte_stride) return least_image_in_bytes(in_bytes(box));
  // No square this large fits a word, so the longer side settles the orientation.
  return least_image(box.height > box.width ? transpose(box) : box);
}

// Junctions make a region hard, and solid blocks less so than their junctions suggest. The factors
// were fitted on boards up to 5x7, whose search they make a quarter of that by the number of moves.
int weight(Region region) {
  const Crowding with(region.cells(), region.stride());
  const Cells pairs = region.cells() & region.cells() >> 1;
  return 3 * (std::popcount(with.two) + std::popcount(with.three)) +
         7 * (std::popcount(with.four) - std::popcount(pairs & pairs >> region.stride()));
}

}  // namespace bouton::cram

#include "engines/table/layout.h"

#include <algorithm>
#include <functional>

#include "engines/table/zeros.h"

namespace bouton {
namespace {

// A larger block means fewer calls but longer stencils, and a block has one copy of each stencil
// for every cell below its first axis. These keep the copies within the second-level cache.
constexpr std::uint64_t max_block_bits = 5000;
constexpr std::uint64_t max_stencil_bits = std::uint64_t{1} << 19;
constexpr std::uint64_t max_piece_words = 1024;

void set_bits(Word* words, std::uint64_t first, std::uint64_t end) {
  while (first < end) {
    const std::uint64_t count = std::min(end - first, word_bits - first % word_bits);
    words[first / word_bits] |= ~Word{0} >> (word_bits - count) << (first % word_bits);
    first += count;
  }
}

}  // namespace

Words::Words(std::uint64_t count, Budget& budget)
    : storage_(zeros<Word>(count + 2 * line_words, budget)),
      size_(static_cast<std::size_t>(count)) {
  const std::size_t past_line = reinterpret_cast<std::uintptr_t>(storage_.data()) / sizeof(Word);
  data_ = storage_.data() + 2 * line_words - past_line % line_words;
}

Layout::Layout(State box)
    : sides(std::move(box)), outer(sides.size() - 1), block_bits(sides.back()) {
  for (; outer > 1; --outer) {
    const std::uint64_t wider = block_bits * sides[outer - 1];
    if (wider > max_block_bits || wider * block_bits > max_stencil_bits) break;
    block_bits = wider;
  }
  constexpr std::uint64_t vector_bits = vector_words * word_bits;
  block_words = (block_bits + vector_bits - 1) / vector_bits * vector_words;
  strides = row_major_strides(sides);
  for (std::size_t axis = 0; axis < outer; ++axis) {
    strides[axis] = static_cast<std::int64_t>(strides[axis] / block_bits * block_words * word_bits);
  }
  if (outer == 1) return;
  while (cut + 1 < outer && words_below(cut) > max_piece_words) ++cut;
  piece = std::clamp<std::int64_t>(max_piece_words / words_below(cut), 1, sides[cut]);
}

Words Layout::orthant(View corner, Budget& budget) const {
  Words cells(block_words, budget);
  const std::size_t last = sides.size() - 1;
  State row(sides.size());
  do {
    if (std::equal(row.begin() + outer, row.end() - 1, corner.begin() + outer,
                   std::greater_equal<>())) {
      const std::uint64_t start = bit_in_block(row);
      set_bits(cells.data(), start + corner[last], start + sides[last]);
    }
  } while (next_cell(std::span(row).first(last), sides, outer));
  return cells;
}

}  // namespace bouton

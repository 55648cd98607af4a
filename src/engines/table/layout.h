// A set of cells as bits.
//
// The innermost axes, as many as fit a few thousand bits, are packed without gaps into a *block*,
// which is padded to whole vectors. The *outer* axes count blocks. Fixing the first axis leaves a
// *slab*. For a box of 9 x 9 x 30 x 30:
//
//   slab:   | block 0 | block 1 | ... | block 8 |
//   block:  | row 0: 30 bits | row 1 | ... | row 29 | 124 bits of padding |
//
// A slab is solved in *pieces* that fit the first-level cache: a few values of the axis `cut`, with
// everything below them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "bouton/ruleset.h"
#include "engines/table/cone_game.h"

namespace bouton {

using Word = std::uint64_t;
constexpr std::size_t word_bits = 64;
constexpr std::size_t line_words = 8;  // in a cache line
// Blocks are multiples of this many words, and the kernels may read as far before a block.
constexpr std::size_t vector_words = 4;

inline bool test_bit(const Word* words, std::uint64_t bit) {
  return ((words[bit / word_bits] >> (bit % word_bits)) & 1U) != 0;
}
inline void set_bit(Word* words, std::uint64_t bit) {
  words[bit / word_bits] |= Word{1} << (bit % word_bits);
}

// Zeroed words that start on a cache line, with readable words in front of them.
class Words {
 public:
  Words(std::uint64_t count, Budget& budget);
  Words(Words&&) = default;
  Words& operator=(Words&&) = default;

  Word* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  Buffer<Word> storage_;
  Word* data_;
  std::size_t size_;
};

struct Layout {
  explicit Layout(State box);

  // The words below one value of an outer axis: a slab for axis 0, a block for the last.
  std::uint64_t words_below(std::size_t axis) const { return strides[axis] / word_bits; }
  std::uint64_t slab_words() const { return words_below(0); }
  std::uint64_t slab_blocks() const { return slab_words() / block_words; }
  // Where a cell lies in its slab, and in its block.
  std::uint64_t bit_in_slab(View cell) const { return bits_from(1, cell); }
  std::uint64_t bit_in_block(View cell) const { return bits_from(outer, cell); }
  // The cells of a block that are at or beyond `corner` on each of the block's axes.
  Words orthant(View corner, Budget& budget) const;

  // Calls visit(block, bit) for each member of a slab, in order, until it returns false.
  template <typename Visit>
  bool for_each_bit(const Word* slab, Visit visit) const {
    for (std::uint64_t block = 0, blocks = slab_blocks(); block < blocks; ++block) {
      for (std::uint64_t word = 0; word < block_words; ++word) {
        for (Word bits = *slab++; bits != 0; bits &= bits - 1) {
          if (!visit(block, word * word_bits + std::countr_zero(bits))) return false;
        }
      }
    }
    return true;
  }

  // The same with coordinates, which go into `cell`. Its first entry is left alone.
  template <typename Visit>
  bool for_each_cell(const Word* slab, State& cell, Visit visit) const {
    std::uint64_t located = UINT64_MAX;
    return for_each_bit(slab, [&](std::uint64_t block, std::uint64_t bit) {
      if (block != located) locate(located = block, 1, outer, cell);
      locate(bit, outer, sides.size(), cell);
      return visit();
    });
  }

  State sides;
  std::size_t outer;  // how many axes are outer ones: at least the first
  std::uint64_t block_bits;
  std::uint64_t block_words;
  State strides;           // in bits
  std::size_t cut = 1;     // an outer axis, unless the first is the only one
  std::int64_t piece = 1;  // how many of its values make a piece

 private:
  std::uint64_t bits_from(std::size_t axis, View cell) const {
    return dot(cell.subspan(axis), View(strides).subspan(axis));
  }
  // Spreads a row-major index over the axes from `first` to `end` - 1.
  void locate(std::uint64_t index, std::size_t first, std::size_t end, State& cell) const {
    for (std::size_t axis = end; axis-- > first + 1; index /= sides[axis]) {
      cell[axis] = static_cast<std::int64_t>(index % sides[axis]);
    }
    if (first < end) cell[first] = static_cast<std::int64_t>(index);
  }
};

}  // namespace bouton

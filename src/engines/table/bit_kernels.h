// The inner loops of a sweep, compiled for each instruction set. Counts of words are multiples of
// vector_words, and an output may be the same array as an input that is not shifted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engines/table/layout.h"

namespace bouton {

// Adding a vector to every cell of a block is a shift by `bits`. Cells that would leave the block,
// or wrap into its next row, land outside `mask`, the orthant at that vector.
struct BlockShift {
  std::uint64_t bits = 0;
  const Word* mask = nullptr;
};

// A set of vectors, ready to be added to any cell of a block. Each cell below the block's first
// axis has its own copy, already moved and clipped, so that only a plain shift remains.
struct Stencil {
  const Word* copies = nullptr;  // block_words + vector_words apart, with zeros between
  std::uint64_t reach = 0;       // the highest bit of the set at the origin
};

// Finds the P-positions of one block.
struct BlockTask {
  std::uint64_t block_bits = 0;
  std::size_t block_words = 0;
  std::uint32_t copies = 1;             // of each stencil
  Stencil moves;                        // those that stay within the block, and the zero vector
  std::span<const BlockShift> offsets;  // the same moves one by one, for solve_dense_block
  std::span<const Stencil> closures;
  Word* blocked = nullptr;  // the cells known not to be P; overwritten
  Word* found = nullptr;
  // For each closure, where to put the union of its stencil over the P-positions.
  Word* const* shadows = nullptr;
};

struct BitKernels {
  void (*unite)(Word* out, const Word* a, const Word* b, std::size_t words);
  void (*subtract)(Word* out, const Word* a, const Word* b, std::size_t words);
  // Shifts each block of `source` and adds it to `out`.
  void (*add_shifted)(Word* out, const Word* source, std::size_t words, std::size_t block_words,
                      BlockShift shift);
  // Returns how many it found.
  std::uint64_t (*solve_block)(const BlockTask& task);
  // The same from the offsets, for games whose P-positions are dense.
  std::uint64_t (*solve_dense_block)(const BlockTask& task);
};

// The best that this processor runs.
BitKernels bit_kernels();

}  // namespace bouton

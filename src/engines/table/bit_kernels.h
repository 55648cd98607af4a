// The inner loops of a sweep, compiled for each instruction set. Counts of words are multiples of
// vector_words, and an output may be the same array as an input that is not shifted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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
  bool closed = false;           // under addition
};

// How the P-positions of a block are found.
struct SieveTask {
  std::uint64_t block_bits = 0;
  std::size_t block_words = 0;
  std::uint32_t copies = 1;  // of each stencil
  Stencil moves;             // those that stay within the block, and the zero vector
  bool dense = false;        // if so, the same moves one by one are used instead:
  std::vector<BlockShift> offsets;
  std::vector<Stencil> shadows;  // to add to each P-position
  // One block can be very long, so the time is checked whenever a count has none of these bits.
  const Budget* budget = nullptr;
  std::uint64_t check_mask = 0;
};

// The blocks of a shadow along the last outer axis, as seen from `back` values further on.
struct Track {
  Word* at(std::int64_t value) const { return words + ((value - back) & ring_mask) * pitch; }

  Word* words = nullptr;
  std::int64_t back = 0;
  std::uint64_t ring_mask = 0;
  std::uint64_t pitch = 0;
};

struct RowUnion {
  struct Source {
    Track track;
    BlockShift shift;
  };
  Track out;
  std::vector<Source> sources;  // the shifted ones last
};

// What is done for each block along the last outer axis.
struct RowTask {
  const Word* excluded = nullptr;  // cells known not to be P, from the first block on, or null
  RowUnion blocked;                // with these added; the sieve overwrites it
  std::vector<Track> sieved;       // the P-positions, then one for each of SieveTask::shadows
  std::vector<RowUnion> updates;
};

// unite_all takes this many sources at most.
constexpr std::size_t max_united = 4;

struct BitKernels {
  void (*unite)(Word* out, const Word* a, const Word* b, std::size_t words);
  void (*unite_all)(Word* out, std::span<const Word* const> sources, std::size_t words);
  void (*subtract)(Word* out, const Word* a, const Word* b, std::size_t words);
  // Shifts each block of `source` and adds it to `out`.
  void (*add_shifted)(Word* out, const Word* source, std::size_t words, std::size_t block_words,
                      BlockShift shift);
  // Solves the blocks `first` to `end` - 1, and returns how many P-positions they hold.
  std::uint64_t (*solve_row)(const SieveTask& sieve, const RowTask& row, std::int64_t first,
                             std::int64_t end);
};

// The best that this processor runs.
BitKernels bit_kernels();

}  // namespace bouton

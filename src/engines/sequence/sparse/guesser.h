// Step 1 of the sparse-space method for many heaps at once, on the guess that all are common.
//
// Common values are numbered by rank. *Plane* p holds a byte for each recent heap, with bit
// rank % 8 set if the heap is common and rank / 8 is p. A rare heap of rank r then adds to plane j
// of the options the bytes of plane j ^ r / 8, read that heap's size further back, with their bits
// permuted by r % 8. So one vector load covers 32 heaps and 8 values.
//
// A heap depends on the heaps just before it, so rare heaps act at three distances: the far ones
// once for a block of 256 heaps, the middle ones once for a strip of 32, the nearest heap by heap.
// The farthest can act a whole *stretch* of blocks ahead, on any thread that is idle.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engines/sequence/sparse/kernels.h"
#include "engines/sequence/sparse/sliding_rows.h"
#include "engines/sequence/sparse/space.h"

namespace bouton::sparse {

class Guesser {
 public:
  // It serves values below this, and codes shorter than this.
  static constexpr std::size_t value_limit = 1024;
  static constexpr std::size_t code_limit = 64;

  // Valid for as long as the space keeps its mask and holds() every value.
  Guesser(const Space& space, std::span<const Value> values, Budget& budget);

  bool holds(std::size_t value) const {
    return value < bound_ && space_.rank(value) < 8 * source_planes_;
  }

  // Writes the candidates of the heaps from `first` to before `end`, at most largest_batch of them.
  // Stops at one that it cannot hold, and returns where it stopped. Every rare heap must be small
  // enough to be a part of a split of `first`.
  std::size_t guess(Value* values, std::size_t first, std::size_t end, unsigned threads);
  void discard_from(std::size_t heap) { planes_.discard_from(heap); }

 private:
  static constexpr std::size_t most_words = 4;
  static constexpr std::size_t most_planes = 8 * most_words;
  static constexpr std::size_t stretch_heaps = 4 * block_heaps;

  struct alignas(64) Block {
    std::array<std::uint8_t, most_planes * block_heaps> planes = {};
  };
  using Stretch = std::array<Block, stretch_heaps / block_heaps>;

  // A rare heap, as the distance from a heap back to the other part of its split.
  struct Partner {
    std::size_t distance;
    std::size_t value;
  };
  // Where a heap of some value shows in the planes.
  struct Mark {
    std::uint32_t offset = 0;
    std::uint8_t bit = 0;
  };

  std::size_t useful_planes(std::span<const Value> values) const;
  void build_tables();
  void sort_rare_heaps();
  Tile make_tile(std::span<const Partner> partners) const;
  void recall_splits(const Value* values, std::size_t first);
  void sweep_ahead(std::size_t first, std::size_t end, Stretch& blocks) const;
  std::size_t guess_stretch(Value* values, std::size_t first, std::size_t end, Stretch& blocks);
  template <std::size_t Words>
  std::size_t guess_strip(Value* values, std::size_t first, std::size_t end);

  const Space& space_;
  std::size_t bound_;
  std::size_t source_planes_;
  std::size_t output_planes_;  // a candidate beyond these is found by plain step 1
  std::size_t words_;
  SlidingRows<1> planes_;

  // Each of these tables has a half for even heaps and a half for odd ones.
  std::vector<std::uint64_t> singletons_;  // the set of a value's rank; empty for a rare value
  std::vector<Value> value_of_rank_;
  std::vector<Mark> marks_;

  std::size_t rare_sorted_ = SIZE_MAX;
  std::vector<Tile> far_;
  std::vector<Tile> ahead_;
  Tile middle_;
  std::vector<Partner> one_by_one_;  // the nearest, and those beyond the reach of the planes
  std::vector<std::uint8_t> scratch_;

  std::array<Stretch, 2> stretches_ = {};  // this one and the next
  alignas(32) std::array<std::uint32_t, 2 * most_words * strip_heaps> strip_ = {};
  // The ranks from the shortest split of each recent heap, which longer splits share.
  std::array<std::array<std::uint64_t, most_words>, code_limit> splits_ = {};
};

}  // namespace bouton::sparse

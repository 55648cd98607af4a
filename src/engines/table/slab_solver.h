// Runs a Plan on one slab: for each value of each outer axis it gathers the blocked cells, solves
// what lies below, and brings the shadows up to date.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "engines/table/block_sieve.h"

namespace bouton {

class SlabSolver {
 public:
  SlabSolver(const Plan& plan, const Layout& layout, Budget& budget);

  // The lasting shadows, which the caller keeps from slab to slab, starting from zeros.
  static std::uint64_t history_words(const Plan& plan, const Layout& layout);
  // For one slab, and without the history.
  static Cost cost(const Plan& plan, const Layout& layout);

  struct Found {
    const Word* cells;  // valid until the next call
    std::uint64_t count;
  };
  // The P-positions of a slab, given the cells that cannot be P (null for none). `excluded` may be
  // workspace(), which is overwritten.
  Found solve(std::int64_t slab, Word* history, const Word* excluded);
  Word* workspace() const { return blocked_.data(); }

 private:
  // A Feed as read on some axis.
  struct Pass {
    std::size_t shadow = 0;
    View vector;
    std::size_t deepest = 0;  // the last outer axis on which it moves
    BlockShift shift;
    bool moved = false;  // on any axis below the one it is read on
  };
  struct Union {
    std::size_t shadow = 0;
    std::vector<Pass> passes;
  };
  struct Level {
    std::vector<Pass> blockers;
    std::vector<Union> updates;
    std::int64_t at = 0;       // the present value of the axis
    std::uint64_t offset = 0;  // of the cells below it, in words from the start of the slab
    // Those cells, cut along the next outer axis if there is one.
    std::int64_t parts = 1;
    std::uint64_t part_words = 0;
  };
  struct Store {
    Word* words = nullptr;
    std::size_t kept = 0;
    std::uint64_t ring_mask = 0;
    std::uint64_t pitch = 0;
  };

  std::vector<Pass> compile(const std::vector<Feed>& feeds, std::size_t axis);
  Word* locate(std::size_t shadow, std::size_t axis, std::int64_t back) const;
  void solve_below(std::size_t axis, const Word* excluded);
  void gather(Word* out, const Word* start, const std::vector<Pass>& passes,
              std::size_t axis) const;
  void gather_parts(Word* out, const Word* start, const std::vector<Pass>& passes, std::size_t axis,
                    std::int64_t first, std::int64_t end) const;
  void add_moved(Word* out, const Word* source, const Pass& pass, std::size_t axis,
                 std::int64_t first, std::int64_t end) const;

  const Plan& plan_;
  const Layout& layout_;
  Budget& budget_;
  BitKernels kernels_ = bit_kernels();
  BlockSieve sieve_;
  Words blocked_;
  Words scratch_;
  std::map<std::uint64_t, Words> masks_;  // by the bit of their corner
  std::vector<Level> levels_;
  std::vector<Store> stores_;
  std::vector<Word*> sieved_;
  std::uint64_t steps_per_block_;
  std::uint64_t count_ = 0;
};

}  // namespace bouton

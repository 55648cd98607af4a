// Runs a Plan on one slab, a piece at a time: for each value of each outer axis it gathers the
// blocked cells, solves what lies below, and brings the shadows up to date.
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
  std::uint64_t steps_for(std::uint64_t words) const {
    return words / layout_.block_words * steps_per_block_;
  }

  struct Found {
    const Word* cells;  // valid until the next slab is started
    std::uint64_t count;
  };
  // The P-positions of a slab, given the cells that cannot be P (null for none).
  Found solve(std::int64_t slab, Word* history, const Word* excluded);

  // The same in parts, for a slab of several blocks: the values `first` to `end` - 1 of the second
  // axis, in rising order. That may be on a worker thread, so the caller counts the steps.
  void start(std::int64_t slab, Word* history, const Word* excluded);
  void solve_part(std::int64_t first, std::int64_t end) { solve_pieces(1, {first, end}); }
  Found found() const { return {stores_[plan_.result].words, count_}; }

 private:
  // The values `first` to `end` - 1 of an axis.
  struct Stretch {
    std::int64_t first;
    std::int64_t end;
  };
  // A Feed as read on some axis.
  struct Pass {
    std::size_t shadow = 0;
    View vector;
    std::uint64_t back_words = 0;  // how far it moves between the shadow's kept axis and this one
    std::size_t deepest = 0;       // the last outer axis on which it moves
    BlockShift shift;
    bool moved = false;  // on any axis below the one it is read on
  };
  struct Union {
    Pass out;
    std::vector<Pass> passes;
  };
  struct Level {
    std::vector<Pass> blockers;
    std::vector<Union> updates;
    std::int64_t at = 0;       // the present value of the axis
    std::uint64_t offset = 0;  // of the cells below it, in words from the start of the slab
  };
  struct Store {
    Word* words = nullptr;
    std::size_t kept = 0;
    std::uint64_t ring_mask = 0;
    std::uint64_t pitch = 0;
  };

  Pass compile(std::size_t shadow, View vector, std::size_t axis);
  std::vector<Pass> compile(const std::vector<Feed>& feeds, std::size_t axis);

  void enter(std::size_t axis, std::int64_t value);
  bool reaches(const Pass& pass, std::size_t axis) const;
  Word* locate(const Pass& pass, std::size_t axis) const;
  Track track(const Pass& pass) const;

  void solve_pieces(std::size_t axis, Stretch stretch);
  void finish_piece(std::uint64_t words);
  void solve_below(std::size_t axis, Stretch stretch, const Word* excluded, Word* blocked);
  void solve_row(Stretch stretch, const Word* excluded, Word* blocked);
  void gather(Word* out, const Word* start, const std::vector<Pass>& passes, std::size_t axis,
              Stretch stretch) const;
  void add_moved(Word* out, const Word* source, const Pass& pass, std::size_t axis,
                 Stretch stretch) const;

  const Plan& plan_;
  const Layout& layout_;
  Budget& budget_;
  BitKernels kernels_ = bit_kernels();
  BlockSieve sieve_;
  Words blocked_;  // of one piece
  Words scratch_;
  State origin_;
  std::map<std::uint64_t, Words> masks_;  // by the bit of their corner
  std::vector<Level> levels_;
  std::vector<Store> stores_;
  std::vector<Pass> sieved_;
  RowTask row_;
  std::uint64_t steps_per_block_;

  // About the present slab.
  const Word* excluded_ = nullptr;
  bool counts_steps_ = false;
  std::uint64_t unchecked_words_ = 0;
  std::uint64_t count_ = 0;
};

}  // namespace bouton

// Solves a ConeGame a slab at a time, holding a few slabs however long the first side is.
//
// The P-positions come from the shadows (plan.h). The cells of Grundy value v are the P-positions
// of the same game once the cells of smaller values are excluded, so each value is one more layer
// of shadows. A pass is a second set of layers, from which the first excludes cells. Misère play
// excludes the positions that have no move.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engines/table/keeper.h"
#include "engines/table/wavefront.h"

namespace bouton {

class Sweep {
 public:
  // Finds the cells of each value up to `last_value`, which is 0 for outcomes and in misère play.
  Sweep(const ConeGame& game, std::int64_t last_value, Budget& budget);
  Sweep(const Sweep&) = delete;
  static Cost cost(const ConeGame& game, std::int64_t last_value);

  const Layout& layout() const { return layout_; }
  // The slab being visited, or else the next to be solved.
  std::int64_t slab() const { return slab_; }
  bool finished() const { return slab_ >= game_.sides[0]; }

  // Solves the next slab, and visits its values in turn. Larger values than it has may be left out.
  using Visitor = std::function<void(std::int64_t value, const Word* cells, std::uint64_t count)>;
  void advance(const Visitor& visit);
  // The same for one slab or for several, which threads then solve together.
  void advance_some(const Visitor& visit);

  // Calls `step`, which advances, until the end or until it returns false. A keeper saves and
  // resumes the sweep, and with it what the caller has made of the slabs so far.
  void run(Keeper* keeper, const Resumable& results, const std::function<bool()>& step);

  // The state between slabs. restore() takes it off the front of `state`.
  void save(Snapshot& state) const;
  void restore(std::string_view& state);

 private:
  // The game without a pass, or with one.
  struct Variant {
    std::vector<Words> layers;  // the history of each value
    Words valued;               // the cells of this slab that have a value by now
    std::uint64_t unvalued = 0;
  };

  std::string signature() const;
  void update_terminal();
  Word* history(Variant& variant, std::size_t value);
  SlabSolver::Found solve_layer(Variant& variant, std::size_t value, const Word* excluded);
  const Word* excluded_by_pass(const Word* without_pass, std::size_t value);

  const ConeGame& game_;
  std::int64_t last_value_;
  Budget& budget_;
  Layout layout_;
  Plan plan_;
  Wavefront wavefront_;
  BitKernels kernels_ = bit_kernels();
  std::vector<Variant> variants_;
  Words terminal_;              // the cells of this slab that have no move, if that matters
  Words excluded_;              // under a pass
  std::vector<State> offsets_;  // those that terminal_ has yet to heed, the least last
  std::int64_t slab_ = 0;
};

}  // namespace bouton

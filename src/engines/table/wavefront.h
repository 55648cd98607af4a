// Shares a sweep among threads. A cell depends on no cell with a larger second coordinate, so a
// slab need not wait for the whole of the one before it: each thread takes a slab, and keeps a
// little behind the thread before it.
//
//   slab s:      | done | done | NOW  |      |
//   slab s + 1:  | done | NOW |      |       |
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "engines/table/slab_solver.h"

namespace bouton {

class Wavefront {
 public:
  Wavefront(const Plan& plan, const Layout& layout, Budget& budget);

  // For one slab at a time.
  SlabSolver& leader() { return solvers_.front(); }
  // How many slabs are worth solving together, given the threads and the memory.
  std::int64_t lanes();
  // Solves at most lanes() slabs from `first` on, as SlabSolver::solve would one after another.
  std::vector<SlabSolver::Found> solve(std::int64_t first, std::int64_t slabs, Word* history,
                                       const Word* excluded);

 private:
  void add_solvers();

  const Plan& plan_;
  const Layout& layout_;
  Budget& budget_;
  std::deque<SlabSolver> solvers_;
  std::int64_t stride_ = 0;  // values of the second axis between meetings; 0 until it is chosen
};

}  // namespace bouton

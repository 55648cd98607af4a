// Solves the innermost axes of a sweep, a block at a time, by stamping stencils.
#pragma once

#include <cstdint>
#include <vector>

#include "engines/table/bit_kernels.h"
#include "engines/table/plan.h"

namespace bouton {

class BlockSieve {
 public:
  BlockSieve(const Plan& plan, const Layout& layout, Budget& budget);
  static std::uint64_t words_needed(const Plan& plan, const Layout& layout);

  // Writes one block of each of the plan's sieved shadows, and returns the number of P-positions.
  std::uint64_t solve(Word* blocked, Word* const* shadows) const {
    BlockTask task = task_;
    task.blocked = blocked;
    task.found = shadows[0];
    task.shadows = shadows + 1;
    return solve_(task);
  }

 private:
  Stencil make_stencil(const std::vector<Cone>& cones);
  void add_cone(Word* cells, const Cone& cone);
  void add_moved(Word* out, const Word* cells, View vector);

  const Layout& layout_;
  Budget& budget_;
  BitKernels kernels_ = bit_kernels();
  std::vector<Words> storage_;
  std::vector<Stencil> closures_;
  std::vector<BlockShift> offsets_;
  BlockTask task_;
  std::uint64_t (*solve_)(const BlockTask&) = kernels_.solve_block;
};

}  // namespace bouton

// The stencils with which the innermost axes of a sweep are solved, a block at a time.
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

  const SieveTask& task() const { return task_; }

 private:
  Stencil make_stencil(const std::vector<Cone>& cones);
  void add_cone(Word* cells, const Cone& cone);
  void add_moved(Word* out, const Word* cells, View vector);

  const Layout& layout_;
  Budget& budget_;
  BitKernels kernels_ = bit_kernels();
  std::vector<Words> storage_;
  SieveTask task_;
};

}  // namespace bouton

// The sparse-space method for one heap at a time: it serves while rare heaps still come often.
//
// Step 1 pairs every rare heap with its partner, which finds all the common values in reach. The
// least one missing is the *candidate*. Step 2 seeks a witness for each rare value below the
// candidate. The first value without one is the heap's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engines/sequence/sparse/space.h"
#include "engines/sequence/sparse/witness.h"

namespace bouton::sparse {

// Step 1, plainly. `seen` is scratch space.
std::size_t candidate(const Space& space, const Value* values, std::size_t heap,
                      std::vector<std::uint8_t>& seen);

// Valid for as long as the space keeps its mask.
class OneHeap {
 public:
  OneHeap(const Space& space, const WitnessSearch& witnesses)
      : space_(space), witnesses_(witnesses) {}

  // The value of `heap`, given those before it. Raises `depth` as a witness search does.
  std::size_t value(const Value* values, std::size_t heap, std::size_t& depth);

 private:
  std::size_t value_without_sparse_space(const Value* values, std::size_t heap);
  std::uint8_t* mark_rare_splits(const Value* values, std::size_t heap);
  void start_group(const Value* values, std::size_t heap);

  const Space& space_;
  const WitnessSearch& witnesses_;
  std::vector<Value> missing_;

  // Step 1 is done for a group of consecutive heaps at once, whose partners share a cache line.
  std::vector<std::uint8_t> seen_;  // a row of marks for each heap of the group
  std::size_t row_size_ = 0;
  std::size_t group_ = 0;  // its first heap
  // The rare heaps that were left out: too small or too large to have every partner known.
  std::size_t small_rare_end_ = 0;
  std::size_t large_rare_start_ = 0;
};

}  // namespace bouton::sparse

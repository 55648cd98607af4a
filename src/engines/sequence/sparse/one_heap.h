// The sparse-space method for one heap at a time: it serves while rare heaps still come often.
//
// Step 1 pairs every rare heap with its partner, which finds all the common values in reach. The
// least one missing is the *candidate*. Step 2 seeks a *witness*, an option of that value, for each
// rare value below the candidate. The first value without one is the heap's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engines/sequence/sparse/space.h"

namespace bouton::sparse {

// Looks through the options of `heap` for one of this value, trying splits whose small part is at
// least `first`. Raises `depth` to a bound on the small part that it found.
bool find_witness(const Code& code, const Value* values, std::size_t heap, Value value,
                  std::size_t first, std::size_t& depth);

class OneHeap {
 public:
  explicit OneHeap(const Space& space) : space_(space) {}

  // The value of `heap`, given those before it. Raises `depth` as find_witness does.
  std::size_t value(const Value* values, std::size_t heap, std::size_t& depth);
  // Step 1 alone.
  std::size_t candidate(const Value* values, std::size_t heap);

 private:
  std::size_t value_without_sparse_space(const Value* values, std::size_t heap);
  void mark_unsplit(const Value* values, std::size_t heap);
  void mark_rare_splits(const Value* values, std::size_t total);
  void mark_splits(const Value* values, std::size_t heap, std::size_t first, std::size_t end);

  const Space& space_;
  std::vector<std::uint8_t> seen_;
  std::vector<Value> missing_;
};

}  // namespace bouton::sparse

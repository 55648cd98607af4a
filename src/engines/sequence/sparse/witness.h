// The search for a *witness*: an option of a heap that has a given value.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "engines/sequence/sparse/space.h"

namespace bouton::sparse {

class WitnessSearch {
 public:
  WitnessSearch(const Code& code, Budget& budget) : code_(code), mirror_(budget) {}

  // Takes in the values that are final so far.
  void update(std::span<const Value> values);

  // The least of the ascending `wanted` values that no option has, if any; the list is spoilt.
  // Tries the splits in order of their small part, from `first` on, and raises `depth` to a bound
  // on the parts that were needed, if all are found. Safe on several threads at once.
  std::optional<Value> least_absent(const Value* values, std::size_t heap, std::span<Value> wanted,
                                    std::size_t first, std::size_t& depth) const;

 private:
  std::span<Value> sift_splits(const Value* values, std::size_t total, std::size_t first,
                               std::size_t end, std::span<Value> wanted) const;

  const Code& code_;
  // The first values in reverse, at the end of the buffer, so that the two parts of successive
  // splits lie in the same direction.
  Buffer<Value> mirror_;
  std::size_t mirrored_ = 0;
};

}  // namespace bouton::sparse

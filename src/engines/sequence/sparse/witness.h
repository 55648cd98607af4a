// The search for a *witness*: an option of a heap that has a given value.
#pragma once

#include <cstddef>
#include <span>

#include "engines/sequence/sparse/space.h"

namespace bouton::sparse {

class WitnessSearch {
 public:
  WitnessSearch(const Code& code, Budget& budget) : code_(code), mirror_(budget) {}

  // Takes in the values that are final so far.
  void update(std::span<const Value> values);

  // Tries the options in order of their small part, from `first` on. On success raises `depth` to a
  // bound on that part. Safe on several threads at once.
  bool find(const Value* values, std::size_t heap, Value value, std::size_t first,
            std::size_t& depth) const;

 private:
  bool has_split(const Value* values, std::size_t total, std::size_t first, std::size_t end,
                 Value value) const;

  const Code& code_;
  // The first values in reverse, at the end of the buffer, so that the two parts of successive
  // splits lie in the same direction.
  Buffer<Value> mirror_;
  std::size_t mirrored_ = 0;
};

}  // namespace bouton::sparse

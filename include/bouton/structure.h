// Descriptions of moves that the fast engines read, so that they know no ruleset by name.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <variant>
#include <vector>

namespace bouton {

// Bit k of digits[t] allows taking t objects and leaving exactly k non-empty heaps (k <= 3).
struct TakeAndBreak {
  std::vector<std::uint8_t> digits;
  std::uint8_t repeating = 0;  // the digit for every larger t
  bool unequal = false;        // two heaps left must differ, as in Grundy's game
};

// The amounts that may be taken from one heap.
struct SubtractionSet {
  // Inclusive, sorted, disjoint and not adjacent.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;
  bool complement = false;  // every positive amount but these
  // For an infinite set, in place of the ranges: its members up to a bound, ascending.
  std::function<std::vector<std::uint64_t>(std::uint64_t bound)> members;
};

using HeapRule = std::variant<TakeAndBreak, SubtractionSet>;

// The moves that subtract the offset plus any non-negative multiples of the generators.
// Every entry is non-negative, and no vector is zero.
struct Cone {
  std::vector<std::int64_t> offset;
  std::vector<std::vector<std::int64_t>> generators;
};

}  // namespace bouton

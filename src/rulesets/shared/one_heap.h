// What the games on single heaps have in common.
#pragma once

#include <functional>
#include <string>

#include "bouton/ruleset.h"
#include "maths/periods.h"

namespace bouton {

// The move that breaks a heap into these parts, perhaps none.
Option break_into(const Ruleset& rules, Heaps parts);

// Adds a move of a game whose heaps are one whole. Each such move copies every heap, so this also
// returns false, to stop the listing, once the list holds ten million heaps in all.
bool add_whole_position(const Ruleset& rules, Heaps heaps, MoveList& moves, Budget& budget);

// The values of heaps 0 to count - 1, each from its heap and the values before it.
template <typename Next>
Buffer<std::int64_t> tabulate_heaps(std::uint64_t count, Budget& budget, const Next& next) {
  budget.expect_bytes(count * sizeof(std::int64_t), "the table of values");
  Buffer<std::int64_t> values(budget);
  values.reserve(static_cast<std::size_t>(count));
  for (std::uint64_t heap = 0; heap < count; ++heap) {
    budget.step();
    values.push_back(next(static_cast<std::int64_t>(heap), values));
  }
  return values;
}

// A period that `proof` establishes, with the first few values for display. The preperiod is a
// heap, and `first` the smallest heap.
Periodicity proved_period(Repetition repetition, std::uint64_t first, std::string proof,
                          const std::function<BigInt(const BigInt& heap)>& value);

// Ruleset::period for a game in which a single heap plays as in Nim.
std::optional<Periodicity> period_of_nim_heap(const Heaps& fixed, Play play);

}  // namespace bouton

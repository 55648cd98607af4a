// A subtraction game as the quantum papers pose it: a lower-triangular matrix, with a 1 in row j
// and column i if a heap of j may become a heap of i.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton::quantum {

inline constexpr std::uint32_t max_heap = 1'000'000;

using Options = std::vector<std::uint32_t>;

struct Matrix {
  std::string name;
  std::uint32_t last_heap = 0;  // the rows are heaps 0 to this
  // The columns of a row's ones, ascending.
  std::function<Options(std::uint32_t heap)> options;
};

// An odd heap j has the one option 2 floor(j / 4), and an even heap has none. Half of the heaps are
// P, so the list that must be searched is long.
Matrix ladder_matrix(std::uint32_t last_heap);
// Each entry is 1 with chance one half.
Matrix random_matrix(std::uint32_t last_heap, std::uint64_t seed, Budget& budget);
// A row throws InputError if one of its moves leaves anything but a single smaller heap.
Matrix ruleset_matrix(const RulesetPtr& rules, std::uint32_t last_heap, Budget& budget);
// Lines of 0s and 1s: a square whose first line is heap 0, or a triangle whose first is heap 1.
Matrix read_matrix(std::string name, std::string_view text, Budget& budget);

}  // namespace bouton::quantum

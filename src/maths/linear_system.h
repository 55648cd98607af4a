// Conditions on heaps made of linear equations, inequalities and Nim-sums, and their solutions
// below a given position, found a binary digit at a time so that heap size hardly matters.
#pragma once

#include <string_view>

#include "bouton/budget.h"
#include "maths/level_sets.h"
#include "maths/set_family.h"

namespace bouton {

// That constant + sum(coefficients[i] * heap i) is zero or is not negative; or that the heaps with
// a non-zero coefficient have Nim-sum zero.
struct Constraint {
  enum class Kind : std::uint8_t { zero, not_negative, nim_sum_zero };
  Kind kind = Kind::zero;
  std::vector<int> coefficients;
  int constant = 0;
};
using LinearSystem = std::vector<Constraint>;

// Reads a condition written in the program, in which the heaps are a, b, c...:
// "a is least, b = e = c + d, 0 < c <= (d - a), a^c^e = 0". Brackets are only for the eye.
LinearSystem read_system(std::string_view text, std::size_t heaps);

bool satisfies(const Heaps& heaps, const LinearSystem& system);

// Visits each solution that comes from `heaps` by lowering any of the `free` ones, or none.
// There may be a handful of those at most. False if stopped.
bool for_each_solution(const LinearSystem& system, const Heaps& heaps, const HeapSet& free,
                       Budget& budget, const HeapsVisitor& visit);

}  // namespace bouton

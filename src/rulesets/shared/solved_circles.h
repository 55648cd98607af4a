// The circular games on up to eight heaps whose P-positions are known, as data.
#pragma once

#include "maths/linear_system.h"

namespace bouton {

struct CircleCase {
  std::string condition;  // in the language of read_system
  std::string remark;     // where the condition comes from, if that helps
  LinearSystem system;
};

// A position is P exactly when some rotation or reflection of it meets one of the cases.
struct SolvedCircle {
  std::size_t heaps = 0;
  std::vector<std::size_t> steps;
  std::size_t width = 0;
  std::string theorem;
  std::vector<CircleCase> cases;
  // Misère play is proved to have the normal outcome as long as some heap exceeds 1.
  bool misere = false;
  // Invariant vectors that follow from the cases, one of each symmetry class. Where one holds only
  // while a heap is empty, that heap is marked `-`.
  std::vector<std::string> invariants;

  std::string spelling() const;
  SetFamily sets() const { return maximal(circle_windows(heaps, steps, width)); }
};

// The smaller circles come first.
const std::vector<SolvedCircle>& solved_circles();

// The 2n ways to read round a circle: the places in order, from each start and in each direction.
std::vector<std::vector<std::size_t>> circle_readings(std::size_t n);

}  // namespace bouton

// What a computation is expected to take. It decides between routes, and never an answer.
#pragma once

#include <algorithm>
#include <cstdint>

#include "bouton/budget.h"

namespace bouton {

struct Cost {
  double bytes = 0;
  double steps = 0;

  bool fits_memory(const Budget& budget, double more_bytes = 0) const {
    return bytes + more_bytes <= static_cast<double>(budget.bytes_free());
  }
  // Estimates are rough, so this fails only for work of about ten times the time limit.
  bool fits_time(const Budget& budget) const {
    constexpr double kStepsPerSecondAtBest = 1e9;
    return steps <= budget.limits().seconds * kStepsPerSecondAtBest;
  }
  bool fits(const Budget& budget) const { return fits_memory(budget) && fits_time(budget); }
  std::uint64_t whole_steps() const { return static_cast<std::uint64_t>(std::min(steps, 1e18)); }
};

}  // namespace bouton

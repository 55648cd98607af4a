// What a computation is expected to take. It decides between routes, and never an answer.
#pragma once

#include <algorithm>
#include <cstdint>

#include "bouton/budget.h"

namespace bouton {

struct Cost {
  // Estimates are rough, so only work of this many times the time limit is refused unseen.
  static constexpr double leeway = 10;
  double bytes = 0;
  double steps = 0;

  bool fits_memory(const Budget& budget, double more_bytes = 0) const {
    return bytes + more_bytes <= static_cast<double>(budget.bytes_free());
  }
  bool fits_time(const Budget& budget) const {
    constexpr double steps_per_second = 1e8;
    return steps <= leeway * budget.limits().seconds * steps_per_second;
  }
  bool fits(const Budget& budget) const { return fits_memory(budget) && fits_time(budget); }
  std::uint64_t whole_steps() const { return static_cast<std::uint64_t>(std::min(steps, 1e18)); }
};

constexpr Cost beyond_reach = {1e30, 1e30};

}  // namespace bouton

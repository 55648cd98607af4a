// Work that an answer can do without.
#pragma once

#include <cstdint>

#include "bouton/budget.h"
#include "bouton/error.h"
#include "bouton/solution.h"

namespace bouton {

// The size of the Allowance for completing an answer.
inline std::uint64_t steps_for(Effort effort) {
  constexpr std::uint64_t per_second = 100'000'000;
  if (effort == Effort::quick) return per_second / 20;
  // Still an allowance, so that work which could never finish is skipped at once.
  return effort == Effort::standard ? 5 * per_second : 100'000 * per_second;
}

// Runs `work`, and returns false if it was too large for the allowance or for memory.
// Running out of time still ends the request.
template <typename Work>
bool attempt(Budget& budget, Work work) {
  try {
    work();
    return true;
  } catch (const OutOfSteps&) {
    return false;
  } catch (const LimitError&) {
    budget.check();
    return false;
  }
}

}  // namespace bouton

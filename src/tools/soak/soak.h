// A hunt for wrong answers among seeded random positions.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "planner/planner.h"

namespace bouton::soak {

struct Plan {
  std::vector<std::string> rulesets;  // empty for all
  std::uint64_t count = 0;
  std::uint64_t seed = 0;
};

struct Finding {
  std::string position;
  bool misere = false;
  std::string fault;
};

struct Tally {
  std::uint64_t searched = 0;  // compared with search
  std::uint64_t huge = 0;      // checked for consistency
  std::uint64_t skipped = 0;   // refused by the ruleset, or out of reach
  std::uint64_t disagreements = 0;
};

Tally run(const Plan& plan, Planner& planner, const std::function<void(const Finding&)>& report);

}  // namespace bouton::soak

// Tests a guess against the true answers. It can refute one; it never proves one.
#pragma once

#include <string>
#include <vector>

#include "tools/guesses/scan.h"

namespace bouton {

struct Counterexample {
  Position position;
  std::string actual;  // a Grundy value, `moon`, `P` or `N`
  std::string guess;
};

struct CheckReport {
  std::uint64_t checked = 0;
  std::uint64_t failures = 0;
  std::vector<Counterexample> counterexamples;  // by the sum of the ranges, then in order
  Method method;
};

// What to make of a position where the formula has no value.
enum class Gaps : std::uint8_t { refuse, count_as_failures };

// For outcomes the formula says which positions are P. At most `shown` counterexamples are kept.
CheckReport check_formula(const Domain& domain, Quantity quantity, const Formula& guess,
                          std::size_t shown, Gaps gaps, Planner& planner);

// Compares each cell with its term, where it has one. For outcomes they are 0 = P and 1 = N.
using TermAt = std::function<const BigInt*(View steps)>;
CheckReport check_terms(const Domain& domain, Quantity quantity, const TermAt& term_at,
                        std::size_t shown, Planner& planner);

}  // namespace bouton

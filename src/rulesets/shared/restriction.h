// The rule f of Maximum and Minimum Nim, which bounds a move on a heap of n by f(n).
//
// Every rule but pow2 is *regular*: f rises by 0 or 1 at each step. Both games then follow from
// the map n -> n - f(n) - 1 and its inverse.
#pragma once

#include <string>
#include <string_view>

#include "bouton/ruleset.h"
#include "rulesets/shared/fraction_walk.h"

namespace bouton {

class Restriction {
 public:
  enum class Kind : std::uint8_t { constant, fraction, half, under_half, sqrt, pow2 };

  // Reads the one parameter of `usage`.
  Restriction(std::span<const Text> parameters, std::string_view usage);

  Kind kind() const { return kind_; }
  const std::string& spelling() const { return spelling_; }
  // K, for a constant rule.
  const BigInt& constant() const { return numerator_; }
  // Whether f(n) = n throughout.
  bool whole() const { return kind_ == Kind::fraction && numerator_ == denominator_; }

  BigInt operator()(const BigInt& heap) const;

  // For a fraction.
  FractionWalk walk(Context& context) const { return {numerator_, denominator_, context}; }

  // The set 1..K of a constant rule, for the sequence engine, or its complement.
  std::optional<HeapRule> as_subtraction(bool complement) const;

 private:
  Kind kind_ = Kind::constant;
  std::string spelling_;
  BigInt numerator_ = 1;
  BigInt denominator_ = 2;
};

inline constexpr std::string_view restriction_rules =
    "RULE gives f(n): half is n/2, under-half is (n-1)/2, sqrt is the square root and P/Q is nP/Q, "
    "all rounded down; a number K is the smaller of n and K; pow2 is one less than the largest "
    "power of two up to n.";

// Counts one step of a recurrence on a number of this size.
inline void step_on(const BigInt& number, Budget& budget) {
  budget.step(5 + number.bit_length() / 32);
}

inline BigInt power_of_two(std::uint64_t exponent) { return BigInt(1) << exponent; }

}  // namespace bouton

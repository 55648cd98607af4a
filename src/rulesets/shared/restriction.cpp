#include "rulesets/shared/restriction.h"

#include <algorithm>

#include "core/scanning.h"

namespace bouton {

Restriction::Restriction(std::span<const Text> parameters, std::string_view usage) {
  expect_parameters(parameters, 1, 1, usage);
  const Text rule = parameters[0];
  spelling_ = lower_case(rule.text);
  constexpr std::pair<std::string_view, Kind> named[] = {{"half", Kind::half},
                                                         {"under-half", Kind::under_half},
                                                         {"sqrt", Kind::sqrt},
                                                         {"pow2", Kind::pow2}};
  for (const auto& [name, kind] : named) {
    if (spelling_ != name) continue;
    kind_ = kind;
    return;
  }
  const std::vector<Text> numbers = split(rule, '/');
  if (!is_digit(peek(rule.text)) || numbers.size() > 2) {
    refuse(rule,
           "the rule must be half, under-half, sqrt, pow2, a fraction such as 1/3, or a number");
  }
  numerator_ = read_number(numbers[0]);
  spelling_ = numerator_.str();
  if (numbers.size() == 1) {
    if (numerator_.is_zero()) refuse(rule, "the number must be at least 1");
    return;
  }
  denominator_ = read_number(numbers[1]);
  if (numerator_.is_zero() || numerator_ > denominator_)
    refuse(rule, "a fraction P/Q needs 1 <= P <= Q");
  spelling_ += "/" + denominator_.str();
  kind_ = 2 * numerator_ == denominator_ ? Kind::half : Kind::fraction;
}

BigInt Restriction::operator()(const BigInt& heap) const {
  if (heap.is_zero()) return 0;
  switch (kind_) {
    case Kind::constant:
      return std::min(heap, numerator_);
    case Kind::half:
      return heap >> 1;
    case Kind::under_half:
      return (heap - 1) >> 1;
    case Kind::sqrt:
      return isqrt(heap);
    case Kind::pow2:
      return power_of_two(heap.bit_length() - 1) - 1;
    case Kind::fraction:
      break;
  }
  return heap * numerator_ / denominator_;
}

std::optional<HeapRule> Restriction::as_subtraction(bool complement) const {
  if (kind_ != Kind::constant || numerator_.bit_length() > 62) return std::nullopt;
  return SubtractionSet{.ranges = {{1, numerator_.small()}}, .complement = complement};
}

}  // namespace bouton

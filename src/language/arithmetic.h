// What each operator means, twice over: on machine integers, declining where they fall short, and
// exactly. Whatever declines is evaluated again exactly, so an overflow never changes a value.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "language/expression.h"
#include "language/formula.h"
#include "maths/residues.h"

namespace bouton::language {

// The longest number that a power or a product may make.
constexpr std::uint64_t max_bits = 1 << 20;

// Thrown where an expression has no value. Whoever evaluates it adds the position.
struct Undefined {
  std::string reason;  // "division by zero"
};

std::int64_t square_root(std::int64_t n);
bool raise(std::int64_t base, std::int64_t exponent, std::int64_t& out);

// Floor division and its remainder.
inline bool divide(std::int64_t a, std::int64_t b, std::int64_t& quotient, std::int64_t& rest) {
  if (b == 0 || a == INT64_MIN) return false;
  if (((a | b) >> 32) == 0) {  // several times faster on most processors
    quotient = static_cast<std::uint32_t>(a) / static_cast<std::uint32_t>(b);
  } else {
    quotient = a / b - static_cast<std::int64_t>(a % b != 0 && (a < 0) != (b < 0));
  }
  rest = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) -
                                   static_cast<std::uint64_t>(quotient) * b);
  return true;
}

// False on overflow, or where there is no value. An operator of one operand ignores `b`.
[[gnu::always_inline]] inline bool compute(Op op, std::int64_t a, std::int64_t b,
                                           std::int64_t& out) {
  const auto give = [&out](std::int64_t value) {
    out = value;
    return true;
  };
  std::int64_t unused = 0;
  // clang-format off
  switch (op) {
    case Op::negate:      return a != INT64_MIN && give(-a);
    case Op::logical_not: return give(a == 0);
    case Op::abs:         return a != INT64_MIN && give(std::abs(a));
    case Op::isqrt:       return a >= 0 && give(square_root(a));
    case Op::prime:       return give(is_prime(a));
    case Op::popcount:    return a >= 0 && give(std::popcount(static_cast<std::uint64_t>(a)));
    case Op::v2:          return a != 0 && give(std::countr_zero(static_cast<std::uint64_t>(a)));
    case Op::bit_not:     return give(~a);
    case Op::add:         return !__builtin_add_overflow(a, b, &out);
    case Op::subtract:    return !__builtin_sub_overflow(a, b, &out);
    case Op::multiply:    return !__builtin_mul_overflow(a, b, &out);
    case Op::divide:      return divide(a, b, out, unused);
    case Op::modulo:      return divide(a, b, unused, out);
    case Op::power:       return raise(a, b, out);
    case Op::bit_xor:     return give(a ^ b);
    case Op::bit_and:     return give(a & b);
    case Op::bit_or:      return give(a | b);
    case Op::shift_right: return b >= 0 && give(a >> std::min<std::int64_t>(b, 63));
    case Op::dist:        return !__builtin_sub_overflow(std::max(a, b), std::min(a, b), &out);
    case Op::min:         return give(std::min(a, b));
    case Op::max:         return give(std::max(a, b));
    case Op::gcd:         return a != INT64_MIN && b != INT64_MIN && give(std::gcd(a, b));
    case Op::equal:       return give(a == b);
    case Op::unequal:     return give(a != b);
    case Op::less:        return give(a < b);
    case Op::at_most:     return give(a <= b);
    case Op::greater:     return give(a > b);
    case Op::at_least:    return give(a >= b);
    case Op::logical_and: return give((a != 0) & (b != 0));
    case Op::logical_or:  return give((a | b) != 0);
    default:              return false;
  }
  // clang-format on
}

// These throw Undefined, or LimitError for a number beyond max_bits.
BigInt compute_exactly(Op op, const BigInt& a, const BigInt& b);
BigInt evaluate(const Expr& expr, const Heaps& variables);

// One grundy(...) of an expression. It remembers recent answers, because a box asks for the same
// ones again and again.
class GameCall {
 public:
  GameCall(std::string name, GameValue value) : name_(std::move(name)), value_(std::move(value)) {}

  const std::string& name() const { return name_; }
  bool compute(View arguments, std::int64_t& out);
  BigInt compute_exactly(const Heaps& arguments) const;

 private:
  std::string name_;
  GameValue value_;
  std::vector<std::int64_t> recent_;  // records of a value (-1 if unused) and its arguments
  std::size_t records_ = 0;
};

}  // namespace bouton::language

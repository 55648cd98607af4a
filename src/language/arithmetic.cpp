#include "language/arithmetic.h"

#include <cmath>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton::language {
namespace {

constexpr std::size_t remembered_words = 1 << 17;

void expect_bits(const BigInt& bits) {
  if (bits > max_bits) {
    throw LimitError(fmt::format("an expression makes a number of more than {} bits", max_bits));
  }
}

const BigInt& not_negative(const BigInt& n, const char* reason) {
  if (n < 0) throw Undefined{reason};
  return n;
}

const BigInt& not_zero(const BigInt& n, const char* reason) {
  if (n == 0) throw Undefined{reason};
  return n;
}

BigInt exact_power(const BigInt& base, const BigInt& exponent) {
  if (exponent == 0) return 1;
  if (abs(base) <= 1) return exponent.odd() ? base : abs(base);
  expect_bits(exponent * (base.bit_length() - 1));
  return pow(base, static_cast<std::uint64_t>(exponent.small()));
}

BigInt exact_shift(const BigInt& n, const BigInt& shift) {
  if (shift > n.bit_length()) return n < 0 ? -1 : 0;
  return n >> static_cast<std::uint64_t>(shift.small());
}

bool exact_prime(const BigInt& n) {
  if (n < 0 || n.fits()) return n > 0 && is_prime(n.small());
  throw LimitError(fmt::format("prime(...) takes numbers below 2^63, not {}", brief(n)));
}

}  // namespace

std::int64_t square_root(std::int64_t n) {
  // Floating point only proposes; the integers decide.
  auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(n)));
  while (root * root > static_cast<std::uint64_t>(n)) --root;
  while ((root + 1) * (root + 1) <= static_cast<std::uint64_t>(n)) ++root;
  return static_cast<std::int64_t>(root);
}

bool raise(std::int64_t base, std::int64_t exponent, std::int64_t& out) {
  if (exponent < 0) return false;
  for (out = 1; exponent != 0; exponent >>= 1) {
    if ((exponent & 1) && __builtin_mul_overflow(out, base, &out)) return false;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return false;
  }
  return true;
}

BigInt compute_exactly(Op op, const BigInt& a, const BigInt& b) {
  if (op == Op::multiply) expect_bits(a.bit_length() + b.bit_length());
  // clang-format off
  switch (op) {
    case Op::negate:      return -a;
    case Op::logical_not: return int{a == 0};
    case Op::abs:         return abs(a);
    case Op::isqrt:       return isqrt(not_negative(a, "isqrt of a negative number"));
    case Op::prime:       return int{exact_prime(a)};
    case Op::popcount:    return not_negative(a, "popcount of a negative number").popcount();
    case Op::v2:          return not_zero(a, "v2(0)").trailing_zeros();
    case Op::bit_not:     return -a - 1;
    case Op::add:         return a + b;
    case Op::subtract:    return a - b;
    case Op::multiply:    return a * b;
    case Op::divide:      return a / not_zero(b, "division by zero");
    case Op::modulo:      return a % not_zero(b, "division by zero");
    case Op::power:       return exact_power(a, not_negative(b, "a negative exponent"));
    case Op::bit_xor:     return a ^ b;
    case Op::bit_and:     return a & b;
    case Op::bit_or:      return a | b;
    case Op::shift_right: return exact_shift(a, not_negative(b, "a negative shift"));
    case Op::dist:        return abs(a - b);
    case Op::min:         return std::min(a, b);
    case Op::max:         return std::max(a, b);
    case Op::gcd:         return gcd(abs(a), abs(b));
    case Op::equal:       return int{a == b};
    case Op::unequal:     return int{a != b};
    case Op::less:        return int{a < b};
    case Op::at_most:     return int{a <= b};
    case Op::greater:     return int{a > b};
    case Op::at_least:    return int{a >= b};
    case Op::logical_and: return int{a != 0 && b != 0};
    case Op::logical_or:  return int{a != 0 || b != 0};
    default:              throw std::logic_error("not an arithmetic operator");
  }
  // clang-format on
}

BigInt evaluate(const Expr& expr, const Heaps& variables) {
  const auto operand = [&](std::size_t index) { return evaluate(expr[index], variables); };
  switch (expr.op) {
    case Op::number:
      return expr.number;
    case Op::variable:
      return variables[expr.slot];
    case Op::choose:
      return operand(operand(0) != 0 ? 1 : 2);
    case Op::logical_and:
      return int{operand(0) != 0 && operand(1) != 0};
    case Op::logical_or:
      return int{operand(0) != 0 || operand(1) != 0};
    case Op::game: {
      Heaps arguments;
      for (const Expr& argument : expr.operands) arguments.push_back(evaluate(argument, variables));
      return expr.game->compute_exactly(arguments);
    }
    default: {
      const BigInt left = operand(0);
      return compute_exactly(expr.op, left, unary(expr.op) ? left : operand(1));
    }
  }
}

bool GameCall::compute(View arguments, std::int64_t& out) {
  const std::size_t width = arguments.size() + 1;
  if (recent_.empty()) {
    records_ = std::bit_floor(remembered_words / width);
    recent_.assign(records_ * width, -1);
  }
  std::uint64_t hash = 0;
  for (const std::int64_t argument : arguments) hash = hash * 0x9E3779B1U + argument;
  std::int64_t* record = &recent_[static_cast<std::size_t>(hash & (records_ - 1)) * width];
  bool known = record[0] >= 0;
  for (std::size_t index = 1; index < width; ++index)
    known &= record[index] == arguments[index - 1];
  if (!known) {
    try {
      const BigInt value = compute_exactly(to_heaps(arguments));
      if (!value.fits()) return false;
      record[0] = value.small();
    } catch (const Undefined&) {
      return false;
    }
    std::copy(arguments.begin(), arguments.end(), record + 1);
  }
  out = record[0];
  return true;
}

BigInt GameCall::compute_exactly(const Heaps& arguments) const {
  for (const BigInt& argument : arguments) not_negative(argument, "a negative heap in grundy(...)");
  try {
    return value_(arguments);
  } catch (const InputError& error) {
    throw Undefined{error.what()};
  }
}

}  // namespace bouton::language

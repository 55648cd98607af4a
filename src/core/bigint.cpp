// Arithmetic beyond 64 bits. Boost is confined to this file because it is slow to compile.
#include "bouton/bigint.h"

#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <cmath>
#include <mutex>
#include <numeric>
#include <vector>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

namespace mp = boost::multiprecision;
using Number = mp::number<mp::cpp_int_backend<>, mp::et_off>;

// About 2.5 million digits: far above any input, and low enough that a product ends in a second.
constexpr std::uint64_t max_bits = std::uint64_t{1} << 23;
// From this size on, a number keeps its decimal digits once they are known.
constexpr std::uint64_t remembered_bits = 1024;
// From this size on, division and printing go by halves, down to pieces of so many digits.
constexpr std::size_t long_bits = 4096;
constexpr unsigned piece_digits = 300;

void expect_bits(std::uint64_t bits) {
  if (bits > max_bits) {
    throw LimitError(fmt::format("a number would need more than {} bits, the limit", max_bits));
  }
}

std::uint64_t magnitude(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return value < 0 ? 0 - bits : bits;
}

std::size_t bits_of(const Number& n) { return n.is_zero() ? 0 : mp::msb(n) + 1; }

struct Division {
  Number quotient;
  Number remainder;
};

// For a >= 0 and b > 0. Boost's division is quadratic but its multiplication is not, so a long
// quotient is found in halves, each estimated from the leading bits of the divisor.
Division divide_long(const Number& a, const Number& b) {
  constexpr std::size_t spare_bits = 64;  // with these, an estimate is at most 1 too high
  const std::size_t divisor_bits = bits_of(b);
  const std::size_t quotient_bits = std::max(bits_of(a), divisor_bits) - divisor_bits;
  Division result;
  if (std::min(quotient_bits, divisor_bits) < long_bits) {
    mp::divide_qr(a, b, result.quotient, result.remainder);
  } else if (divisor_bits > quotient_bits + spare_bits) {
    const std::size_t dropped = divisor_bits - quotient_bits - spare_bits / 2;
    result.quotient = divide_long(a >> dropped, b >> dropped).quotient;
    result.remainder = a - result.quotient * b;
    for (; result.remainder.sign() < 0; result.remainder += b) --result.quotient;
  } else {
    const std::size_t half = quotient_bits / 2;
    const Number head = a >> half;
    const Division high = divide_long(head, b);
    result = divide_long(a - ((head - high.remainder) << half), b);
    result.quotient += high.quotient << half;
  }
  return result;
}

// Appends exactly piece_digits << level digits. powers[k] is 10^(piece_digits << k).
void append_digits(const Number& n, const std::vector<Number>& powers, std::size_t level,
                   std::string& out) {
  if (level == 0) {
    const std::string digits = n.str();
    out.append(piece_digits - digits.size(), '0').append(digits);
    return;
  }
  const Division halves = divide_long(n, powers[level - 1]);
  append_digits(halves.quotient, powers, level - 1, out);
  append_digits(halves.remainder, powers, level - 1, out);
}

std::string to_decimal(const Number& n) {
  const Number size = mp::abs(n);
  if (bits_of(size) < long_bits) return n.str();
  std::vector<Number> powers = {mp::pow(Number(10), piece_digits)};
  while (2 * (bits_of(powers.back()) - 1) < bits_of(size)) {
    powers.push_back(powers.back() * powers.back());
  }
  std::string digits;
  append_digits(size, powers, powers.size(), digits);
  return digits.replace(0, digits.find_first_not_of('0'), n.sign() < 0 ? "-" : "");
}

}  // namespace

struct Wide {
  explicit Wide(Number value) : number(std::move(value)) {}

  Number number;
  // Conversion is slow, and every move of an answer prints the heaps that it leaves alone.
  mutable std::string digits;
  mutable std::once_flag converted;

  // `spare` holds an inline value, so that a wide one is never copied.
  static const Number& of(const BigInt& n, Number& spare) {
    return n.big_ ? n.big_->number : spare = n.small_;
  }

  static BigInt make(Number number) {
    if (number >= INT64_MIN && number <= INT64_MAX) return number.convert_to<std::int64_t>();
    BigInt result(number.sign());
    result.big_ = std::make_shared<const Wide>(std::move(number));
    return result;
  }

  template <typename Operation>
  [[gnu::noinline]] static BigInt apply(const BigInt& a, const BigInt& b, Operation operation) {
    Number x;
    Number y;
    return make(operation(of(a, x), of(b, y)));
  }

  [[gnu::noinline]] static std::pair<BigInt, BigInt> divide(const BigInt& a, const BigInt& b) {
    if (b.is_zero()) throw InputError("division by zero");
    Number x;
    Number y;
    Division result;
    if (b.bit_length() < long_bits) {
      mp::divide_qr(of(a, x), of(b, y), result.quotient, result.remainder);
    } else {
      result = divide_long(mp::abs(of(a, x)), mp::abs(of(b, y)));
      result.quotient *= a.sign() * b.sign();
      result.remainder *= a.sign();
    }
    if (result.remainder.sign() * b.sign() < 0) {
      --result.quotient;
      result.remainder += of(b, y);
    }
    return {make(std::move(result.quotient)), make(std::move(result.remainder))};
  }
};

BigInt BigInt::from_unsigned(std::uint64_t value) { return Wide::make(value); }

int BigInt::compare(const BigInt& a, const BigInt& b) {
  if (b.fits()) return a.sign();
  if (a.fits()) return -b.sign();
  return a.big_->number.compare(b.big_->number);
}

BigInt BigInt::parse(std::string_view digits, int base) {
  const bool negative = digits.starts_with('-');
  const std::string_view body = digits.substr(negative ? 1 : 0);
  const std::size_t chunk = base == 10 ? 18 : base == 16 ? 15 : 62;
  BigInt value;
  if (body.size() > chunk) {
    // Halving keeps the cost near that of one multiplication.
    const std::size_t low = body.size() / 2;
    const std::string_view head = body.substr(0, body.size() - low);
    const std::string_view tail = body.substr(head.size());
    if (head.starts_with('-') || tail.starts_with('-')) {
      throw InputError(quote(digits) + " is not a whole number");
    }
    value = parse(head, base) * pow(base, low) + parse(tail, base);
  } else {
    std::uint64_t small = 0;
    const char* end = body.data() + body.size();
    const auto read = std::from_chars(body.data(), end, small, base);
    if (read.ec != std::errc() || read.ptr != end) {
      throw InputError(quote(digits) + " is not a whole number");
    }
    value = small;
  }
  return negative ? -value : value;
}

std::string BigInt::str() const {
  if (!big_) return std::to_string(small_);
  if (bit_length() < remembered_bits) return big_->number.str();
  std::call_once(big_->converted, [&] { big_->digits = to_decimal(big_->number); });
  return big_->digits;
}

std::int64_t BigInt::to_int64() const {
  if (big_) throw LimitError(brief(*this) + " is too large here: the limit is 2^63 - 1");
  return small_;
}

std::optional<std::uint64_t> BigInt::to_uint64() const {
  if (sign() < 0 || bit_length() > 64) return std::nullopt;
  return big_ ? big_->number.convert_to<std::uint64_t>() : magnitude(small_);
}

bool BigInt::bit(std::uint64_t index) const {
  if (!big_) return index < 64 && ((magnitude(small_) >> index) & 1) != 0;
  return index < max_bits * 2 && mp::bit_test(big_->number, static_cast<std::size_t>(index));
}

std::uint64_t BigInt::bit_length() const {
  if (!big_) return std::bit_width(magnitude(small_));
  const auto& limbs = big_->number.backend();
  const std::uint64_t last = limbs.size() - 1;
  return last * 8 * sizeof(mp::limb_type) + std::bit_width(limbs.limbs()[last]);
}

std::uint64_t BigInt::popcount() const {
  if (!big_) return std::popcount(magnitude(small_));
  const auto& limbs = big_->number.backend();
  std::uint64_t ones = 0;
  for (std::size_t i = 0; i < limbs.size(); ++i) ones += std::popcount(limbs.limbs()[i]);
  return ones;
}

std::uint64_t BigInt::trailing_zeros() const {
  return big_ ? mp::lsb(mp::abs(big_->number)) : std::countr_zero(magnitude(small_));
}

BigInt operator+(const BigInt& a, const BigInt& b) {
  std::int64_t sum = 0;
  if (a.fits() && b.fits() && !__builtin_add_overflow(a.small_, b.small_, &sum)) return sum;
  return Wide::apply(a, b, std::plus<>());
}

BigInt operator-(const BigInt& a, const BigInt& b) {
  std::int64_t gap = 0;
  if (a.fits() && b.fits() && !__builtin_sub_overflow(a.small_, b.small_, &gap)) return gap;
  return Wide::apply(a, b, std::minus<>());
}

BigInt operator*(const BigInt& a, const BigInt& b) {
  std::int64_t product = 0;
  if (a.fits() && b.fits() && !__builtin_mul_overflow(a.small_, b.small_, &product)) return product;
  expect_bits(a.bit_length() + b.bit_length());
  return Wide::apply(a, b, std::multiplies<>());
}

BigInt operator/(const BigInt& a, const BigInt& b) {
  if (!a.fits() || !b.fits() || b.small_ <= 0) return Wide::divide(a, b).first;
  return a.small_ / b.small_ - (a.small_ % b.small_ < 0 ? 1 : 0);
}

BigInt operator%(const BigInt& a, const BigInt& b) {
  if (!a.fits() || !b.fits() || b.small_ <= 0) return Wide::divide(a, b).second;
  const std::int64_t remainder = a.small_ % b.small_;
  return remainder < 0 ? remainder + b.small_ : remainder;
}

BigInt operator^(const BigInt& a, const BigInt& b) {
  return a.fits() && b.fits() ? a.small_ ^ b.small_ : Wide::apply(a, b, std::bit_xor<>());
}

BigInt operator&(const BigInt& a, const BigInt& b) {
  return a.fits() && b.fits() ? a.small_ & b.small_ : Wide::apply(a, b, std::bit_and<>());
}

BigInt operator|(const BigInt& a, const BigInt& b) {
  return a.fits() && b.fits() ? a.small_ | b.small_ : Wide::apply(a, b, std::bit_or<>());
}

BigInt operator<<(const BigInt& a, std::uint64_t shift) {
  if (a.is_zero()) return a;
  expect_bits(std::min(shift, max_bits) + a.bit_length());
  if (a.bit_length() + shift < 63) return a.small_ * (std::int64_t{1} << shift);
  Number spare;
  return Wide::make(Wide::of(a, spare) << static_cast<std::size_t>(shift));
}

BigInt operator>>(const BigInt& a, std::uint64_t shift) {
  if (shift >= a.bit_length()) return a.sign() < 0 ? -1 : 0;
  if (a.fits()) return a.small_ >> shift;
  if (a.sign() < 0) return a / (BigInt(1) << shift);
  Number spare;
  return Wide::make(Wide::of(a, spare) >> static_cast<std::size_t>(shift));
}

BigInt abs(const BigInt& n) { return n.sign() < 0 ? -n : n; }

BigInt gcd(const BigInt& a, const BigInt& b) {
  if (a.fits() && b.fits()) return std::gcd(magnitude(a.small()), magnitude(b.small()));
  return Wide::apply(a, b, [](const Number& x, const Number& y) { return mp::gcd(x, y); });
}

BigInt isqrt(const BigInt& n) {
  if (n.sign() < 0) throw InputError("the square root of a negative number");
  if (n.fits() && n.small() < (std::int64_t{1} << 62)) {
    // Floating point only supplies the first guess.
    auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(n.small())));
    while (root * root > n.small()) --root;
    while ((root + 1) * (root + 1) <= n.small()) ++root;
    return root;
  }
  Number spare;
  return Wide::make(mp::sqrt(Wide::of(n, spare)));
}

BigInt pow(const BigInt& base, std::uint64_t exponent) {
  if (base.bit_length() > 1)
    expect_bits(std::min(exponent, max_bits + 1) * (base.bit_length() - 1));
  BigInt power = 1;
  for (int bit = static_cast<int>(std::bit_width(exponent)) - 1; bit >= 0; --bit) {
    power *= power;
    if (((exponent >> bit) & 1) != 0) power *= base;
  }
  return power;
}

BigInt pow_mod(const BigInt& base, const BigInt& exponent, const BigInt& modulus) {
  const BigInt reduced = base % modulus;
  BigInt power = BigInt(1) % modulus;
  for (std::uint64_t bit = exponent.bit_length(); bit-- > 0;) {
    power = power * power % modulus;
    if (exponent.bit(bit)) power = power * reduced % modulus;
  }
  return power;
}

}  // namespace bouton

// Signed integers of any size. Values that fit 64 bits stay inline and never allocate.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace bouton {

class BigInt {
 public:
  BigInt() = default;
  template <std::signed_integral T>
  BigInt(T value) : small_(value) {}
  template <std::unsigned_integral T>
  BigInt(T value) : small_(static_cast<std::int64_t>(value)) {
    if (small_ < 0) *this = from_unsigned(value);
  }

  // Reads digits of base 2, 10 or 16, after an optional minus. Throws InputError on anything else.
  static BigInt parse(std::string_view digits, int base = 10);
  std::string str() const;

  bool fits() const { return !big_; }            // in a std::int64_t
  std::int64_t small() const { return small_; }  // meaningful only if fits()
  std::int64_t to_int64() const;                 // throws LimitError unless fits()
  std::optional<std::uint64_t> to_uint64() const;

  int sign() const { return static_cast<int>(small_ > 0) - static_cast<int>(small_ < 0); }
  bool is_zero() const { return small_ == 0; }
  bool odd() const { return bit(0); }

  // These read the absolute value. trailing_zeros (the 2-adic valuation) needs it to be non-zero.
  bool bit(std::uint64_t index) const;
  std::uint64_t bit_length() const;
  std::uint64_t popcount() const;
  std::uint64_t trailing_zeros() const;

  friend bool operator==(const BigInt& a, const BigInt& b) {
    return a.fits() && b.fits() ? a.small_ == b.small_ : compare(a, b) == 0;
  }
  friend std::strong_ordering operator<=>(const BigInt& a, const BigInt& b) {
    return a.fits() && b.fits() ? a.small_ <=> b.small_ : compare(a, b) <=> 0;
  }

  friend BigInt operator+(const BigInt& a, const BigInt& b);
  friend BigInt operator-(const BigInt& a, const BigInt& b);
  friend BigInt operator*(const BigInt& a, const BigInt& b);
  // Division rounds down and a remainder has the divisor's sign, as in mathematics: -1 % 3 == 2.
  friend BigInt operator/(const BigInt& a, const BigInt& b);
  friend BigInt operator%(const BigInt& a, const BigInt& b);
  friend BigInt operator^(const BigInt& a, const BigInt& b);
  friend BigInt operator&(const BigInt& a, const BigInt& b);
  friend BigInt operator|(const BigInt& a, const BigInt& b);
  friend BigInt operator<<(const BigInt& a, std::uint64_t shift);
  friend BigInt operator>>(const BigInt& a, std::uint64_t shift);
  BigInt operator-() const { return BigInt(0) - *this; }

  BigInt& operator+=(const BigInt& b) { return *this = *this + b; }
  BigInt& operator-=(const BigInt& b) { return *this = *this - b; }
  BigInt& operator*=(const BigInt& b) { return *this = *this * b; }
  BigInt& operator/=(const BigInt& b) { return *this = *this / b; }
  BigInt& operator%=(const BigInt& b) { return *this = *this % b; }
  BigInt& operator^=(const BigInt& b) { return *this = *this ^ b; }
  BigInt& operator&=(const BigInt& b) { return *this = *this & b; }
  BigInt& operator|=(const BigInt& b) { return *this = *this | b; }
  BigInt& operator<<=(std::uint64_t shift) { return *this = *this << shift; }
  BigInt& operator>>=(std::uint64_t shift) { return *this = *this >> shift; }
  BigInt& operator++() { return *this += 1; }
  BigInt& operator--() { return *this -= 1; }

 private:
  friend struct Wide;
  static BigInt from_unsigned(std::uint64_t value);
  static int compare(const BigInt& a, const BigInt& b);

  std::int64_t small_ = 0;  // the value, or its sign when big_ is set
  std::shared_ptr<const struct Wide> big_;
};

BigInt abs(const BigInt& n);
BigInt gcd(const BigInt& a, const BigInt& b);
BigInt isqrt(const BigInt& n);  // rounded down; n >= 0
BigInt pow(const BigInt& base, std::uint64_t exponent);
BigInt pow_mod(const BigInt& base, const BigInt& exponent, const BigInt& modulus);

}  // namespace bouton

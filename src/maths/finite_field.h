// GF(p^n), with each polynomial written as the integer whose base-p digits are its coefficients.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace bouton {

class FiniteField {
 public:
  // `prime` is prime, and `polynomial` is at least `prime` and below 2^62. Until both tests below
  // have passed this may be no field.
  FiniteField(std::int64_t prime, std::int64_t polynomial);
  bool monic() const { return polynomial_ / size_ == 1; }
  // The polynomial must be monic.
  bool irreducible() const;

  std::int64_t size() const { return size_; }
  std::int64_t times(std::int64_t a, std::int64_t b) const;
  std::int64_t inverse(std::int64_t element) const { return power(element, size_ - 2); }
  // "x^2 + 2x + 1".
  std::string print(std::int64_t polynomial) const;

 private:
  using Coefficients = std::array<std::int64_t, 124>;  // enough for a product

  Coefficients coefficients(std::int64_t polynomial) const;
  std::int64_t binary_times(std::int64_t a, std::int64_t b) const;
  std::int64_t power(std::int64_t base, std::int64_t exponent) const;

  std::int64_t prime_;
  std::int64_t polynomial_;
  std::int64_t size_ = 1;
  std::size_t degree_ = 0;
};

}  // namespace bouton

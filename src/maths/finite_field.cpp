#include "maths/finite_field.h"

#include "core/text.h"
#include "maths/residues.h"

namespace bouton {

FiniteField::FiniteField(std::int64_t prime, std::int64_t polynomial)
    : prime_(prime), polynomial_(polynomial) {
  for (; size_ <= polynomial / prime; size_ *= prime) ++degree_;
}

// Rabin's test. Once x^size = x the ring is a product of fields, where only a unit u has
// u^(size-1) = 1, so that takes the place of a greatest common divisor.
bool FiniteField::irreducible() const {
  if (degree_ == 1) return true;
  const std::int64_t x = prime_;
  if (power(x, size_) != x) return false;
  const auto degree = static_cast<std::int64_t>(degree_);
  for (const std::int64_t factor : prime_factors(degree)) {
    std::int64_t conjugate = x;
    for (std::int64_t i = 0; i < degree / factor; ++i) conjugate = power(conjugate, prime_);
    const std::int64_t less_x =
        conjugate / x % prime_ > 0 ? conjugate - x : conjugate + (prime_ - 1) * x;
    if (power(less_x, size_ - 1) != 1) return false;
  }
  return true;
}

FiniteField::Coefficients FiniteField::coefficients(std::int64_t polynomial) const {
  Coefficients result{};
  for (std::size_t i = 0; polynomial > 0; polynomial /= prime_) result[i++] = polynomial % prime_;
  return result;
}

std::int64_t FiniteField::binary_times(std::int64_t a, std::int64_t b) const {
  std::int64_t product = 0;
  for (; b > 0; b >>= 1) {
    if ((b & 1) != 0) product ^= a;
    a <<= 1;
    if (a >= size_) a ^= polynomial_;
  }
  return product;
}

std::int64_t FiniteField::times(std::int64_t a, std::int64_t b) const {
  if (prime_ == 2) return binary_times(a, b);
  Coefficients product{};
  const auto add_multiple = [&](const Coefficients& term, std::int64_t factor, std::size_t shift) {
    for (std::size_t i = 0; i < degree_; ++i) {
      product[i + shift] = (product[i + shift] + multiply_mod(term[i], factor, prime_)) % prime_;
    }
  };
  const Coefficients left = coefficients(a);
  for (std::size_t shift = 0; b > 0; b /= prime_) add_multiple(left, b % prime_, shift++);
  const Coefficients modulus = coefficients(polynomial_);
  for (std::size_t shift = degree_ - 1; shift-- > 0;) {
    add_multiple(modulus, prime_ - product[shift + degree_], shift);
  }
  std::int64_t result = 0;
  for (std::size_t i = degree_; i-- > 0;) result = result * prime_ + product[i];
  return result;
}

std::int64_t FiniteField::power(std::int64_t base, std::int64_t exponent) const {
  return power_by(base, exponent, [this](std::int64_t a, std::int64_t b) { return times(a, b); });
}

std::string FiniteField::print(std::int64_t polynomial) const {
  const Coefficients all = coefficients(polynomial);
  std::vector<std::string> terms;
  for (std::size_t i = degree_ + 1; i-- > 0;) {
    if (all[i] == 0) continue;
    const std::string factor = all[i] == 1 && i > 0 ? "" : std::to_string(all[i]);
    terms.push_back(factor + (i == 0 ? "" : i == 1 ? "x" : fmt::format("x^{}", i)));
  }
  return join(terms, " + ");
}

}  // namespace bouton

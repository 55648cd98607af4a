// Multiplication modulo a machine integer: primes, factors and the group of units.
#pragma once

#include <cstdint>
#include <vector>

namespace bouton {

inline std::int64_t multiply_mod(std::int64_t a, std::int64_t b, std::int64_t modulus) {
  if ((a | b) >> 31 == 0) return a * b % modulus;
  return static_cast<std::int64_t>(static_cast<__int128>(a) * b % modulus);
}

// base^exponent under any multiplication whose identity is 1.
template <typename Multiply>
std::int64_t power_by(std::int64_t base, std::int64_t exponent, const Multiply& multiply) {
  std::int64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = multiply(result, base);
    base = multiply(base, base);
  }
  return result;
}

bool is_prime(std::int64_t n);
// The distinct prime factors of a number below 2^62, ascending.
std::vector<std::int64_t> prime_factors(std::int64_t n);

// The residues coprime to a modulus from 2 to 2^62.
class Units {
 public:
  explicit Units(std::int64_t modulus);

  std::int64_t modulus() const { return modulus_; }
  std::int64_t count() const { return count_; }
  // The factors into which the Chinese remainder theorem splits the modulus.
  std::vector<std::int64_t> prime_powers() const;

  bool contains(std::int64_t number) const;
  std::int64_t times(std::int64_t a, std::int64_t b) const { return multiply_mod(a, b, modulus_); }
  std::int64_t inverse(std::int64_t unit) const;
  // How many units lie below this one.
  std::int64_t rank(std::int64_t unit) const { return count_up_to(unit - 1); }
  // `rank` is below count().
  std::int64_t with_rank(std::int64_t rank) const;

 private:
  std::int64_t count_up_to(std::int64_t bound) const;

  std::int64_t modulus_;
  std::vector<std::int64_t> primes_;
  std::vector<std::int64_t> signed_divisors_;  // the squarefree ones, times their Möbius sign
  std::int64_t count_ = 0;
};

}  // namespace bouton

#include "maths/residues.h"

#include <algorithm>
#include <numeric>

namespace bouton {
namespace {

// As witnesses, these make the Miller-Rabin test exact on 64 bits, and the first four below
// 3,215,031,751.
constexpr std::int64_t small_primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

bool passes_miller_rabin(std::int64_t n, std::int64_t witness) {
  const auto times = [n](std::int64_t a, std::int64_t b) { return multiply_mod(a, b, n); };
  std::int64_t exponent = n - 1;
  while (exponent % 2 == 0) exponent /= 2;
  std::int64_t power = power_by(witness, exponent, times);
  if (power == 1) return true;
  for (; exponent < n - 1; exponent *= 2) {
    if (power == n - 1) return true;
    power = times(power, power);
  }
  return false;
}

// A proper factor of a composite number, by Pollard's rho method.
std::int64_t some_factor(std::int64_t n) {
  for (const std::int64_t prime : small_primes) {
    if (n % prime == 0) return prime;
  }
  for (std::int64_t constant = 1;; ++constant) {
    const auto next = [&](std::int64_t x) { return (multiply_mod(x, x, n) + constant) % n; };
    std::int64_t slow = 2;
    std::int64_t fast = 2;
    std::int64_t factor = 1;
    while (factor == 1) {
      slow = next(slow);
      fast = next(next(fast));
      factor = std::gcd(slow - fast, n);
    }
    if (factor != n) return factor;
  }
}

}  // namespace

bool is_prime(std::int64_t n) {
  if (n < 2) return false;
  for (const std::int64_t prime : small_primes) {
    if (n % prime == 0) return n == prime;
  }
  if (n < 41 * 41) return true;
  return std::all_of(small_primes, small_primes + (n < 3'215'031'751 ? 4 : 12),
                     [n](std::int64_t witness) { return passes_miller_rabin(n, witness); });
}

std::vector<std::int64_t> prime_factors(std::int64_t n) {
  std::vector<std::int64_t> primes;
  while (n > 1) {
    std::int64_t prime = n;
    while (!is_prime(prime)) prime = some_factor(prime);
    primes.push_back(prime);
    while (n % prime == 0) n /= prime;
  }
  std::sort(primes.begin(), primes.end());
  return primes;
}

Units::Units(std::int64_t modulus)
    : modulus_(modulus), primes_(prime_factors(modulus)), signed_divisors_{1} {
  for (const std::int64_t prime : primes_) {
    const std::size_t known = signed_divisors_.size();
    for (std::size_t i = 0; i < known; ++i)
      signed_divisors_.push_back(-prime * signed_divisors_[i]);
  }
  count_ = count_up_to(modulus);
}

std::vector<std::int64_t> Units::prime_powers() const {
  std::vector<std::int64_t> powers;
  for (const std::int64_t prime : primes_) {
    std::int64_t power = prime;
    while (modulus_ / power % prime == 0) power *= prime;
    powers.push_back(power);
  }
  return powers;
}

bool Units::contains(std::int64_t number) const {
  return std::none_of(primes_.begin(), primes_.end(),
                      [number](std::int64_t prime) { return number % prime == 0; });
}

std::int64_t Units::inverse(std::int64_t unit) const {
  return power_by(unit, count_ - 1, [this](std::int64_t a, std::int64_t b) { return times(a, b); });
}

// Inclusion and exclusion over the prime factors.
std::int64_t Units::count_up_to(std::int64_t bound) const {
  std::int64_t count = 0;
  for (const std::int64_t divisor : signed_divisors_) count += bound / divisor;
  return count;
}

std::int64_t Units::with_rank(std::int64_t rank) const {
  std::int64_t low = 1;
  std::int64_t high = modulus_ - 1;
  while (low < high) {
    const std::int64_t middle = low + (high - low) / 2;
    if (count_up_to(middle) > rank) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace bouton

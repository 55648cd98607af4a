#include "tools/growth/formulas.h"

#include <map>

#include "bouton/error.h"
#include "core/text.h"
#include "maths/binary_recursions.h"

namespace bouton::growth {
namespace {

// A recursion f(2^k + i) = own part + 2 f(i) + f(i + 1), unrolled from the top: what is left to add
// is a sum of weight * f(argument), and the largest argument goes first so that each is met once.
// step(k, i, weight) adds the weight times the own part, and says whether the two terms follow.
template <typename Step>
void unroll(const BigInt& n, Budget& budget, Step step) {
  if (n.bit_length() > max_toothpick_bits) {
    throw LimitError(
        fmt::format("the largest stage for this recursion is 2^{}-1", max_toothpick_bits));
  }
  std::map<BigInt, BigInt, std::greater<>> weights{{n, 1}};
  while (!weights.empty() && !weights.begin()->first.is_zero()) {
    const auto top = weights.extract(weights.begin());
    const std::uint64_t k = top.key().bit_length() - 1;
    const BigInt i = top.key() - (BigInt(1) << k);
    budget.step(10 + k / 16);
    if (!step(k, i, top.mapped())) continue;
    weights[i] += top.mapped() << 1;
    weights[i + 1] += top.mapped();
  }
}

}  // namespace

BigInt ulam_warburton_total(const BigInt& n, Budget& budget) {
  return n.is_zero() ? 0 : (4 * weight_sum(3, n, budget) - 1) / 3;
}

// With B = 2^k: T(B) = (2 B^2 + 1) / 3, and T(B + i) = T(B) + 2 T(i) + T(i + 1) - 1.
BigInt toothpick_total(const BigInt& n, Budget& budget) {
  BigInt thrice;
  unroll(n, budget, [&](std::uint64_t k, const BigInt& i, const BigInt& weight) {
    thrice += (weight << (2 * k + 1)) + weight * (i.is_zero() ? 1 : -2);
    return !i.is_zero();
  });
  return thrice / 3;
}

// C(1) = 1, and C(B + i) = B^2 / 2 + 2 C(i) + C(i + 1), less 1 if i = B - 1.
BigInt corner_total(const BigInt& n, Budget& budget) {
  BigInt total;
  unroll(n, budget, [&](std::uint64_t k, const BigInt& i, const BigInt& weight) {
    total += k == 0 ? weight : weight << (2 * k - 1);
    if (k > 0 && i.popcount() == k) total -= weight;
    return k > 0;
  });
  return total;
}

BigInt leftist_total(const BigInt& n, Budget& budget) {
  return weight_sum(2, n >> 1, budget) + weight_sum(2, (n + 1) >> 1, budget);
}

BigInt t_toothpick_total(const BigInt& n, Budget& budget) {
  if (n <= 1) return n;
  return 2 * (weight_sum(3, n, budget) + weight_sum(3, n - 1, budget) - 2) / 3 + n;
}

BigInt nim_total(const BigInt& n, Budget& budget) { return weight_sum(3, n, budget); }

Quadratic quadratic_through(const BigInt& n, Budget& budget) {
  const BigInt m = n >> n.trailing_zeros();
  const BigInt a = weight_sum(3, m, budget);
  const BigInt common = gcd(4 * a, 3 * m * m);
  return {m, a, 4 * a / common, 3 * m * m / common};
}

BigInt sharp_bound(const BigInt& n) { return (4 * n * n - 1) / 3; }

}  // namespace bouton::growth

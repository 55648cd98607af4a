#include "maths/binary_recursions.h"

namespace bouton {

// S(2m) = (base + 1) S(m), and S(2m + 1) has one more term, base^(number of 1 bits of m).
BigInt weight_sum(int base, const BigInt& n, Budget& budget) {
  BigInt sum;
  BigInt term = 1;
  for (std::uint64_t bit = n.bit_length(); bit-- > 0;) {
    budget.step(1 + sum.bit_length() / 256);
    sum *= base + 1;
    if (!n.bit(bit)) continue;
    sum += term;
    term *= base;
  }
  return sum;
}

// c(2m) = 4 c(m) and c(2m + 1) = c(m) + c(m + 1).
BigInt lost_cells(const BigInt& side, Budget& budget) {
  BigInt here = 0;  // c(m), where m is the leading bits of the side
  BigInt next = 1;  // c(m + 1)
  for (std::uint64_t bit = side.bit_length(); bit-- > 0;) {
    budget.step(1 + here.bit_length() / 256);
    const BigInt between = here + next;
    here = side.bit(bit) ? between : 4 * here;
    next = side.bit(bit) ? 4 * next : between;
  }
  return here;
}

}  // namespace bouton

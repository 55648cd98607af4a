// The totals of growth patterns after n stages, for n of any size.
#pragma once

#include <cstdint>

#include "bouton/bigint.h"
#include "bouton/budget.h"

namespace bouton::growth {

// The two toothpick recursions take time cubic in the length of n.
constexpr std::uint64_t max_toothpick_bits = 4096;

BigInt ulam_warburton_total(const BigInt& n, Budget& budget);
BigInt toothpick_total(const BigInt& n, Budget& budget);
BigInt corner_total(const BigInt& n, Budget& budget);
BigInt leftist_total(const BigInt& n, Budget& budget);
BigInt t_toothpick_total(const BigInt& n, Budget& budget);
BigInt nim_total(const BigInt& n, Budget& budget);

// Warburton: at every stage n = m 2^k the Ulam-Warburton total is (numerator / denominator) n^2 -
// 1/3.
struct Quadratic {
  BigInt m;
  BigInt a;  // his a_m
  BigInt numerator;
  BigInt denominator;
};
// The one through stage n >= 1.
Quadratic quadratic_through(const BigInt& n, Budget& budget);

// (4 n^2 - 1) / 3 rounded down, for n >= 1. The total reaches it exactly at the powers of 2.
BigInt sharp_bound(const BigInt& n);

}  // namespace bouton::growth

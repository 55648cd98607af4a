// Counts that obey a recursion on the binary digits of their argument, so that any size will do.
#pragma once

#include "bouton/bigint.h"
#include "bouton/budget.h"

namespace bouton {

// The sum of base^(number of 1 bits of i) over 0 <= i < n.
BigInt weight_sum(int base, const BigInt& n, Budget& budget);

// How many places for the poison make a square chocolate bar lost.
BigInt lost_cells(const BigInt& side, Budget& budget);

}  // namespace bouton

// Pairs of numbers with a given sum and a given Nim-sum: how a heap splits to reach a value.
#pragma once

#include "bouton/bigint.h"

namespace bouton {

// Visits each u >= v >= 0 with u + v = sum and u ^ v = nim_sum, until `visit` returns false.
// Returns whether it saw them all. As u + v = (u ^ v) + 2 (u & v), the bits that u and v share are
// fixed, and each bit of the Nim-sum goes to either.
template <typename Visit>
bool for_each_nim_pair(const BigInt& sum, const BigInt& nim_sum, const Visit& visit) {
  if (sum < nim_sum || sum.odd() != nim_sum.odd()) return true;
  const BigInt shared = (sum - nim_sum) >> 1;
  if (!(shared & nim_sum).is_zero()) return true;
  if (nim_sum.is_zero()) return visit(shared, shared);
  const BigInt top = BigInt(1) << (nim_sum.bit_length() - 1);
  const BigInt free = nim_sum - top;
  BigInt to_v = 0;
  do {
    if (!visit(sum - shared - to_v, shared + to_v)) return false;
    to_v = (to_v + top - free) & free;  // the next subset: the carry jumps the gaps
  } while (!to_v.is_zero());
  return true;
}

}  // namespace bouton

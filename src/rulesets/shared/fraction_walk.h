// The recurrence of Maximum and Minimum Nim under f(n) = nP/Q, rounded down: a step leads from n
// down to n - f(n) - 1. This is the Josephus problem, and has no closed form.
//
// Steps are equal while f stays the same, so each such *run* is one division. A walk from n has at
// most f(n) runs, and about (Q/P) ln 2 for each halving of a larger heap. One that could not end
// within the time limit is refused.
#pragma once

#include <cstdint>

#include "bouton/bigint.h"
#include "bouton/context.h"

namespace bouton {

class FractionWalk {
 public:
  // 1 <= p <= q.
  FractionWalk(BigInt p, BigInt q, Context& context);

  // f at the first heap on the way down where f rises.
  BigInt bound_at_rise(const BigInt& heap) const { return remembered(heap, true); }
  // The number of steps down before they would leave a negative heap.
  BigInt steps_down(const BigInt& heap) const { return remembered(heap, false); }

  // These go up, from n to the least m with m - f(m) > n, and need p < q.
  // The first heap from `least` on that comes down to one where f rises to `bound`.
  BigInt first_from(const BigInt& bound, const BigInt& least) const;
  // The heap so many steps above 0.
  BigInt after_steps(BigInt steps) const;

 private:
  BigInt remembered(const BigInt& heap, bool to_rise) const;
  BigInt descend(const BigInt& heap, bool to_rise) const;
  // About how many runs lie between two values of f.
  BigInt runs_between(const BigInt& low, const BigInt& high) const;
  // The length of a step up from this heap, and the first heap from which it is longer.
  BigInt stride_from(const BigInt& heap) const { return heap * p_ / (q_ - p_) + 1; }
  BigInt end_of_run(const BigInt& stride) const;
  std::uint64_t steps_per_run(const BigInt& number) const;

  BigInt p_;
  BigInt q_;
  Context& context_;
};

}  // namespace bouton

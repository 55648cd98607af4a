#include "rulesets/shared/fraction_walk.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "core/text.h"
#include "rulesets/shared/estimate.h"

namespace bouton {
namespace {

// A walk may end at any run, so this many are tried before its length is estimated.
constexpr int trial_runs = 1000;
// One answer asks for a value several times, so that of a longer walk than this is kept.
constexpr std::int64_t long_walk = 10'000;
constexpr const char* task = "the recurrence for this fraction";

BigInt divided_up(const BigInt& a, const BigInt& b) { return (a + b - 1) / b; }

// A walk down, holding the heap n as nP = bound * Q + rest. So f rises at n when rest < P.
template <typename Int>
struct Descent {
  // Goes through one run and on to the next. False if the walk ends in this one.
  bool next_run(bool to_rise) {
    const Int stride = (bound + 1) * p;
    if (rest >= stride) {
      const Int equal_steps = rest / stride;
      rest -= equal_steps * stride;
      steps += equal_steps;
    }
    if (to_rise && rest < p) return false;
    const Int debt = stride - rest;
    const Int fall = debt <= q ? Int(1) : (debt + q - 1) / q;
    if (fall > bound) return false;
    bound -= fall;
    rest = fall * q - debt;
    ++steps;
    return true;
  }

  Int p;
  Int q;
  Int bound;
  Int rest;
  Int steps = 0;
};

}  // namespace

FractionWalk::FractionWalk(BigInt p, BigInt q, Context& context)
    : p_(std::move(p)), q_(std::move(q)), context_(context) {}

std::uint64_t FractionWalk::steps_per_run(const BigInt& number) const {
  const std::uint64_t words = number.bit_length() / 64;
  return words == 0 && q_.fits() ? 15 : 80 + words * (1 + q_.bit_length() / 128);
}

BigInt FractionWalk::runs_between(const BigInt& low, const BigInt& high) const {
  const BigInt ratio = q_ / p_;
  const BigInt halvings =
      BigInt(std::max(high, ratio).bit_length()) - std::max(low, ratio).bit_length();
  return std::min(high, ratio) - std::min(low, ratio) + ratio * halvings * 2 / 3;
}

BigInt FractionWalk::descend(const BigInt& heap, bool to_rise) const {
  Budget& budget = context_.budget();
  const BigInt bound = heap * p_ / q_;
  const BigInt rest = heap * p_ - bound * q_;
  const auto walk = [&](auto descent, std::uint64_t cost) -> BigInt {
    for (std::uint64_t run = 1; descent.next_run(to_rise); ++run) {
      budget.step(cost);
      if (run != trial_runs) continue;
      // A step meets a rise about once in Q/P times, and a run once in f times.
      expect_work(cost * (to_rise ? std::min(bound / 2, q_ / p_) : runs_between(0, bound)), task,
                  budget);
    }
    return to_rise ? descent.bound : descent.steps;
  };
  // The steps number less than 45 Q, so within these sizes nothing overflows.
  if (q_.bit_length() > 56 || ((bound + 1) * p_).bit_length() > 62) {
    return walk(Descent<BigInt>{p_, q_, bound, rest}, steps_per_run(bound * p_));
  }
  return walk(Descent<std::int64_t>{p_.small(), q_.small(), bound.small(), rest.small()}, 1);
}

BigInt FractionWalk::remembered(const BigInt& heap, bool to_rise) const {
  if (q_ / p_ < long_walk || heap * p_ / q_ < long_walk) return descend(heap, to_rise);
  auto& known =
      context_.cache<std::map<BigInt, BigInt>>(fmt::format("walks {}/{} {}", p_, q_, to_rise));
  const auto found = known.find(heap);
  if (found != known.end()) return found->second;
  return known.emplace(heap, descend(heap, to_rise)).first->second;
}

BigInt FractionWalk::end_of_run(const BigInt& stride) const {
  return divided_up(stride * (q_ - p_), p_);
}

BigInt FractionWalk::first_from(const BigInt& bound, const BigInt& least) const {
  Budget& budget = context_.budget();
  BigInt heap = divided_up(bound * q_, p_);
  for (std::uint64_t run = 1; heap < least; ++run) {
    budget.step(steps_per_run(heap));
    if (run == trial_runs) {
      expect_work(steps_per_run(heap) * runs_between(bound, least * p_ / q_), task, budget);
    }
    const BigInt stride = stride_from(heap);
    heap += stride * divided_up(std::min(end_of_run(stride), least) - heap, stride);
  }
  return heap;
}

BigInt FractionWalk::after_steps(BigInt steps) const {
  BigInt heap = 0;
  while (steps > 0) {
    context_.budget().step(steps_per_run(heap));
    const BigInt stride = stride_from(heap);
    const BigInt equal_steps = std::min(steps, divided_up(end_of_run(stride) - heap, stride));
    heap += stride * equal_steps;
    steps -= equal_steps;
  }
  return heap;
}

}  // namespace bouton

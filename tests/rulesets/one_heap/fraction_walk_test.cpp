// The runs of the recurrence of a fraction, against the same steps taken one at a time.
#include "rulesets/shared/fraction_walk.h"

#include <optional>
#include <string>

#include "support/support.h"

namespace bouton::test {
namespace {

void expect_single_steps(const BigInt& p, const BigInt& q, const BigInt& heap) {
  SCOPED_TRACE(p.str() + "/" + q.str() + " " + heap.str());
  Planner planner;
  const FractionWalk walk(p, q, planner);
  const auto f = [&](const BigInt& n) { return n * p / q; };
  std::optional<BigInt> value;
  BigInt steps = -1;
  for (BigInt n = heap; n >= 0; n -= f(n) + 1, ++steps) {
    if (!value && f(n) > f(n - 1)) value = f(n);
  }
  EXPECT_EQ(walk.bound_at_rise(heap), *value);
  EXPECT_EQ(walk.steps_down(heap), steps);
  if (p == q) return;
  EXPECT_EQ(walk.first_from(*value, heap - f(heap)), heap);
  const BigInt first = walk.after_steps(steps);
  EXPECT_EQ(walk.steps_down(first), steps);
  if (first > 0) {
    EXPECT_EQ(walk.steps_down(first - 1), steps - 1);
  }
}

TEST(FractionWalk, AgreesWithSingleSteps) {
  std::mt19937_64 random(11);
  for (int trial = 0; trial < 400 && !HasFailure(); ++trial) {
    // Both terms of the fraction, and the heap, lie on either side of the machine's integers.
    const BigInt p = 1 + (random() >> (random() % 64));
    const BigInt q = p * (1 + random() % 100) + BigInt(random()) % p;
    expect_single_steps(p, q, BigInt(random() >> (random() % 64)) << (trial % 2 * 8));
  }
}

TEST(FractionWalk, TinyFractionsAreAnsweredOrRefusedUnseen) {
  for (const std::string game : {"maximum", "minimum"}) {
    const Solution solution = solve(game + ":1/10^15 10^19+12345");
    ASSERT_FALSE(solution.winning_moves.empty());
    EXPECT_EQ(solve(to_string(solution.winning_moves[0].to)).outcome, Outcome::P);
    const Result refused = run("solve " + game + ":1/10^15 10^30+12345");
    EXPECT_EQ(refused.status, 3);
    EXPECT_NE(refused.error.find("would take about"), std::string::npos) << refused.error;
  }
}

}  // namespace
}  // namespace bouton::test

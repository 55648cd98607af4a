#include <thread>

#include "bouton/bouton.h"
#include "support/support.h"

namespace bouton::test {
namespace {

// No theorem or table helps, and no search finishes.
constexpr const char* endless = "wythoff 100000 100000";

TEST(Solver, AnswersTextAndPositionsAlike) {
  Solver solver;
  const Position built = position_of(solver.ruleset("nim")->term({1, 3, 5}));
  EXPECT_EQ(to_string(solver.parse("1,3,5")), to_string(built));
  EXPECT_EQ(solver.solve(built).grundy, BigInt(7));
  EXPECT_EQ(solver.value("kayles 12 + nim 10^30").value, pow(BigInt(10), 30) ^ 4);
  EXPECT_EQ(solver.solve("misere 1 1").outcome, Outcome::N);
  EXPECT_EQ(solver.outcome(solver.parse("1 1"), true).value, Outcome::N);
  EXPECT_THROW(solver.value("misere 1 1"), InputError);
}

TEST(Solver, RefusesIllegalPositionsBuiltByHand) {
  Solver solver;
  EXPECT_THROW(solver.solve(position_of(solver.ruleset("nim")->term({-1}))), InputError);
  EXPECT_THROW(solver.value(position_of(solver.ruleset("wythoff")->term({1}))), InputError);
  EXPECT_THROW(solver.solve(position_of({})), InputError);
  EXPECT_THROW(solver.solve(Position()), InputError);
}

TEST(Solver, HandsOverTablesThatOutliveIt) {
  const ValueTable table = Solver().table("nim 200..299 0..99");
  EXPECT_EQ(table.shape, (std::vector<std::int64_t>{100, 100}));
  EXPECT_EQ(table.at({99, 7}), 299 ^ 7);
  EXPECT_THROW(table.at({100, 0}), InputError);
  EXPECT_THROW(table.at({0}), InputError);
  EXPECT_EQ(Solver().table("misere nim 0..1").at({1}), 0);
}

TEST(Solver, DoesNotCountHandedOverTablesAgainstItsLimit) {
  Solver solver;
  const auto free_bytes = [&] {
    solver.forget();
    return solver.budget().bytes_free();
  };
  const std::uint64_t before = free_bytes();
  {
    const ValueTable table = solver.table("wythoff 0..299 0..299");
    EXPECT_EQ(free_bytes(), before);
  }
  EXPECT_EQ(free_bytes(), before);
}

TEST(Solver, FindsPeriodsOfItsOwnRules) {
  Solver solver;
  solver.define("pins: n -> i-1 & n-i | i-1 & n-i-1");
  const Periodicity found = solver.period("pins");
  EXPECT_EQ(found.status, Periodicity::Status::proved);
  EXPECT_EQ(found.period, 12U);
  EXPECT_EQ(solver.rulesets().back().name, "pins");
  EXPECT_THROW(solver.period("pins 0..3"), InputError);
}

TEST(Solver, RefusesBadDescriptions) {
  Solver solver;
  Description description = solver.rulesets().front();
  for (const char* name : {"nim", "table", "", "two words", "7up"}) {
    description.name = name;
    EXPECT_THROW(solver.add(description), InputError) << name;
  }
  EXPECT_THROW(solver.add({.name = "unmade"}), InputError);
}

TEST(Solver, AppliesItsLimitsToRequestsUnlessTheyHaveTheirOwn) {
  Solver solver;
  solver.limits().bytes = 1000;
  Request request{"table", "wythoff 0..99 0..99"};
  StringOutput output;
  EXPECT_THROW(solver.run(request, output), LimitError);
  EXPECT_THROW(solver.table(request), LimitError);
  request.flags.emplace_back("memory-limit", "100M");
  EXPECT_EQ(solver.run(request, output), 0);
  EXPECT_EQ(solver.table(request).size, 10'000U);
}

TEST(Solver, IsCancelledFromAnotherThreadAndThenWorks) {
  Solver solver;
  solver.on_progress([&](const Progress&) { std::thread([&] { solver.cancel(); }).join(); });
  EXPECT_THROW(solver.solve(endless, {.search_only = true}), Cancelled);
  EXPECT_EQ(solver.solve("wythoff 3 5", {.search_only = true}).outcome, Outcome::P);
}

}  // namespace
}  // namespace bouton::test

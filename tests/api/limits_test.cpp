// Requests that once overran a limit or crashed.
#include <unistd.h>

#include "api/command.h"
#include "core/checkpoint.h"
#include "core/text.h"
#include "support/support.h"

namespace bouton::test {
namespace {

TEST(Limits, LongNumbersShortenTheUsualListOfMoves) {
  const std::string position = "minimum:sqrt 10^99999 10^99990";
  const Solution usual = solve(position, {.brief = true});
  EXPECT_EQ(usual.winning_moves.size(), 9);
  EXPECT_FALSE(usual.moves_complete);
  EXPECT_EQ(solve(position, {.brief = true, .max_moves = 12}).winning_moves.size(), 12);
}

// Neither could finish within the time that a test is allowed.
TEST(Limits, TheTimeLimitCoversBigArithmeticAndPrinting) {
  for (const std::string line :
       {"count nim 3x0..100 --where '9^(300000+a)>7^(300000+b)'",
        "solve minimum:sqrt 10^99999 10^99990 --brief --max-moves 20000"}) {
    EXPECT_NE(run(line + " --time-limit 0.3").error.find("time limit"), std::string::npos) << line;
  }
}

TEST(Limits, TheMemoryLimitCoversCounterexamplesAndColumns) {
  EXPECT_EQ(run("check nim 0..300 0..300 --losing 1 --show 10^6 --memory-limit 5M").status, 3);
  const std::string moore = "solve moore:2 2^30000 2^29000 2^28000 7 --brief --json --max-moves 1";
  EXPECT_EQ(run(moore).json()["winning_moves"].items().size(), 1);
  EXPECT_TRUE(run(moore + " --memory-limit 1M").json()["winning_moves"].items().empty());
}

TEST(Limits, ThePositionItselfCountsAgainstTheMemoryLimit) {
  const std::string sum =
      "solve '" + join(std::vector<std::string>(20'000, "1"), "+") + "' --brief";
  EXPECT_EQ(run(sum).status, 0);
  EXPECT_NE(run(sum + " --memory-limit 2M").error.find("memory limit"), std::string::npos);
}

TEST(Limits, QuestionsThatARuleAsksAreCountedAsItsWork) {
  const auto steps = [](const std::string& guard) {
    Planner planner;
    StringOutput output;
    execute({"solve", "asking 3", {{"rule", "asking: n -> n-1 if " + guard}}}, planner, output);
    return planner.budget().steps();
  };
  EXPECT_GT(steps("grundy(subtraction:squares (n+5000)) >= 0"), steps("n*n >= 0") + 1000);
}

// Found by the fuzzer: such a value sized a table of 270 GB.
TEST(Limits, ACheckpointWithAnImpossibleValueIsRefused) {
  Budget budget;
  budget.checkpoint = testing::TempDir() + fmt::format("bouton-forged-{}", getpid());
  const std::string flag = " --checkpoint " + budget.checkpoint;
  ASSERT_EQ(run("table subtraction:squares 0..200" + flag).status, 0);
  Checkpoint checkpoint(budget, "values of subtraction:squares");
  std::string state = checkpoint.load().value_or("");
  ASSERT_FALSE(state.empty());
  state.back() = '\x7f';
  checkpoint.save({state});
  EXPECT_EQ(run("table subtraction:squares 0..9000" + flag).status, 2);
  std::remove(budget.checkpoint.c_str());
}

}  // namespace
}  // namespace bouton::test

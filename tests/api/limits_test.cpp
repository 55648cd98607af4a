// Requests that once overran a limit or crashed.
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

}  // namespace
}  // namespace bouton::test

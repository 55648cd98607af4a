#include "core/text.h"
#include "planner/quotients.h"
#include "support/support.h"

namespace bouton::test {
namespace {

TEST(Quotient, HasThePublishedOrdersAndPeriods) {
  struct Case {
    std::string game;
    int order, losing, period, from;
  };
  for (const Case& known : std::vector<Case>{{"octal:0.75", 8, 2, 2, 8},
                                             {"octal:0.123", 20, 5, 5, 5},
                                             {"octal:0.77", 40, 9, 12, 71},
                                             {"octal:0.15", 42, 12, 10, 66}}) {
    const Json answer = run("quotient --json " + known.game).json();
    EXPECT_EQ(answer["order"].as_int(), known.order) << known.game;
    EXPECT_EQ(std::ssize(answer["p_classes"].items()), known.losing) << known.game;
    EXPECT_EQ(answer["period"].as_int(), known.period) << known.game;
    EXPECT_EQ(answer["preperiod"].as_int(), known.from) << known.game;
  }
  EXPECT_EQ(run("quotient --json nim --to 32").json()["order"].as_int(), 66);
  EXPECT_EQ(run("quotient --json nim --to 15 --normal").json()["order"].as_int(), 16);
  EXPECT_EQ(run("quotient --json octal:0.07 --to 33").json()["order"].as_int(), 638);
}

TEST(Quotient, NeedsAPreperiodOfAtLeastOne) {
  // Heaps 0 to 2 of 0.4 are all finished games, which proves nothing about heap 3.
  EXPECT_TRUE(run("quotient --json octal:0.4 --to 8").json()["period"].is_null());
}

TEST(Quotient, AgreesWithSearchOnRandomOctalGames) {
  std::mt19937_64 random(5);
  int finite = 0;
  for (int game = 0; game < 60; ++game) {
    Planner planner;
    const RulesetPtr rules = planner.ruleset(
        draw(game % 6 == 0 ? "octal:4.{0..7}{1..7}" : "octal:0.{0..7}{0..7}{1..7}", random));
    HeapQuotient heaps(rules, true, planner.budget());
    try {
      heaps.extend_to(7);
    } catch (const LimitError&) {
      continue;  // some of these quotients are infinite
    }
    ++finite;
    for (int trial = 0; trial < 30; ++trial) {
      const Position sum = position(
          planner, rules->spelling() + draw(" {0..7} {0..7} {0..7} {0..7} {0..4}", random));
      Quotient::Class total = 0;
      for (const BigInt& heap : sum[0].terms[0].heaps)
        total = heaps.quotient().times(total, heaps.class_of(heap));
      const Solution plain =
          planner.solve(sum, {.misere = true, .search_only = true, .brief = true, .max_moves = 0});
      ASSERT_EQ(heaps.quotient().losing[total], plain.outcome == Outcome::P) << to_string(sum);
    }
  }
  EXPECT_GE(finite, 45);
}

TEST(Quotient, AnswersSumsBeyondItsLastHeapAsSearchDoes) {
  std::mt19937_64 random(6);
  Planner planner;
  for (const std::string game : {"octal:0.75", "octal:0.123", "subtraction:1,3,4", "octal:0.52"}) {
    for (int trial = 0; trial < 8; ++trial) {
      expect_agrees_with_search(planner, game + draw(" {30..36} {3..6} {0..3}", random), true);
    }
  }
}

TEST(Quotient, AnswersHugeHeapsWithMovesThatLeaveLostPositions) {
  Planner planner;
  int moves = 0;
  for (int extra = 0; extra < 6; ++extra) {
    const Solution solution = planner.solve(
        position(planner, fmt::format("octal:0.75 10^18 10^30+{} 3", extra)), {.misere = true});
    EXPECT_EQ(solution.method.kind, MethodKind::period);
    EXPECT_EQ(solution.outcome == Outcome::N, !solution.winning_moves.empty());
    for (const Move& move : solution.winning_moves) {
      EXPECT_EQ(planner.outcome_of(move.to, true).value, Outcome::P);
      ++moves;
    }
  }
  EXPECT_GT(moves, 0);
}

TEST(Quotient, ReportsTheLastCertifiedHeapAtALimit) {
  const Result result = run("quotient octal:0.07 --to 60 --memory-limit 2M");
  EXPECT_EQ(result.status, 3);
  EXPECT_NE(result.error.find("certified up to heap"), std::string::npos);
  EXPECT_EQ(run("quotient wythoff").status, 2);
}

}  // namespace
}  // namespace bouton::test

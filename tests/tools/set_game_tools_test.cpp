// The commands reduce and classify.
#include "core/text.h"
#include "planner/moves.h"
#include "support/support.h"
#include "tools/invariance.h"
#include "tools/reduction_process.h"

namespace bouton {
namespace {

using test::run;

std::string steps_of(const Json& answer) {
  std::vector<std::string> positions;
  for (const Json& step : answer["steps"].items())
    positions.push_back(step["position"].as_string());
  return join(positions, " | ");
}

TEST(Reduce, TakesTheOctagonDownToThePentagon) {
  const Json answer = run("reduce circular:3 5 9 7 7 8 8 6 10 --box 3 --json").json();
  EXPECT_EQ(answer["vectors"]["proved"].dump(), R"(["10101010","01010101"])");
  EXPECT_EQ(steps_of(answer),
            "circular:3 0 2 2 0 3 1 1 3 | setnim:1-2,1-6,2-3,3-4-5,4-5-6 2 2 3 1 1 3 | "
            "setnim:1-2,1-5,2-3,3-4,4-5 2 2 3 2 3 | circular:2 2 2 3 2 3");
  EXPECT_EQ(answer["outcome"].as_string(), "P");
}

TEST(Reduce, ACandidateIsNeverUsedAndFailsInALargerBox) {
  const std::string line = "reduce circular:2 1 3 1 5 1 7 --json --vector 111111 --box ";
  const Json small = run(line + "4").json();
  EXPECT_EQ(small["vectors"]["candidates"].dump(), R"(["111111"])");
  EXPECT_EQ(steps_of(small), "");
  EXPECT_EQ(small["outcome"].as_string(), "N");

  const Json failure = run(line + "7").json()["vectors"]["failures"].at(0);
  EXPECT_NE(test::solve(failure["position"].as_string()).outcome,
            test::solve(failure["shifted"].as_string()).outcome);
}

TEST(Reduce, ProvedVectorsAreExactlyThoseThatSurvive) {
  const std::vector<std::tuple<std::string, std::size_t, std::size_t>> games = {
      {"circular:2", 4, 2},
      {"circular:2", 5, 1},
      {"circular:3", 5, 0},
      {"circular:4", 5, 1},
      {"circular:3", 6, 5},
      {"circular:4", 6, 0},
      {"circular:3", 7, 1},
      {"circular:4", 7, 0},
      {"circular:3", 8, 2},
      {"circular:6", 8, 0},
      {"path:3", 6, 1},
      {"path:4", 6, 1},
      {"moore:2", 3, 1},
      {"auxiliary", 3, 1},
      {"extended-circular:1,2:4", 7, 1},
      {"extended-circular:1,2:3", 6, 3},
      {"extended-circular:1,3:4", 8, 4},
      {"extended-circular:1,3:6", 8, 2},
      {"setnim:1-2-3,2-3-4,3-4-5,4-5-6,1-6", 6, 2},
      {"setnim:1-2,3", 4, 3}};
  for (const auto& [spelling, n, count] : games) {
    Planner planner;
    const Term term = planner.ruleset(spelling)->term(Heaps(n));
    const SetFamily proved = proved_invariants(sets_of(term), n, planner);
    const VectorTests tests(*term.rules, Cube::of_about(n, 500'000), planner);
    EXPECT_EQ(proved.size(), count) << spelling << " on " << n;
    EXPECT_EQ(proved, distinct(tests.survey().survivors)) << spelling << " on " << n;
  }
}

TEST(Reduce, LiftedMovesAreLegalAndWin) {
  std::mt19937_64 random(1);
  Planner planner;
  for (int trial = 0; trial < 300; ++trial) {
    const char* const games[] = {"circular:{2..4}", "path:{2..5}",
                                 "extended-circular:1,{2..3}:{2..4}"};
    std::string text = games[trial % 3];
    for (std::uint64_t n = 4 + random() % 5; n > 0; --n) text += " {0..3}";
    text = test::draw(text, random);
    SCOPED_TRACE(text);
    const bool misere = trial % 4 == 0;
    const Term term = test::position(planner, text)[0].terms[0];
    const ReductionProcess process = run_reductions(term, misere, planner);
    ASSERT_EQ(process.outcome->value, planner.outcome(term, {.misere = misere})->value);
    ASSERT_EQ(process.winning_move.has_value(),
              process.outcome->value == Outcome::N && !is_over(term));
    if (!process.winning_move) continue;
    EXPECT_EQ(planner.outcome(*process.winning_move, {.misere = misere})->value, Outcome::P);
    EXPECT_FALSE(for_each_option(term, planner.budget(), [&](const Option& option) {
      return option.leaves[0].heaps != process.winning_move->heaps;
    }));
  }
}

TEST(Reduce, RefusesWhatIsNoSetGame) {
  for (const char* line :
       {"reduce exact:2 1 2 3", "reduce wythoff 1 2", "reduce pass path:2 1 2 3",
        "reduce path:2 1 2 3 + 4", "reduce path:2 1 2 3 --vector 10",
        "reduce path:2 1 2 3 --vector 000", "reduce path:2 1 2 3 --vector 1x1"}) {
    EXPECT_EQ(run(line).status, 2) << line;
  }
  EXPECT_EQ(run("reduce circular:2 1 2 3 4 5 6 --box 1000").status, 3);
}

TEST(Classify, FindsTheSmallestFailure) {
  const Json answer = run("classify 1-2,3-4 --box 5 --json").json();
  EXPECT_FALSE(answer["connected"].as_bool());
  EXPECT_TRUE(answer["minimal_transversal_free"].as_bool());
  EXPECT_EQ(answer["jm"]["counterexample"].dump(),
            R"({"position":"hypergraph:1-2,3-4 1 1 3 3","grundy":"2","formula":"4"})");
  EXPECT_EQ(answer["tetris"]["status"].as_string(), "false");
}

TEST(Classify, WhatIsProvedNeverFailsOnFourHeaps) {
  const SetFamily edges = subsets(4, 1, 4);
  std::mt19937_64 random(2);
  int proved = 0;
  for (int trial = 0; trial < 300; ++trial) {
    SetFamily chosen = edges;
    std::erase_if(chosen, [&](const HeapSet& /*edge*/) { return random() % 4 != 0; });
    if (chosen.empty()) continue;
    const Json answer = run("classify --box 4 --json " + print_family(chosen)).json();
    for (const char* formula : {"tetris", "jm"}) {
      if (answer[formula]["status"].as_string() != "proved") continue;
      EXPECT_TRUE(answer[formula]["counterexample"].is_null()) << answer.dump();
      ++proved;
    }
  }
  EXPECT_GT(proved, 100);
}

TEST(Classify, CompoundsOfJmGamesAreOnlyObserved) {
  const auto status = [](const std::string& arguments, const char* formula) {
    return run("classify --heaps 3 --box 4 --json " + arguments)
        .json()[formula]["status"]
        .as_string();
  };
  EXPECT_EQ(status("moore:2", "jm"), "proved");
  EXPECT_EQ(status("moore:2 --conjunctive 1-2,2-3,3-4,1-4", "jm"), "observed");
  EXPECT_EQ(status("moore:2 --conjunctive 1,2", "jm"), "observed");
  EXPECT_EQ(status("moore:2 --selective moore:2", "summed_jm"), "observed");
  EXPECT_EQ(status("moore:2 --selective 1,2", "summed_jm"), "false");
}

TEST(Classify, RefusesWhatIsNoHypergraph) {
  for (const char* line : {"classify", "classify circular:2", "classify exact:2", "classify 1-1",
                           "classify 1-2,,3", "classify 1-2 --selective 1 --conjunctive 1"}) {
    EXPECT_EQ(run(line).status, 2) << line;
  }
}

}  // namespace
}  // namespace bouton

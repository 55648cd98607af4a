#include "core/text.h"
#include "support/support.h"
#include "tools/guesses/mep.h"
#include "tools/guesses/terms.h"

namespace bouton {
namespace {

using test::run;

std::vector<std::string> counterexamples(const std::string& line) {
  const test::Result result = run("check " + line + " --json");
  std::vector<std::string> found;
  const Json report = result.json();
  for (const Json& each : report["counterexamples"].items()) {
    found.push_back(fmt::format("{}: {} {}", each["position"].as_string(),
                                each["actual"].as_string(), each["guess"].as_string()));
  }
  EXPECT_EQ(result.status, found.empty() ? 0 : 1) << line << ": " << result.error;
  EXPECT_EQ(report["holds"].as_bool(), found.empty());
  return found;
}

TEST(Check, CountsThePositionsWhereAGuessHolds) {
  const std::pair<const char*, int> cases[] = {
      {"nim 3x0..15 --losing 'a xor b xor c == 0'", 4096},
      {"nim 3x0..15 --losing 'a xor b == c' --unordered", 816},
      {"nim 3x0..15 --losing 'a xor b == c' --distinct", 816},
      {"nim 2x0..9 --misere --losing 'a == b' --where 'max(a,b) > 1'", 96},
      {"nim 1..9 + wythoff 0..5 0..5 --grundy 'a xor grundy(wythoff b c)'", 324},
      {"nim 10^30 0..3 --grundy '10^30 + a'", 4},
      {"d 0..99 --rule 'd: n -> n-i if i<n and n%i==0' --grundy 'v2(a)' --where a", 99},
      {"nim 3 5 --grundy 6", 1},
  };
  for (const auto& [line, positions] : cases) {
    const test::Result result = run(fmt::format("check {} --json", line));
    ASSERT_EQ(result.status, 0) << line << ": " << result.error << result.out;
    EXPECT_EQ(result.json()["checked"].as_big(), positions) << line;
  }
}

TEST(Check, ListsTheSmallestCounterexamplesFirst) {
  EXPECT_EQ(counterexamples("nim 2x0..50 --grundy a+b --show 3"),
            (std::vector<std::string>{"nim 1 1: 0 2", "nim 1 3: 2 4", "nim 2 2: 0 4"}));
  EXPECT_EQ(counterexamples("nim 2x0..5 --losing a==b --misere --show 2"),
            (std::vector<std::string>{"nim 0 0: N P", "nim 0 1: P N"}));
  EXPECT_EQ(counterexamples("nim 0..1 --grundy 'a * 2^70'"),
            std::vector<std::string>{"nim 1: 1 1180591620717411303424"});
}

TEST(Check, RefusesWhatCannotBeJudged) {
  for (const char* line : {"nim 0..5", "nim 0..5 --grundy a --losing a", "nim 0..5 --grundy 1/a",
                           "nim 0..5 --grundy b", "nim 0..5 --grundy a --misere",
                           "nim 0..5 --grundy a --where 'a > 9'", "nim 9..10 --terms '0 0\n1 1'"}) {
    EXPECT_EQ(run(fmt::format("check {}", line)).status, 2) << line;
  }
}

TEST(Check, ComparesTerms) {
  EXPECT_EQ(counterexamples("nim 2..9 --terms 2,3,5"), std::vector<std::string>{"nim 4: 4 5"});
  EXPECT_TRUE(counterexamples("nim --terms '3 3\n4 4'").empty());
  EXPECT_TRUE(counterexamples("nim 0..9 --offset 1 --terms '1 0\n2 1'").empty());
  EXPECT_TRUE(counterexamples("wythoff 1 --of outcome --terms 1,1,0,1").empty());
  for (const char* order : {"antidiagonals", "triangle", "rows"}) {
    const std::string family = fmt::format("nim 0..6 + wythoff 1 0..6 --order {}", order);
    const std::string bfile = run("table " + family + " --format bfile").out;
    EXPECT_TRUE(counterexamples(fmt::format("{} --terms '{}'", family, bfile)).empty()) << order;
  }
}

TEST(Check, ReadsTermsAsPeopleSaveThem) {
  for (const char* text : {"# A1\n1 5\n2 -6\n3 7\n\n", "n\ta(n)\n1\t5\n2\t-6\n3\t7",
                           "\"n\";\"a\"\n\"1\";\"5\"\n;\n\"2\";\"-6\"\n\"3\";\"7\"\n"}) {
    const Terms terms = read_terms(text, "b.txt");
    EXPECT_EQ(terms.first_index, BigInt(1)) << text;
    EXPECT_EQ(terms.values, (Heaps{5, -6, 7})) << text;
  }
  for (const char* text : {"5, -6, 7, ...", "[5,-6,7]", "5\n-6\n7\n", "5, -6,\n7", "5 -6 7",
                           "５\n−6\n７", "```\n5\u00A0-6 7 … # note"}) {
    const Terms terms = read_terms(text, "b.txt");
    EXPECT_FALSE(terms.first_index) << text;
    EXPECT_EQ(terms.values, (Heaps{5, -6, 7})) << text;
  }
  for (const char* text : {"", "0 1\n2 3", "0 1\n1", "0 1\n1 x", "1,2.5", "0,0,1\n0,1,2\n1,0,2",
                           "NaN\n1\n2", "1\n#N/A\n2", "0,1\n1,#DIV/0!"}) {
    EXPECT_THROW(read_terms(text, "b.txt"), InputError) << text;
  }
}

// The formula is pasted into `check`, on a box of the test's own choosing.
void expect_discovers(const std::string& fit, const std::string& larger, bool outcomes) {
  SCOPED_TRACE(fit);
  const test::Result result =
      run(fmt::format("discover {} --json --of {}", fit, outcomes ? "outcome" : "grundy"));
  ASSERT_EQ(result.status, 0) << result.error;
  const Json found = result.json();
  ASSERT_FALSE(found["formula"].is_null()) << result.out;
  const std::string assumes = found["assumes"].is_null() ? "" : "--" + found["assumes"].as_string();
  EXPECT_TRUE(
      counterexamples(fmt::format("{} {} --{} '{}'", larger, assumes,
                                  outcomes ? "losing" : "grundy", found["formula"].as_string()))
          .empty());
}

void expect_benchmark_formulas(int seed) {
  struct Case {
    const char* family;
    int fit;
    int larger;
    bool outcomes;
  };
  const Case cases[] = {
      {"nim 4x0..#", 7, 15, false},
      {"nim 3x0..# --misere", 9, 24, true},
      {"delete 2x0..#", 24, 96, false},
      {"yama 2x0..#", 24, 96, false},
      {"circular:2 4x0..#", 6, 12, true},
      {"circular:3 5x0..# --distinct", 5, 8, true},
      {"circular:3 6x0..#", 3, 5, true},
      {"moore:2 4x0..#", 7, 12, true},
      {"subtraction:1,2,3 0..#", 100, 2000, false},
      {"subtraction:1,3,4 0..#", 100, 2000, false},
      {"maximum:half 0..#", 100, 2000, false},
      {"chocolate 0..# 1 0..# 1", 24, 96, false},
  };
  for (const Case& each : cases) {
    const auto up_to = [&](int bound) {
      std::string text;
      for (const char c : std::string_view(each.family)) {
        text += c == '#' ? std::to_string(bound) : std::string(1, c);
      }
      return text;
    };
    expect_discovers(fmt::format("{} --seed {}", up_to(each.fit), seed), up_to(each.larger),
                     each.outcomes);
  }
}

TEST(Discover, FindsTheBenchmarkFormulas) { expect_benchmark_formulas(1); }

TEST(SlowDiscover, FindsThemFromOtherSamples) {
  for (int seed = 2; seed <= 5; ++seed) expect_benchmark_formulas(seed);
}

TEST(SlowDiscover, FindsNothingForWythoff) {
  const test::Result result = run("discover wythoff 2x0..40 --of outcome");
  EXPECT_EQ(result.status, 0);
  EXPECT_NE(result.out.find("none within the budget"), std::string::npos) << result.out;
}

TEST(Discover, ReportsAFormulaThatFailsBeyondItsBox) {
  const Json found = run("discover wythoff 0 0..9 --test 'wythoff 1 0..9' --json").json();
  EXPECT_TRUE(found["formula"].is_null());
  EXPECT_EQ(found["counterexample"]["position"].as_string(), "wythoff 1 0");
}

TEST(Mep, ScoresThePapersExample) {
  MoveGraph graph;
  std::vector<std::int32_t> values;
  for (std::uint32_t a = 0; a <= 2; ++a) {
    for (std::uint32_t b = 0; b <= 1; ++b) {
      graph.nodes.push_back({{a, b}});
      for (std::uint32_t less = 0; less < a; ++less)
        graph.nodes.back().options.push_back(2 * less + b);
      if (b == 1) graph.nodes.back().options.push_back(2 * a);
      values.push_back(static_cast<std::int32_t>(a - b * a));
    }
  }
  EXPECT_EQ(violations(graph, values), 4U);
}

TEST(Mep, IsRepeatable) {
  expect_discovers("nim 4 4 4 4 --method mep --seed 5", "nim 4x0..15", true);
  const std::string line = "discover nim 4 4 4 4 --method mep --runs 5 --json";
  EXPECT_EQ(run(line).out, run(line).out);
  EXPECT_EQ(run(line).json()["positions"].as_int(), 70);
  EXPECT_EQ(run(line).json()["moves"].as_int(), 350);
}

// The bands are wide, since the paper had 50 runs and leaves some details open.
TEST(SlowMep, ReproducesThePublishedSuccessRates) {
  const int rows[][5] = {{20, 100, 15, 5, 28},
                         {140, 100, 15, 60, 90},
                         {100, 100, 15, 55, 90},
                         {100, 20, 15, 8, 32},
                         {100, 50, 35, 22, 60}};
  for (const auto& row : rows) {
    const Json result = run(fmt::format("discover nim 4 4 4 4 --method mep --runs 200 --json "
                                        "--population {} --generations {} --genes {}",
                                        row[0], row[1], row[2]))
                            .json();
    EXPECT_GE(result["successes"].as_int(), 2 * row[3]) << row[0];
    EXPECT_LE(result["successes"].as_int(), 2 * row[4]) << row[0];
  }
}

}  // namespace
}  // namespace bouton

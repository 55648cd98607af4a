// The period command, the games that it was made for, and their published figures.
#include "core/text.h"
#include "maths/periods.h"
#include "planner/sequences.h"
#include "support/support.h"

namespace bouton {
namespace {

using test::run;

std::string period_of(const std::string& arguments) {
  const test::Result result = run("period " + arguments + " --json");
  if (result.status != 0) return result.error;
  const Json json = result.json();
  return fmt::format("{} {} {} {}", json["status"].as_string(), json["period"].dump(),
                     json["preperiod"].dump(), json["saltus"].dump());
}

std::vector<std::int64_t> values_of(const std::string& ruleset, std::uint64_t count) {
  Planner planner;
  return std::visit(
      [](auto values) { return std::vector<std::int64_t>(values.begin(), values.end()); },
      *sequence_values(*planner.ruleset(ruleset), {}, count, planner));
}

std::vector<std::int64_t> numbers(const Json& list) {
  std::vector<std::int64_t> all;
  for (const Json& item : list.items()) all.push_back(item.as_int());
  return all;
}

TEST(Periods, AreReducedToTheLeast) {
  const std::vector<int> values = {9, 7, 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14};
  for (const Repetition found :
       {least_repetition(values, {12, 5, 12}), *observe_repetition(values)}) {
    EXPECT_EQ(found.period, 2U);
    EXPECT_EQ(found.preperiod, 2U);
    EXPECT_EQ(found.saltus, 2);
  }
  EXPECT_FALSE(observe_repetition(std::vector{0, 1, 4, 9, 16, 25, 36, 49, 64, 81}));
}

TEST(Period, ProvesTheFourteenOctalGames) {
  const std::vector<std::tuple<std::string, int, int>> games = {
      {"0.77", 12, 71},      {"0.137", 34, 52},        {"0.07", 34, 53},
      {"0.055", 148, 259},   {"0.45", 20, 498},        {"0.644", 442, 3256},
      {"0.156", 349, 3479},  {"0.165", 1550, 5181},    {"0.356", 142, 7315},
      {"0.127", 4, 46578},   {"0.56", 144, 326640},    {"0.16", 149459, 105351},
      {"0.376", 4, 2268248}, {"0.354", 1180, 10061916}};
  for (const auto& [code, period, preperiod] : games) {
    EXPECT_EQ(period_of("octal:" + code), fmt::format("proved {} {} 0", period, preperiod)) << code;
  }
}

TEST(Period, IsOnlyObservedUntilTheTestIsMet) {
  EXPECT_EQ(period_of("kayles --to 166"), "observed 12 71 0");
  EXPECT_EQ(period_of("kayles --to 167"), "proved 12 71 0");
  EXPECT_EQ(period_of("officers --to 5000"), "none null null null");
  EXPECT_EQ(period_of("octal:0.3F --to 400"), "observed 6 0 3");
  EXPECT_EQ(period_of("octal:4.[3] --to 400"), "observed 4 1 4");
  EXPECT_EQ(period_of("kayles --to 0"), "none null null null");
  EXPECT_EQ(run("solve octal:0.[6] 10^18").status, 3);
}

TEST(Period, CoversSubtractionGames) {
  EXPECT_EQ(period_of("subtraction:2,5,7"), "proved 22 0 0");
  EXPECT_EQ(period_of("subtraction:1-10^12"), "proved 1000000000001 0 0");
  EXPECT_EQ(period_of("subtraction:1-3 --misere"), "proved 4 0 0");
  EXPECT_EQ(period_of("all-but:2,3,7"), "proved 4 0 2");
  EXPECT_EQ(period_of("all-but:2,3,7 --misere"), "proved 1 4 0");
  EXPECT_EQ(period_of("nim"), "proved 1 0 1");
  EXPECT_EQ(period_of("nim --misere"), period_of("octal:0.[3] --misere"));
  EXPECT_EQ(period_of("octal:0.[3]"), "proved 1 0 1");
  EXPECT_EQ(period_of("subtraction:squares --to 2000"), "none null null null");
}

TEST(Period, FormulasAgreeWithTheWindowTest) {
  std::vector<std::string> sets = {"3-3", "2-9", "5-6", "6,15,21", "4,6,8"};
  for (int a = 2; a <= 12; ++a) {
    for (int d = a + 1; d < 2 * a; ++d)
      sets.push_back(fmt::format("{},{},{}", a, a + d, 2 * a + d));
  }
  for (const std::string& set : sets) {
    Planner planner;
    const RulesetPtr rules = planner.ruleset("subtraction:" + set);
    const Periodicity tested = *sequence_period(*rules, {}, std::nullopt, planner);
    EXPECT_EQ(period_of("subtraction:" + set),
              fmt::format("proved {} {} 0", tested.period, tested.preperiod));
    for (std::size_t heap = 0; heap < tested.values.size(); ++heap) {
      ASSERT_EQ(planner.value(rules->term({heap}), false)->value.small(), tested.values[heap])
          << set << ' ' << heap;
    }
  }
}

TEST(Period, ListsWhereReverseMexFailsUnderAPass) {
  for (const std::int64_t n : {3, 4, 25}) {
    const std::string game = fmt::format("subtraction:2,{},{} --reverse-mex", 4 * n, 4 * n + 2);
    EXPECT_EQ(period_of("pass " + game), fmt::format("proved {} {} 0", 8 * n, 12 * n + 10));
    std::vector<std::int64_t> failures;
    for (const std::int64_t heap : {4 * n + 2, 4 * n + 6, 8 * n + 6, 12 * n + 8}) {
      failures.insert(failures.end(), {heap, heap + 1});
    }
    const Json check = run("period pass " + game + " --json").json()["reverse_mex"];
    EXPECT_EQ(numbers(check["failures"]), failures);
    EXPECT_EQ(check["holds_from"].as_int(), 12 * n + 10);
    EXPECT_EQ(run("period " + game + " --json").json()["reverse_mex"]["holds_from"].as_int(), 0);
  }
}

TEST(Period, ObservesOtherGamesThroughThePlanner) {
  EXPECT_EQ(period_of("kayles 3 --to 300"), "observed 12 71 0");
  EXPECT_EQ(period_of("octal:0.7 --misere --to 20"), "observed 2 0 0");
}

TEST(Period, MarksTheExceptions) {
  EXPECT_EQ(numbers(run("period kayles --json").json()["exceptions"]),
            (std::vector<std::int64_t>{0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70}));
  EXPECT_NE(run("period kayles").out.find(" 6*  7\n  72 |"), std::string::npos);
  EXPECT_NE(run("period kayles --format latex").out.find("\\underline{6} & 7"), std::string::npos);
}

TEST(Period, RefusesWhatHasNoGrowingHeap) {
  for (const std::string input : {"kayles 0..9", "kayles + grundy", "wythoff 3 5", "wythoff",
                                  "pnim", "kayles --reverse-mex", "kayles --to -1"}) {
    EXPECT_EQ(run("period " + input).status, 2) << input;
  }
}

TEST(Period, AFarHeapWithoutOneIsRefused) {
  const test::Result result = run("solve subtraction:1,10^12 10^18");
  EXPECT_EQ(result.status, 3);
  EXPECT_NE(result.error.find("no period was proved"), std::string::npos);
  EXPECT_EQ(run("solve officers 10^8 --memory-limit 1M").status, 3);
}

TEST(Codes, HaveOneSpelling) {
  for (const auto& [typed, printed] :
       std::vector<std::pair<std::string, std::string>>{{".77", "0.77"},
                                                        {"·77", "0.77"},
                                                        {"0·77", "0.77"},
                                                        {"•77", "0.77"},
                                                        {"0,77", "0.77"},
                                                        {"0.770", "0.77"},
                                                        {"4.", "4.0"},
                                                        {"c.3e1", "C.3E1"},
                                                        {"0.(3)", "0.[3]"},
                                                        {"0.133[3]", "0.1[3]"},
                                                        {"0.7[0]", "0.7"},
                                                        {"0.0", "0.0"}}) {
    Planner planner;
    EXPECT_EQ(to_string(test::position(planner, "octal:" + typed + " 12")),
              "octal:" + printed + " 12");
  }
  for (const auto& [typed, hint] :
       std::vector<std::pair<std::string, std::string>>{{"octal:77", "0.77"},
                                                        {"octal:077", "0.077"},
                                                        {"octal:1.7", "0, 4, 8 or C"},
                                                        {"octal:0.333...", "0.[3]"},
                                                        {"octal:0.0³7", "0.0007"},
                                                        {"octal:0.7g", "A to F"},
                                                        {"octal:0.[37]", "single digit"},
                                                        {"octal:0.[3", "brackets"},
                                                        {"octal:.", "0.77"},
                                                        {"subtraction:0,1", "taking nothing"},
                                                        {"all-but:0", "taking nothing"},
                                                        {"subtraction:cubes", "squares"},
                                                        {"subtraction:1,4,9,...", "guessed"}}) {
    const test::Result result = run("solve '" + typed + " 12'");
    EXPECT_EQ(result.status, 2) << typed;
    EXPECT_NE(result.error.find(hint), std::string::npos) << result.error;
  }
}

TEST(Kayles, MisereExceptionsAgreeWithSearch) {
  EXPECT_EQ(period_of("kayles --misere"), "proved 1 21 0");
  Planner planner;
  for (const std::string rows : {"5 5", "5 4 1",  "5 5 1", "5 1",    "9",      "9 4 1", "9 1",
                                 "12",  "12 4 4", "12 9",  "12 9 1", "17 9 4", "20",    "20 1 1",
                                 "25",  "25 1",   "25 4",  "25 9 1", "25 9",   "27 1",  "21 5"}) {
    test::expect_agrees_with_search(planner, "kayles " + rows, true);
  }
}

void expect_figure(const std::string& ruleset, const Json& data) {
  if (data.has("grundy")) {
    const std::vector<std::int64_t> expected = numbers(data["grundy"]);
    const std::int64_t first = data["first_heap"].as_int();
    const std::vector<std::int64_t> values = values_of(ruleset, first + expected.size());
    EXPECT_EQ(std::vector(values.begin() + first, values.end()), expected);
  } else if (data.has("period")) {
    const Json found = run("period " + ruleset + " --json").json();
    EXPECT_EQ(found["status"].as_string(), "proved");
    for (const std::string& key : data.keys())
      EXPECT_EQ(found[key].dump(), data[key].dump()) << key;
  } else if (data.has("first_difference")) {
    const std::vector<std::int64_t> values = values_of(ruleset, 600);
    const std::vector<std::int64_t> others = values_of("octal:0.36", 600);
    EXPECT_EQ(std::mismatch(values.begin(), values.end(), others.begin()).first - values.begin(),
              data["first_difference"].as_int());
  } else {
    const bool misere = data.has("misere_p_heaps");
    Planner planner;
    std::vector<std::int64_t> lost;
    for (std::int64_t heap = 0; heap <= data["up_to"].as_int(); ++heap) {
      const Position position = position_of(planner.ruleset(ruleset)->term({heap}));
      if (planner.outcome_of(position, misere).value == Outcome::P) lost.push_back(heap);
    }
    EXPECT_EQ(lost, numbers(data[misere ? "misere_p_heaps" : "p_heaps"]));
  }
}

TEST(Period, PublishedFiguresHold) {
  Planner planner;
  int checked = 0;
  const Json figures = test::published("one-heap");
  for (const Json& figure : figures.items()) {
    const std::string& ruleset = figure["ruleset"].as_string();
    if (!planner.ruleset(ruleset)->heap_rule()) continue;
    SCOPED_TRACE(ruleset + ": " + figure["what"].as_string());
    expect_figure(ruleset, figure["data"]);
    ++checked;
  }
  EXPECT_GT(checked, 100);
}

}  // namespace
}  // namespace bouton

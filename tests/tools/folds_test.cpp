#include "tools/folds/folds.h"

#include <set>

#include "support/support.h"

namespace bouton::test {
namespace {

TEST(Folds, GiveTheKnownValues) {
  const auto expect = [](const std::string& text, const std::string& birthday,
                         const std::string& remoteness, int sets) {
    const Json answer = run("solve --json --of all " + text).json();
    EXPECT_EQ(answer["birthday"].as_string(), birthday);
    EXPECT_EQ(answer["remoteness"].as_string(), remoteness);
    EXPECT_EQ(answer["set"]["sets"].as_int(), sets);
  };
  expect("nim 3 5 7", "15", "15", 88);
  expect("nim 1 1", "2", "2", 3);
  expect("subtraction:1,3,4 20", "20", "11", 21);
  // Winning Ways, chapter 13.
  const std::string genera = run("table kayles 0..8 --of genus --format csv").out;
  for (const std::string row : {"0,0^120\n", "4,1^031\n", "5,4^146\n", "8,1^13\n"}) {
    EXPECT_NE(genera.find(row), std::string::npos) << genera;
  }
}

TEST(Folds, AgreeWithTheSolver) {
  std::mt19937_64 random(3);
  Planner planner;
  Folds folds(planner.budget());
  for (int trial = 0; trial < 60; ++trial) {
    const Position asked = position(
        planner, draw("pass (kayles {0..5} + nim {0..2}) + wythoff {0..3} {0..2}", random));
    const Form form = folds.forms.of(asked);
    const bool misere_lost = planner.outcome_of(asked, true).value == Outcome::P;
    EXPECT_TRUE(planner.value_of(asked).value == folds.value(Fold::grundy, form));
    EXPECT_EQ(folds.value(Fold::misere_value, form) == 0, misere_lost);
    EXPECT_EQ(folds.genus(folds.misere_simplest(form)), folds.genus(form));
  }
}

TEST(Folds, CountTheMisereGamesBornByEachDay) {
  Budget budget;
  Folds folds(budget);
  const Json figures = published("patterns-and-methods");
  const Json& expected = figures.items().back()["data"];
  for (int day = 0; day <= 4; ++day) {
    std::set<Form> simplest;
    for (const Form form : folds.forms.born_by(day)) simplest.insert(folds.misere_simplest(form));
    EXPECT_EQ(std::ssize(simplest), expected.at(day).as_int());
  }
}

void expect_orders(const std::string& members, const std::vector<int>& orders) {
  std::size_t index = 0;
  for (const std::string sum : {"conway", "selective", "conjunctive"}) {
    for (const std::string fold : {"outcome", "misere", "grundy", "birthday", "remoteness"}) {
      std::string line = "monoid --json " + members;
      line.append(" --sum ").append(sum).append(" --of ").append(fold);
      EXPECT_EQ(run(line).json()["order"].as_int(), orders[index++]) << line;
    }
  }
}

TEST(Monoid, HasTheKnownOrdersForNim) {
  expect_orders("nim 0..3", {4, 6, 4, 7, 10, 2, 3, 7, 7, 2, 2, 3, 4, 4, 2});
  EXPECT_TRUE(run("monoid --json nim 0..3").json()["xor"].as_bool());
  EXPECT_FALSE(run("monoid --json nim 0..3 --sum selective").json()["xor"].as_bool());
}

TEST(SlowMonoid, HasTheKnownOrdersForTheGamesBornByDayThree) {
  expect_orders("--day 3", {4, 6, 4, 7, 75, 2, 5, 75, 7, 6, 4, 4, 14, 4, 4});
}

TEST(Morphism, PassesOrNamesTheFirstFailure) {
  EXPECT_EQ(run("morphism subtraction:2 0..50 --to 'subtraction:1 a/2'").status, 0);
  const Result result = run("morphism --json subtraction:1,2 0..50 --to 'nim a%3'");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.json()["counterexamples"].at(0)["position"].as_string(), "subtraction:1,2 3");
  EXPECT_EQ(run("morphism kayles 0..5 --to 'nim a'").status, 2);
}

}  // namespace
}  // namespace bouton::test

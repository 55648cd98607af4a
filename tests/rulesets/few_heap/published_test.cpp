// The games on a few heaps against published figures.
#include <algorithm>
#include <stdexcept>

#include "core/text.h"
#include "planner/moves.h"
#include "rulesets/few_heap/boxes.h"
#include "support/support.h"

namespace bouton::test {
namespace {

Json figure(const std::string& source) {
  const Json figures = published("few-heap");
  for (const Json& entry : figures.items()) {
    if (entry.has("data") && entry["source"].as_string().find(source) != std::string::npos)
      return entry["data"];
  }
  throw std::out_of_range(source);
}

std::int64_t grundy(Planner& planner, const std::string& text) {
  return planner.value_of(position(planner, text)).value.small();
}

TEST(FewHeapPublished, SinglePositions) {
  const Json figures = published("few-heap");
  for (const Json& entry : figures.items()) {
    if (!entry.has("position")) continue;
    const Solution solution = solve(entry["position"].as_string());
    if (entry.has("grundy")) {
      EXPECT_EQ(solution.grundy->small(), entry["grundy"].as_int());
    } else {
      EXPECT_EQ(solution.outcome == Outcome::P, entry["outcome"].as_string() == "P");
    }
  }
}

TEST(FewHeapPublished, SharingRow) {
  Planner planner;
  const Json row = figure("A271620");
  std::vector<std::int64_t> values;
  for (int n = 0; n < 1000; ++n)
    values.push_back(grundy(planner, fmt::format("sharing 0 0 {}", n)));
  const auto largest = std::max_element(values.begin(), values.end());
  EXPECT_EQ(Json().set("n", largest - values.begin()).set("grundy", *largest).dump(),
            figure("A271620, comment").dump());
  values.resize(row.items().size());
  EXPECT_EQ(Json(values).dump(), row.dump());
}

TEST(FewHeapPublished, WythoffTables) {
  Planner planner;
  const auto value = [&](std::int64_t a, std::int64_t b) {
    return grundy(planner, fmt::format("wythoff {} {}", a, b));
  };
  Json antidiagonals;
  for (int sum = 0; sum <= 12; ++sum) {
    for (int a = 0; a <= sum; ++a) antidiagonals.push(value(a, sum - a));
  }
  EXPECT_EQ(antidiagonals.dump(), figure("A004481").dump());
  const Json diagonal = figure("A047708");
  const Json partners = figure("A002251");
  std::int64_t n = 0;
  for (const Json& expected : diagonal.items()) {
    EXPECT_EQ(value(n, n), expected.as_int());
    ++n;
  }
  n = 0;
  for (const Json& partner : partners.items()) EXPECT_EQ(value(n++, partner.as_int()), 0);
}

TEST(FewHeapPublished, TriangularNumbers) {
  Planner planner;
  Json lost;
  for_each_term({"triangular:diff=0", 2, 15}, planner, [&](const Term& term) {
    if (planner.outcome(term, {})->value == Outcome::P) lost.push(*to_state(term.heaps));
  });
  EXPECT_EQ(lost.dump(), figure("2310.06610").dump());
}

TEST(FewHeapPublished, BuildingEasyCases) {
  for (int tokens = 1; tokens <= 12; ++tokens) {
    for (int heaps = 1; heaps <= 6; ++heaps) {
      if (tokens % 2 == 0 && heaps % 2 == 1) continue;
      EXPECT_EQ(solve(fmt::format("building:{} {}", tokens, join(Heaps(heaps), " "))).outcome,
                Outcome::P);
    }
  }
}

TEST(FewHeapPublished, CandyExamples) {
  Planner planner;
  const auto score = [](const Json& text) { return solve(text.as_string()).score->small(); };
  const Json examples = figure("candynim");
  for (const Json& example : examples.items()) {
    const Solution solution = solve(example["position"].as_string());
    EXPECT_EQ(solution.score->small(), example["value"].as_int());
    ASSERT_FALSE(solution.best_moves.empty());
    for (const Move& move : solution.best_moves) {
      EXPECT_EQ(canonical_key(move.to),
                canonical_key(position(planner, example["first_move"].as_string())));
    }
  }
  const Json bounds = figure("Albert");
  const Json& parts = bounds.at(0)["sum_of"];
  EXPECT_EQ(score(bounds.at(0)["position"]), score(parts.at(0)) + score(parts.at(1)));
  EXPECT_EQ(score(bounds.at(1)["position"]), bounds.at(1)["value"].as_int());
}

TEST(FewHeapPublished, ChocolateSquaresFollowTheAutomatonAndTheCount) {
  Planner planner;
  const RulesetPtr bar = planner.ruleset("chocolate");
  const auto lost = [&](int m, int i, int j) -> int {
    return std::min(i, j) >= 1 && std::max(i, j) <= m &&
           bar->value({m, m, i, j}, planner)->value == 0;
  };
  for (int m = 2; m <= 33; ++m) {
    int count = 0;
    for (int i = 1; i <= m; ++i) {
      for (int j = 1; j <= m; ++j) {
        count += lost(m, i, j);
        ASSERT_EQ(lost(m, i, j), lost(m - 1, i, j) ^ lost(m - 1, i - 1, j) ^ lost(m - 1, i, j - 1) ^
                                     lost(m - 1, i - 1, j - 1) ^ lost(m - 2, i - 1, j - 1));
      }
    }
    Working working;
    bar->explain({m, m, 1, 1}, {}, working, planner);
    EXPECT_NE(working.sentences.back().find(fmt::format(" {} of the {} ", count, m * m)),
              std::string::npos);
  }
}

}  // namespace
}  // namespace bouton::test

// Tests that every ruleset gets by being in the registry.
#include "planner/moves.h"
#include "support/support.h"

namespace bouton::test {
namespace {

constexpr int draws_per_sample = 12;

std::vector<std::string> ruleset_names() {
  const Registry registry;
  std::vector<std::string> names;
  for (const Description& entry : registry.descriptions()) names.push_back(entry.name);
  return names;
}

class EveryRuleset : public testing::TestWithParam<std::string> {
 protected:
  const Description& entry() { return *planner.registry().find(GetParam()); }

  // Random positions from the samples, without those that the ruleset refuses.
  std::vector<std::string> drawn(int count) {
    std::mt19937_64 random(20240229);
    std::vector<std::string> texts;
    for (const std::string& sample : entry().samples) {
      for (int i = 0; i < count; ++i) {
        const std::string text = draw(sample, random);
        try {
          position(planner, text);
          texts.push_back(text);
        } catch (const InputError&) {
          continue;
        }
      }
    }
    EXPECT_FALSE(texts.empty());
    return texts;
  }

  bool ordinary(const std::string& text) {
    const Traits traits = position(planner, text)[0].terms[0].rules->traits();
    return !traits.scoring && !traits.entailing;
  }

  Planner planner;
};

TEST_P(EveryRuleset, IsDescribedAndItsExamplesAreAnswered) {
  for (const std::string& field : {entry().title, entry().usage, entry().rules, entry().source}) {
    EXPECT_FALSE(field.empty());
  }
  EXPECT_FALSE(entry().examples.empty());
  for (const std::string& example : entry().examples) {
    const Result result = run("solve --effort quick --json '" + example + "'");
    ASSERT_EQ(result.status, 0) << example << ": " << result.error;
    EXPECT_FALSE(result.json()["explanation"].items().empty()) << example;
  }
}

TEST_P(EveryRuleset, PrintedPositionsAndOptionsParseBack) {
  for (const std::string& text : drawn(3)) {
    const Position start = position(planner, text);
    EXPECT_EQ(to_string(position(planner, to_string(start))), to_string(start));
    for_each_move(start, true, planner.budget(), [&](const Move& move) {
      EXPECT_FALSE(move.text.empty());
      EXPECT_EQ(to_string(position(planner, to_string(move.to))), to_string(move.to)) << text;
      return !HasFailure();
    });
  }
}

TEST_P(EveryRuleset, AgreesWithSearchInBothConventions) {
  for (const std::string& text : drawn(draws_per_sample)) {
    expect_agrees_with_search(planner, text, false);
    if (ordinary(text)) expect_agrees_with_search(planner, text, true);
    if (HasFailure()) return;
  }
}

TEST_P(EveryRuleset, AgreesWithSearchInSumsAndUnderAPass) {
  int index = 0;
  for (const std::string& text : drawn(3)) {
    const std::string heap = " + nim " + std::to_string(index++ % 5 + 1);
    if (!ordinary(text)) {
      EXPECT_EQ(run("solve --misere '" + text + "'").status, 2);
      continue;
    }
    for (const bool misere : {false, true}) {
      expect_agrees_with_search(planner, text + heap, misere);
      if (text.find("pass") != std::string::npos || text.find('+') != std::string::npos) continue;
      expect_agrees_with_search(planner, "pass " + text, misere);
      if (!misere) expect_agrees_with_search(planner, "pass " + text + heap, misere);
    }
    if (HasFailure()) return;
  }
}

// The registry lets its rulesets go in a long batch, while the planner's caches live on. One that
// only borrowed from a ruleset would then read freed memory, which ASan reports.
TEST_P(EveryRuleset, LeavesNoCacheThatBorrowsFromIt) {
  const Description spare{.name = "spare"};
  Planner steady;
  planner.registry().add(spare);
  const std::vector<std::string> texts = drawn(draws_per_sample);
  for (const bool misere : {false, true}) {
    planner.forget();
    for (const std::string& text : texts) {
      if (misere && !ordinary(text)) continue;
      planner.registry().add(spare);  // replacing a ruleset empties the registry's memory
      EXPECT_EQ(planner.solve(position(planner, text), {.misere = misere}).outcome,
                steady.solve(position(steady, text), {.misere = misere}).outcome)
          << text;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryRuleset, testing::ValuesIn(ruleset_names()), test_name);

}  // namespace
}  // namespace bouton::test

// A summand of 2^62 or more cannot list its moves, so it is judged by a FinishRule or by a
// stand-in. Both are put to large heaps and parameters just below that size, where the moves give
// the truth.
#include <string>

#include "core/finish_rule.h"
#include "core/first_move.h"
#include "planner/stand_in.h"
#include "support/support.h"
#include "tools/soak/samples.h"

namespace bouton::test {
namespace {

constexpr int draws_per_sample = 200;

bool judged_finished(const Ruleset& rules, const Heaps& summand) {
  const auto* rule = dynamic_cast<const FinishRule*>(&rules);
  return rule != nullptr ? rule->finished(summand) : !has_move(rules, stand_in(summand));
}

bool is_misjudged(const std::string& text, Planner& planner) {
  try {
    const Term term = position(planner, text)[0].terms[0];
    for (const Heaps& summand : term.rules->summands(term.heaps)) {
      const bool finished = !has_move(*term.rules, listable_state(*term.rules, summand));
      if (judged_finished(*term.rules, summand) != finished) return true;
    }
  } catch (const Error&) {
    return false;  // no position of the game
  }
  return false;
}

// The first position of the ruleset that is misjudged; empty if there is none.
std::string misjudged(const Description& entry, Planner& planner) {
  soak::Random random(62);
  for (const std::string& sample : entry.samples) {
    if (sample.find('{') == std::string::npos) continue;
    for (int trial = 0; trial < draws_per_sample; ++trial) {
      const BigInt shift = (BigInt(1) << 40) + (random() >> (6 + random() % 18));
      std::string text = soak::draw_shifted(sample, shift, random);
      // Small arguments may be encoded as large numbers, which never reach 2^62.
      const bool shifted = text.find((shift / 1000).str()) != std::string::npos;
      if (shifted && is_misjudged(text, planner)) return text;
    }
  }
  return {};
}

TEST(FinishRules, EveryRulesetKnowsWhenLargeHeapsAreFinished) {
  Planner planner;
  for (const Description& entry : planner.registry().descriptions()) {
    EXPECT_EQ(misjudged(entry, planner), "") << entry.name << " needs a (better) FinishRule";
  }
}

// Take one object from a multiple of 3, which no stand-in keeps track of.
class Thirds final : public Ruleset {
 public:
  Thirds() : Ruleset("thirds", {.additive = true}) {}

  void moves(View state, Sink& sink) const override {
    if (state[0] > 0 && state[0] % 3 == 0) sink.leave({state[0] - 1});
  }
};

TEST(FinishRules, AMissingOneIsNoticed) {
  const Description thirds{.name = "thirds",
                           .samples = {"thirds {0..9}"},
                           .make = [](auto /*parameters*/, Catalogue& /*catalogue*/) {
                             return std::make_shared<Thirds>();
                           }};
  Planner planner;
  planner.registry().add(thirds);
  EXPECT_NE(misjudged(thirds, planner), "");
}

TEST(FinishRules, LargeAmountsLeaveHugeHeapsInPlay) {
  for (const std::string text : {"subtraction:10^18 2^62", "yama:take=10^18 2^62 0"}) {
    EXPECT_FALSE(solve(text).over) << text;
  }
  // The first heap has 18 moves left, so the theorem on Nim with a pass must not answer.
  EXPECT_EQ(run("solve --brief 'pass (subtraction:10^18 2^64 + nim 1)'").status, 3);
}

}  // namespace
}  // namespace bouton::test

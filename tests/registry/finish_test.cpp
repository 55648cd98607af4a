// A summand of 2^62 or more cannot list its moves, so its ruleset must know whether it is finished.
// Each position is drawn twice, with large heaps whose moves give the truth, and with huge ones.
#include <algorithm>
#include <string>

#include "core/first_move.h"
#include "support/support.h"
#include "tools/soak/samples.h"

namespace bouton::test {
namespace {

constexpr int draws_per_sample = 200;

// Whether each summand of `term` is finished just when that of `model` has no move.
bool is_judged_like(const Term& term, const Term& model) {
  const std::vector<Heaps> summands = term.rules->summands(term.heaps);
  const std::vector<Heaps> models = model.rules->summands(model.heaps);
  return std::equal(summands.begin(), summands.end(), models.begin(), models.end(),
                    [&](const Heaps& summand, const Heaps& listable) {
                      return term.rules->finished(summand) !=
                             has_move(*model.rules, listable_state(*model.rules, listable));
                    });
}

bool is_misjudged(const std::string& large, const std::string& huge, Planner& planner) {
  try {
    const Term model = position(planner, large)[0].terms[0];
    return !is_judged_like(model, model) ||
           !is_judged_like(position(planner, huge)[0].terms[0], model);
  } catch (const Error&) {
    return false;  // no position of the game
  }
}

// The first position of the ruleset that is misjudged; empty if there is none.
std::string misjudged(const Description& entry, Planner& planner) {
  soak::Random random(62);
  for (const std::string& sample : entry.samples) {
    if (sample.find('{') == std::string::npos) continue;
    for (int trial = 0; trial < draws_per_sample; ++trial) {
      const BigInt shift = (BigInt(1) << 40) + (random() >> (6 + random() % 18));
      soak::Random twin = random;
      std::string text = soak::draw_shifted(sample, shift, random);
      // The two differ by a multiple of every small modulus.
      const std::string huge = soak::draw_shifted(sample, shift + pow(BigInt(720720), 4), twin);
      // Small arguments may be encoded as large numbers, which never reach 2^62.
      const bool shifted = text.find((shift / 1000).str()) != std::string::npos;
      const bool in_a_code = text.find('.' + (shift / 1000).str()) != std::string::npos;
      if (shifted && !in_a_code && is_misjudged(text, huge, planner)) return text;
    }
  }
  return {};
}

TEST(FinishedGames, EveryRulesetKnowsWhenLargeHeapsAreFinished) {
  Planner planner;
  for (const Description& entry : planner.registry().descriptions()) {
    EXPECT_EQ(misjudged(entry, planner), "") << entry.name << " must override finished()";
  }
}

// Take one object from a multiple of 3.
class Thirds final : public Ruleset {
 public:
  Thirds() : Ruleset("thirds", {.additive = true}) {}

  void moves(View state, Sink& sink) const override {
    if (state[0] > 0 && state[0] % 3 == 0) sink.leave({state[0] - 1});
  }
};

Description describe_thirds() {
  return {.name = "thirds",
          .samples = {"thirds {0..9}"},
          .make = [](auto /*parameters*/, Catalogue& /*catalogue*/) {
            return std::make_shared<Thirds>();
          }};
}

TEST(FinishedGames, AMissingOverrideIsNoticed) {
  Planner planner;
  planner.registry().add(describe_thirds());
  EXPECT_NE(misjudged(describe_thirds(), planner), "");
}

TEST(FinishedGames, AHugeHeapOfAnUnknownGameIsNeverDropped) {
  Planner planner;
  planner.registry().add(describe_thirds());
  for (const std::string heap : {"2^70", "2^70+1", "2^70+2"}) {
    const Position sum = position(planner, "pass (thirds " + heap + " + nim 1)");
    EXPECT_THROW(planner.solve(sum, {}), LimitError) << heap;
  }
}

TEST(FinishedGames, LargeAmountsLeaveHugeHeapsInPlay) {
  for (const std::string text : {"subtraction:10^18 2^62", "yama:take=10^18 2^62 0"}) {
    EXPECT_FALSE(solve(text).over) << text;
  }
  // The first heap has 18 moves left, so the theorem on Nim with a pass must not answer.
  EXPECT_EQ(run("solve --brief 'pass (subtraction:10^18 2^64 + nim 1)'").status, 3);
}

}  // namespace
}  // namespace bouton::test

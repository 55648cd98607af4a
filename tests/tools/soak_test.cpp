#include "api/command.h"
#include "support/support.h"

namespace bouton::test {
namespace {

// Take one object. The theorem is wrong from heap `wrong_from` on.
class Flawed final : public Ruleset {
 public:
  explicit Flawed(BigInt wrong_from)
      : Ruleset("flawed", {.additive = true}), wrong_from_(std::move(wrong_from)) {}

  void moves(View state, Sink& sink) const override {
    if (state[0] > 0) sink.leave({state[0] - 1});
  }
  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    return Proved<BigInt>{heaps[0] < wrong_from_ ? heaps[0] % 2 : 0, {"a flawed theorem"}};
  }

 private:
  BigInt wrong_from_;
};

// Take one object and keep it. The formula for the score is wrong from heap `wrong_from` on.
class FlawedScore final : public Ruleset {
 public:
  explicit FlawedScore(BigInt wrong_from)
      : Ruleset("flawed", {.scoring = true}), wrong_from_(std::move(wrong_from)) {}

  void moves(View state, Sink& sink) const override {
    if (state[0] > 0) sink.leave({state[0] - 1});
  }
  std::optional<Score> score(const Heaps& heaps, std::size_t /*max_moves*/,
                             Context& /*context*/) const override {
    const BigInt& heap = heaps[0];
    MoveList moves(1);
    if (heap > 0) moves.add(*this, {heap - 1});
    return Score{heap < wrong_from_ ? -(heap % 2) : 0,
                 heap.odd() ? Outcome::N : Outcome::P,
                 moves.options(),
                 {"a flawed formula"}};
  }

 private:
  BigInt wrong_from_;
};

template <typename Game = Flawed>
int status_with_flaw_from(const BigInt& heap) {
  Planner planner;
  planner.registry().add({.name = "flawed",
                          .examples = {"flawed 1"},
                          .samples = {"flawed {0..9}"},
                          .make = [&](auto /*parameters*/, Catalogue& /*catalogue*/) {
                            return std::make_shared<Game>(heap);
                          }});
  StringOutput output;
  return execute({"soak", "flawed", {{"count", "200"}}}, planner, output);
}

TEST(Soak, FindsNothingInAShortRun) {
  const Result result = run("soak --count 1000 --json");
  EXPECT_EQ(result.status, 0) << result.out << result.error;
  EXPECT_GT(result.json()["searched"].as_int(), 500);
  EXPECT_GT(result.json()["huge"].as_int(), 50);
}

TEST(Soak, NoticesAWrongTheoremOnSmallOrHugeHeaps) {
  EXPECT_EQ(status_with_flaw_from(7), 1);
  EXPECT_EQ(status_with_flaw_from(BigInt(1) << 32), 1);
  EXPECT_EQ(status_with_flaw_from(BigInt(1) << 100), 0);
}

TEST(Soak, NoticesAWrongScoreOnSmallOrHugeHeaps) {
  EXPECT_EQ(status_with_flaw_from<FlawedScore>(7), 1);
  EXPECT_EQ(status_with_flaw_from<FlawedScore>(BigInt(1) << 32), 1);
  EXPECT_EQ(status_with_flaw_from<FlawedScore>(BigInt(1) << 100), 0);
}

TEST(Soak, ComparesCandyNimWithMinimax) {
  const Result result = run("soak candy --count 100 --json");
  EXPECT_EQ(result.status, 0) << result.out << result.error;
  EXPECT_GT(result.json()["searched"].as_int(), 60);
}

TEST(Soak, RepeatsForASeedAndRefusesWhatItCannotCheck) {
  EXPECT_EQ(run("soak moore --count 60 --seed 5").out, run("soak moore --count 60 --seed 5").out);
  EXPECT_EQ(run("soak mine --rule 'mine: n -> n-1'").status, 2);
  EXPECT_EQ(run("soak wythof").status, 2);
}

}  // namespace
}  // namespace bouton::test

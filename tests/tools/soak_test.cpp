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

int status_with_flaw_from(const BigInt& heap) {
  Planner planner;
  planner.registry().add({.name = "flawed",
                          .examples = {"flawed 1"},
                          .samples = {"flawed {0..9}"},
                          .make = [&](auto /*parameters*/, Catalogue& /*catalogue*/) {
                            return std::make_shared<Flawed>(heap);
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

TEST(Soak, RepeatsForASeedAndRefusesWhatItCannotCheck) {
  EXPECT_EQ(run("soak moore --count 60 --seed 5").out, run("soak moore --count 60 --seed 5").out);
  EXPECT_EQ(run("soak candy").status, 2);
  EXPECT_EQ(run("soak wythof").status, 2);
}

}  // namespace
}  // namespace bouton::test

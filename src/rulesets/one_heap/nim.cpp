// Nim: take any number of objects from one heap.
#include "bouton/ruleset.h"
#include "core/reader.h"
#include "rulesets/shared/pass_nim.h"

namespace bouton {
namespace {

class Nim final : public Ruleset {
 public:
  Nim() : Ruleset("nim", {.additive = true, .interchangeable = true, .nim_heaps = true}) {}

  void moves(View state, Sink& sink) const override {
    for (std::int64_t left = state[0] - 1; left >= 0; --left) {
      if (!sink.leave({left})) return;
    }
  }

  // Another game may turn into several Nim heaps at once, as Building Nim does.
  bool split(View state, Sink& parts) const override {
    if (state.size() == 1) return false;
    parts.leave_heaps(state);
    return true;
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    return Proved<BigInt>{heaps[0], {"Bouton (1901)"}};
  }

  std::optional<Proved<BigInt>> value_with_pass(const Heaps& heaps,
                                                Context& context) const override {
    return PassNim(*this, context).value(heaps);
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (!play.pass) return std::nullopt;
    return PassNim(*this, context).outcome(heaps, play.misere);
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return PassNim(*this, context).moves_to_value(heaps, target, moves);
    if (target < heaps[0]) moves.add(*this, {target});
    return Coverage::all;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (!play.pass) return Coverage::none;
    return PassNim(*this, context).winning_moves(heaps, play.misere, moves);
  }

  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const override {
    if (play.pass) PassNim(*this, context).explain(heaps, play.misere, working);
  }

  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t limit,
                                    Context& context) const override {
    if (!play.pass || play.misere) return std::nullopt;
    return PassNim(*this, context).period(fixed, limit);
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    return heaps[0] <= 1;
  }

  std::optional<std::vector<Cone>> cones(std::size_t heaps) const override {
    std::vector<Cone> cones;
    for (std::size_t heap = 0; heap < heaps; ++heap) {
      State unit(heaps);
      unit[heap] = 1;
      cones.push_back({unit, {unit}});
    }
    return cones;
  }
};

}  // namespace

Description describe_nim() {
  return {
      .name = "nim",
      .title = "Nim",
      .family = "one heap",
      .usage = "nim HEAP...",
      .rules = "Take any positive number of objects from one heap.",
      .source = "C. L. Bouton, Nim, a game with a complete mathematical theory (1901).",
      .solved = {"A heap is worth its size, so a position is lost exactly when the Nim-sum of its "
                 "heaps is 0.",
                 "Misère play is the same while some heap exceeds 1; once none does, an odd number "
                 "of single objects loses.",
                 "With a pass (`pass nim`), one heap n > 0 is worth n + 1 if n is odd and n - 1 if "
                 "it is even, and two heaps lose exactly when they are 2k - 1 and 2k, or empty.",
                 "With a pass, a position is lost exactly when one heap equals the value of the "
                 "others, so the largest heap may have any size.",
                 "With a pass, the values of a fixed heap beside a growing one are in the end "
                 "additively periodic, and a proved period answers at any size.",
                 "With a pass and at most three heaps, misère outcomes are the normal ones once "
                 "some heap exceeds 2."},
      .open = {"No formula is known for three heaps with a pass (Morrison, Friedman and Landsberg, "
               "arXiv:1204.3222; Low and Chan, Integers 15)."},
      .notes = {"The pass survives ordinary moves, and is not an extra heap of 1.",
                "The operation on games with a pass in Hirsch, arXiv:2010.10643, could not be read "
                "and is not implemented."},
      .examples = {"nim 1 3 5 7", "nim 3 5 7", "nim 10^100 12345", "pass nim 2 3 5",
                   "pass nim 3 10^18"},
      .samples = {"nim {0..30}", "nim {0..9} {0..9} {0..9}", "nim {0..2} {0..2} {0..1} {0..3}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, "nim HEAP...");
        return std::make_shared<Nim>();
      },
  };
}

}  // namespace bouton

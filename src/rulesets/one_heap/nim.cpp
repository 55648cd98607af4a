// Nim: take any number of objects from one heap.
#include "bouton/ruleset.h"
#include "core/reader.h"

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

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    return Proved<BigInt>{heaps[0], {"Bouton (1901)"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& /*context*/) const override {
    if (pass) return Coverage::none;
    if (target < heaps[0]) moves.add(*this, {target});
    return Coverage::all;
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
                 "of single objects loses."},
      .examples = {"nim 1 3 5 7", "nim 3 5 7", "nim 10^100 12345"},
      .samples = {"nim {0..30}", "nim {0..9} {0..9} {0..9}", "nim {0..2} {0..2} {0..1} {0..3}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, "nim HEAP...");
        return std::make_shared<Nim>();
      },
  };
}

}  // namespace bouton

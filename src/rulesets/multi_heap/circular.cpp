// Circular Nim: take from K neighbouring heaps of a circle.
#include "core/reader.h"
#include "rulesets/shared/set_moves.h"

namespace bouton {
namespace {

class Circular final : public Ruleset {
 public:
  explicit Circular(std::size_t k) : Ruleset("circular:" + std::to_string(k), {}), k_(k) {}

  void moves(View state, Sink& sink) const override {
    for (const HeapSet& set : circle_windows(state.size(), {1}, k_)) {
      if (!list_moves(state, set, Take::any_in_all, sink)) return;
    }
  }
  std::optional<std::vector<Cone>> cones(std::size_t heaps) const override {
    return set_cones(heaps, circle_windows(heaps, {1}, k_), Take::any_in_all);
  }

 private:
  std::size_t k_;
};

}  // namespace

Description describe_circular() {
  return {
      .name = "circular",
      .title = "Circular Nim",
      .family = "many heaps",
      .usage = "circular:K HEAP...",
      .rules = "Take from K neighbouring heaps of a circle, at least one token in all.",
      .source = "M. Dufour and S. Heubach, Circular Nim Games, arXiv:1211.0091.",
      .examples = {"circular:4 1 0 2 5 3 3 1"},
      .samples = {"circular:{1..4} {0..3} {0..3} {0..3} {0..3}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 1, 1, "circular:K HEAP...");
        return std::make_shared<Circular>(read_width(parameters[0]));
      },
  };
}

}  // namespace bouton

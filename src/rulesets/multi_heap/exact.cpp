// Exact Nim: take from exactly K heaps.
#include "core/reader.h"
#include "rulesets/shared/set_moves.h"

namespace bouton {
namespace {

class Exact final : public Ruleset {
 public:
  explicit Exact(std::size_t k)
      : Ruleset("exact:" + std::to_string(k), {.interchangeable = true}), k_(k) {}

  void moves(View state, Sink& sink) const override {
    list_choices(state, k_, k_, Take::some_from_each, sink);
  }
  std::optional<std::vector<Cone>> cones(std::size_t heaps) const override {
    return choice_cones(heaps, k_, k_, Take::some_from_each);
  }

 private:
  std::size_t k_;
};

}  // namespace

Description describe_exact() {
  return {
      .name = "exact",
      .title = "Exact Nim",
      .family = "many heaps",
      .usage = "exact:K HEAP...",
      .rules = "Choose exactly K non-empty heaps and take at least one token from each.",
      .source = "E. Boros, V. Gurvich, N. B. Ho, K. Makino and P. Mursic, arXiv:1508.04484.",
      .examples = {"exact:2 3 4 5 9"},
      .samples = {"exact:{1..4} {0..3} {0..3} {0..3} {0..3}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 1, 1, "exact:K HEAP...");
        return std::make_shared<Exact>(read_width(parameters[0]));
      },
  };
}

}  // namespace bouton

// Product-Congruence Games: whoever brings the product of the heaps modulo M into a set wins.
#include <algorithm>

#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/product_game.h"

namespace bouton {
namespace {

constexpr std::string_view usage = "pcg:M:SET HEAP...";
constexpr std::size_t max_goals = 100'000;

class Pcg final : public ProductGame {
 public:
  Pcg(std::int64_t modulus, const RangeSet& set, Text where)
      : ProductGame(fmt::format("pcg:{}:{}", modulus, print_set(set)), {.interchangeable = true},
                    modulus) {
    for (const auto& [first, last] : set) {
      for (std::uint64_t member = first; member <= last; ++member) {
        const auto goal = static_cast<std::int64_t>(member);
        if (goal >= modulus || !units().contains(goal)) {
          refuse(where, fmt::format("the members must be below {} and coprime to it, but {} is not",
                                    modulus, goal));
        }
        if (goals_.size() == max_goals)
          refuse(where, fmt::format("the set may have at most {} members", max_goals));
        goals_.push_back(goal);
      }
    }
  }

  void moves(View state, Sink& sink) const override {
    if (!at_goal(to_heaps(state))) list_ordinary_moves(state, sink);
  }

  bool finished(const Heaps& heaps) const override {
    return at_goal(heaps) || ProductGame::finished(heaps);
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (at_goal(heaps)) {
      return Proved<Outcome>{play.misere ? Outcome::N : Outcome::P, {"the product is in the set"}};
    }
    // A move that ends the game also ends the right to pass.
    if (play.misere || !can_finish(heaps, context.budget())) return std::nullopt;
    return Proved<Outcome>{Outcome::N, {"a repair of the product"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (at_goal(heaps)) return Coverage::all;
    if (!target.is_zero() || !can_finish(heaps, context.budget())) return Coverage::none;
    for (const std::int64_t goal : goals_) {
      context.budget().step(100 + heaps.size());
      if (!add_repairs(heaps, goal, moves, context.budget())) return Coverage::some;
    }
    // Any other move loses if it must leave a heap above the modulus.
    BigInt laps = 0;
    for (const BigInt& heap : heaps) laps += heap / modulus();
    return laps >= 2 && !pass ? Coverage::all : Coverage::some;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    return play.misere ? Coverage::none : moves_to_value(heaps, play.pass, 0, moves, context);
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& /*context*/) const override {
    explain_mumber(heaps, working);
    working.sentences.emplace_back(
        at_goal(heaps)
            ? "That is in the set, so the game is over."
            : "That is not in the set, but one move can bring it there and end the game. "
              "A heap above the modulus always can, as it reaches every other coprime residue.");
  }

 private:
  bool at_goal(const Heaps& heaps) const {
    return std::binary_search(goals_.begin(), goals_.end(), mumber(heaps));
  }

  bool can_finish(const Heaps& heaps, Budget& budget) const {
    return std::any_of(goals_.begin(), goals_.end(), [&](std::int64_t goal) {
      budget.step(100 + heaps.size());
      return can_repair(heaps, goal);
    });
  }

  State goals_;
};

}  // namespace

Description describe_pcg() {
  return {
      .name = "pcg",
      .title = "Product-Congruence Games",
      .family = "one heap",
      .usage = std::string(usage),
      .rules =
          "Heaps are positive and coprime to M. Take 1 to M - 1 from one heap and keep it so. "
          "Play stops as soon as the product of the heaps modulo M is in the set.",
      .source = "S. Tyagi, Product-Congruence Games (2025), arXiv 2507.20087.",
      .solved =
          {"While some heap is above M (the threshold region), a position is lost exactly when "
           "its product is in the set: from any other, one move brings it there."},
      .open = {"When every heap is below M (the indeterminacy region) the product does not decide: "
               "pcg:5:1 2 2 is lost with product 4. Such positions, values other than 0 and misère "
               "play are searched."},
      .notes =
          {"The rule is reconstructed from the abstract, and unconfirmed. The stopping rule is "
           "added here: without it a large heap could move from one member of the set to "
           "another, so they could not both be lost.",
           "The abstract says that Grundy values multiply under sums. That holds for the products "
           "of pooled heaps, but not for Grundy values, as any game added to itself is worth 0.",
           "For the RSA reading, in which a tower of exponents returns to its base, play mum:K "
           "with K the order of the base. For the AES reading, play mum-field:aes."},
      .examples = {"pcg:5:1 7 7", "pcg:13:1,5 10^18 10^20", "pcg:5:1 2 2"},
      .samples = {"pcg:7:{1..6} {1..6} {1..6}", "pcg:7:{1..3},{4..6} {1..6} {8..13}",
                  "pcg:5:{1..4} {6..9} 1{1..4}", "pcg:10:1,7 {1..2}3 {1..2}9",
                  "pcg:5:{2..4} {1..4}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 2, 2, usage);
        const std::int64_t modulus = read_modulus(parameters[0]);
        return std::make_shared<Pcg>(modulus, read_set(parameters[1]), parameters[1]);
      },
  };
}

}  // namespace bouton

// Exact Nim: take from exactly K heaps. On fewer than 2K heaps a position is worth its height, and
// on 2K the formula of Jenkyns and Mayberry holds.
#include <algorithm>

#include "core/text.h"
#include "maths/packing.h"
#include "rulesets/shared/height_game.h"
#include "rulesets/shared/multi_heap_game.h"

namespace bouton {
namespace {

constexpr const char* theorem = "Boros, Gurvich, Ho, Makino and Mursic (2015)";

// After the reductions K is at least 2, and there are at least K heaps, none of them empty.
class Exact final : public ChoiceGame {
 public:
  explicit Exact(std::size_t k) : ChoiceGame("exact", k, k, Take::some_from_each) {}

 private:
  bool solved(const Heaps& heaps) const { return heaps.size() <= 2 * k(); }
  bool halved(const Heaps& heaps) const { return heaps.size() == 2 * k(); }

  HeightGame game(const Heaps& heaps, Context& context) const {
    return {halved(heaps), uniform_height(k(), context.budget()), any_k_heaps(heaps, k())};
  }

  // Whether no move can bring the end near: K heaps above 1 stay untouched.
  bool deep(const Heaps& heaps) const { return count_above_one(heaps) == 2 * k(); }

  std::optional<Proved<BigInt>> own_value(const Heaps& heaps, Context& context) const override {
    if (!solved(heaps)) return std::nullopt;
    return Proved<BigInt>{game(heaps, context).value(heaps), {theorem}};
  }

  std::optional<Proved<Outcome>> own_outcome(const Heaps& heaps, bool misere,
                                             Context& context) const override {
    if (!solved(heaps)) return std::nullopt;
    const HeightGame rules = game(heaps, context);
    return verdict(misere && !deep(heaps) ? rules.height(heaps) == 1 : rules.value(heaps) == 0,
                   theorem);
  }

  Coverage own_moves(const Heaps& heaps, const BigInt& target, DistinctMoves& moves,
                     Context& context) const override {
    return solved(heaps) ? game(heaps, context).moves_to_value(heaps, target, moves)
                         : Coverage::none;
  }

  Coverage own_misere_moves(const Heaps& heaps, DistinctMoves& moves,
                            Context& context) const override {
    if (!solved(heaps) || deep(heaps)) return own_moves(heaps, 0, moves, context);
    return game(heaps, context).moves_to_height(heaps, 1, moves);
  }

  // A deep position has no fickle option, and any other firm one has both kinds, so all are tame.
  std::optional<bool> own_fickle(const Heaps& heaps, Context& context) const override {
    if (!solved(heaps)) return std::nullopt;
    return !deep(heaps) && game(heaps, context).value(heaps) <= 1;
  }

  void own_explanation(const Heaps& heaps, bool misere, Working& working,
                       Context& context) const override {
    if (!solved(heaps)) return;
    if (!halved(heaps)) {
      working.sentences.push_back(
          fmt::format("A move takes from more than half of the {} heaps, so it can end the game.",
                      heaps.size()));
    } else if (misere) {
      working.sentences.push_back(fmt::format(
          "A move takes from half of the heaps. In misère play a position is then lost exactly "
          "when its height is 1, or its {} smallest heaps are equal and above 1.",
          k() + 1));
    } else {
      working.sentences.push_back(fmt::format(
          "A move takes from half of the heaps, so a position is lost exactly when its {} smallest "
          "heaps are equal. Otherwise lowering the {} largest to the smallest wins.",
          k() + 1, k()));
    }
    game(heaps, context).explain(heaps, misere, working);
  }
};

}  // namespace

Description describe_exact() {
  const std::string usage = "exact:K HEAP...";
  return {
      .name = "exact",
      .title = "Exact Nim",
      .family = "many heaps",
      .usage = usage,
      .rules =
          "Choose exactly K non-empty heaps and take at least one token from each. The game "
          "is over once fewer than K heaps have tokens.",
      .source =
          "E. Boros, V. Gurvich, N. B. Ho, K. Makino and P. Mursic, On the Sprague-Grundy "
          "function of Exact k-Nim, arXiv:1508.04484; V. Gurvich, A. Parfenov and M. Vyalyi, "
          "Experimental Study of the Game Exact Nim(5, 2), arXiv:2311.18772.",
      .solved = {"K = 1 is Nim.",
                 "With fewer than 2K non-empty heaps the value is the height, the length of the "
                 "longest play. In misère play height 1 loses.",
                 "With 2K the formula of Jenkyns and Mayberry gives the value: a position is P "
                 "exactly when its K + 1 smallest heaps are equal. In misère play they must also "
                 "exceed 1, and height 1 loses too."},
      .open =
          {"More than 2K non-empty heaps with K >= 2: even the P-positions of exact:2 on five."},
      .examples = {"exact:2 3 4 5 9", "exact:3 10^18 10^17 5 7 9", "exact:2 1 1 1 1 1"},
      .samples = {"exact:{1..4} {0..7} {0..7} {0..7}", "exact:{2..3} {0..5} {1..5} {1..5} {1..5}",
                  "exact:{2..4} {0..2} {1..2} {1..3} {1..3} {0..3} {1..2}"},
      .make = make_with_width<Exact>(usage),
  };
}

}  // namespace bouton

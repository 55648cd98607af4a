// Wythoff's Nim: take from one heap, or equally from both. The losing pairs follow the golden
// ratio, which is handled here by integer square roots alone.
#include <algorithm>

#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/few_heaps.h"
#include "rulesets/shared/queen.h"

namespace bouton {
namespace {

// floor(n * phi), the smaller heap of the n-th Wythoff pair.
BigInt lower_wythoff(const BigInt& n) { return (n + isqrt(5 * n * n)) / 2; }

// The smaller heap of the one losing pair with this difference.
BigInt losing_heap(const BigInt& difference, bool misere) {
  if (misere && difference <= 1) return difference == 0 ? 2 : 0;
  return lower_wythoff(difference);
}

// The one heap that loses beside this one.
BigInt partner(const BigInt& heap, bool misere) {
  if (misere && heap <= 2) return heap == 2 ? heap : 1 - heap;
  if (heap == 0) return 0;
  const BigInt below = lower_wythoff(heap) - heap;  // floor(heap / phi)
  return lower_wythoff(below + 1) == heap ? heap + below + 1 : below;
}

bool is_lost(const Heaps& heaps, bool misere) {
  return std::min(heaps[0], heaps[1]) == losing_heap(abs(heaps[0] - heaps[1]), misere);
}

class Wythoff final : public QueenGame {
 public:
  Wythoff() : QueenGame("wythoff", {.interchangeable = true}) {}

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    if (is_lost(heaps, false)) return Proved<BigInt>{0, {"Wythoff (1907)"}};
    return QueenGame::value(heaps, context);
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& /*context*/) const override {
    if (play.pass) return std::nullopt;
    return Proved<Outcome>{lost_if(is_lost(heaps, play.misere)),
                           {play.misere ? "Wythoff (1907), misère form" : "Wythoff (1907)"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (target == 0) return winning_moves(heaps, {.pass = pass}, moves, context);
    return QueenGame::moves_to_value(heaps, pass, target, moves, context);
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& /*context*/) const override {
    if (play.pass) return Coverage::none;
    for (std::size_t heap = 0; heap < 2; ++heap) {
      const BigInt left = partner(heaps[1 - heap], play.misere);
      if (left < heaps[heap]) moves.add(*this, with_heap(heaps, heap, left));
    }
    const BigInt take =
        std::min(heaps[0], heaps[1]) - losing_heap(abs(heaps[0] - heaps[1]), play.misere);
    if (take > 0) moves.add(*this, {heaps[0] - take, heaps[1] - take});
    return Coverage::all;
  }

  // The two conventions disagree on six positions only, where values 0 and 1 trade places.
  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    return is_lost(heaps, false) != is_lost(heaps, true);
  }

  void explain(const Heaps& heaps, Play play, Working& working,
               Context& /*context*/) const override {
    if (play.pass) return;
    const BigInt difference = abs(heaps[0] - heaps[1]);
    const BigInt low = losing_heap(difference, play.misere);
    const bool lost = is_lost(heaps, play.misere);
    working.sentences.emplace_back(
        "Exactly one pair of heaps with each difference d loses: its smaller heap is d times the "
        "golden ratio, rounded down. These Wythoff pairs begin (0, 0), (1, 2), (3, 5), (4, 7).");
    if (play.misere) {
      working.sentences.emplace_back("In misère play (2, 2) and (0, 1) replace the first two.");
    }
    working.sentences.push_back(fmt::format(
        "The heaps differ by {}, and the losing pair with that difference is ({}, {}), so this "
        "position is {} for the player to move.",
        brief(difference), brief(low), brief(low + difference), verdict(lost)));
    if (lost) return;
    working.sentences.push_back(fmt::format(
        "Every number is in one losing pair: {} goes with {}, and {} with {}. A winning move "
        "lowers "
        "one heap to the other's partner, or both heaps to the pair with their difference.",
        brief(heaps[0]), brief(partner(heaps[0], play.misere)), brief(heaps[1]),
        brief(partner(heaps[1], play.misere))));
  }

  std::optional<std::vector<Cone>> cones(std::size_t heaps) const override {
    if (heaps != 2) return std::nullopt;
    std::vector<Cone> cones;
    for (const State& step : {State{1, 0}, State{0, 1}, State{1, 1}}) {
      cones.push_back({step, {step}});
    }
    return cones;
  }
};

}  // namespace

Description describe_wythoff() {
  return {
      .name = "wythoff",
      .title = "Wythoff's Nim",
      .family = "few heaps",
      .usage = "wythoff A B",
      .rules = "Take any positive number from one of two heaps, or the same number from both.",
      .source = "W. A. Wythoff, A modification of the game of Nim (1907).",
      .solved = {"A position is lost exactly when its smaller heap is the difference of the heaps "
                 "times the golden ratio, rounded down.",
                 "In misère play (0, 1) and (2, 2) lose in place of (0, 0) and (1, 2). The game is "
                 "tame, which settles its misère sums.",
                 "With one heap fixed the values are in the end additively periodic (Dress, "
                 "Flammenkamp and Pink; Landman). A proved period gives the value of a small heap "
                 "beside one of any size."},
      .open = {"No fast formula is known for the Grundy values."},
      .examples = {"wythoff 4 7", "wythoff 10 11", "wythoff 5 10^18",
                   "wythoff 679891637638612257 1100087778366101930"},
      .samples = {"wythoff {0..3} {0..3}", "wythoff {0..14} {0..14}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, "wythoff A B");
        return std::make_shared<Wythoff>();
      },
  };
}

}  // namespace bouton

// The Silver Dollar game, without the dollar: slide a coin towards square 0, passing no other.
#include "core/reader.h"
#include "rulesets/shared/coin_gaps.h"
#include "rulesets/shared/few_heaps.h"
#include "rulesets/shared/nim_like.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "silver-dollar SQUARE...";

CoinGaps gaps_of(const Heaps& squares) {
  CoinGaps gaps(squares);
  gaps.add_strip(from_the_inside(squares, 0, squares.size()), 0);
  return gaps;
}

class SilverDollar final : public Ruleset {
 public:
  SilverDollar() : Ruleset("silver-dollar", {.interchangeable = true}) {}

  void moves(View state, Sink& sink) const override {
    State coins(state.begin(), state.end());
    slide_coins(coins, 0, coins.size(), 0, sink);
  }
  std::string objection(const Heaps& heaps) const override { return shared_square(heaps); }
  std::string describe(const Heaps& from, const Option& option) const override {
    return describe_slide(from, option.leaves[0].heaps);
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    return Proved<BigInt>{nim_sum(gaps_of(heaps).sizes()), {"the gaps are Nim heaps"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& /*context*/) const override {
    if (pass) return Coverage::none;
    gaps_of(heaps).moves_to(target, [&](std::size_t coin, const BigInt& square) {
      return moves.add(*this, with_heap(heaps, coin, square));
    });
    return Coverage::all;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    return nim_is_fickle(gaps_of(heaps).sizes());
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& /*context*/) const override {
    working.sentences.emplace_back(
        "Pair the coins from the far end, and count the empty squares within each pair. These "
        "gaps are Nim heaps: the outer coin narrows a gap at will, and undoes any widening.");
    working.grids.push_back(gaps_of(heaps).table());
  }
};

}  // namespace

Description describe_silver_dollar() {
  return {
      .name = "silver-dollar",
      .title = "The Silver Dollar game",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "Coins stand on distinct squares of a strip, numbered from 0. Slide one towards 0, "
          "without landing on or passing another. No coin leaves the strip.",
      .source = "J. H. Conway, On Numbers and Games (1976), after N. G. de Bruijn.",
      .solved = {"With the coins paired from the far end, the value is the Nim-sum of the gaps.",
                 "In misère play, Nim's rule applies to the gaps."},
      .examples = {"silver-dollar 2 5 9", "silver-dollar 5 10^6 10^12 10^15 10^18"},
      .samples = {"silver-dollar {0..3} {4..7} {8..11}", "silver-dollar {6..9} {0..5}",
                  "silver-dollar {0..1} {2..3} {4..5} {6..7}", "silver-dollar {0..9}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage_line);
        return std::make_shared<SilverDollar>();
      },
  };
}

}  // namespace bouton

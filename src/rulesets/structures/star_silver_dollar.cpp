// Silver Dollar on several strips that share square 0. A state is one group of squares a strip.
#include <algorithm>

#include "core/reader.h"
#include "core/search_hints.h"
#include "core/text.h"
#include "maths/nimbers.h"
#include "rulesets/shared/coin_gaps.h"
#include "rulesets/shared/few_heaps.h"
#include "rulesets/shared/groups.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "star-silver-dollar STRIP...";
const Method by_theorem{"Farr and Ho (2017)"};

// A position as gaps that are Nim heaps, plus the cores: the innermost coin of each odd strip and
// the innermost two of each even one. There are no cores where the hub is of no consequence.
struct Reduction {
  explicit Reduction(const Heaps& heaps) : gaps(heaps) {
    std::vector<std::vector<std::size_t>> strips;
    for (std::size_t at = 0; at < heaps.size(); at += strips.back().size() + 1) {
      strips.push_back(from_the_inside(heaps, at + 1, static_cast<std::size_t>(heaps[at].small())));
      hub_taken = hub_taken || heaps[strips.back()[0]] == 0;
      odd_strips += strips.back().size() % 2;
    }
    all_odd = odd_strips == strips.size();
    for (const std::span<const std::size_t> coins : strips) {
      if (hub_taken || odd_strips == 0 || strips.size() == 1) {
        gaps.add_strip(coins.subspan(heaps[coins[0]] == 0 ? 1 : 0), hub_taken ? 1 : 0);
        continue;
      }
      const std::size_t size = 2 - coins.size() % 2;
      if (!all_odd) add_core_entry(size, 0);
      for (const std::size_t coin : coins.first(size)) add_core_entry(heaps[coin], coin);
      gaps.add_strip(coins.subspan(size), heaps[coins[size - 1]] + 1);
    }
  }

  void add_core_entry(const BigInt& entry, std::size_t coin) {
    cores.push_back(entry);
    core_coins.push_back(coin);
  }

  CoinGaps gaps;
  bool hub_taken = false;
  std::size_t odd_strips = 0;
  bool all_odd = false;
  Heaps cores;                          // as Star Nim if all strips are odd, else as this game
  std::vector<std::size_t> core_coins;  // where each entry of `cores` came from
};

class StarSilverDollar final : public Ruleset, public SearchHints {
 public:
  StarSilverDollar() : Ruleset("star-silver-dollar", {.plain_heaps = false}) {}

  void moves(View state, Sink& sink) const override {
    // No strip is empty, so a 0 can only be a square.
    const std::int64_t floor = std::find(state.begin(), state.end(), 0) == state.end() ? 0 : 1;
    State next(state.begin(), state.end());
    for (std::size_t at = 0; at < next.size();) {
      const std::size_t end = at + 1 + static_cast<std::size_t>(next[at]);
      if (!slide_coins(next, at + 1, end, floor, sink)) return;
      at = end;
    }
  }

  void canonicalize(State& state) const override {
    std::vector<std::span<std::int64_t>> strips;
    State copy = state;
    for (std::size_t at = 0; at < copy.size(); at += strips.back().size()) {
      strips.emplace_back(&copy[at], static_cast<std::size_t>(copy[at]) + 1);
      std::sort(strips.back().begin() + 1, strips.back().end());
    }
    std::sort(strips.begin(), strips.end(), [](View a, View b) {
      return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
    });
    state.clear();
    for (const View strip : strips) state.insert(state.end(), strip.begin(), strip.end());
  }

  Heaps read(Text arguments) const override {
    std::vector<Heaps> strips;
    for (const Text word : words(arguments)) {
      strips.push_back(read_comma_list(word));
      if (const std::string fault = shared_square(strips.back()); !fault.empty()) {
        refuse(word, fault);
      }
    }
    return pack_groups(strips);
  }
  std::string objection(const Heaps& heaps) const override {
    if (heaps.empty()) return "it takes one strip at least, such as 1,4,6";
    return std::count(heaps.begin(), heaps.end(), 0) > 1 ? "square 0 holds one coin at most" : "";
  }
  std::string print(const Heaps& heaps) const override {
    return print_groups(spelling(), heaps, [](const Heaps& strip) { return join(strip, ","); });
  }
  std::string describe(const Heaps& from, const Option& option) const override {
    const std::vector<Heaps> before = unpack_groups(from);
    const std::vector<Heaps> after = unpack_groups(option.leaves[0].heaps);
    const auto [old_strip, new_strip] = std::mismatch(before.begin(), before.end(), after.begin());
    return fmt::format("strip {}: {}", old_strip - before.begin() + 1,
                       describe_slide(*old_strip, *new_strip));
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    const Reduction parts(heaps);
    auto total = core_value(parts, context);
    if (total) total->value ^= nim_sum(parts.gaps.sizes());
    return total;
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    const Reduction parts(heaps);
    if (!play.plain() || !reduces(parts) || nim_sum(parts.gaps.sizes()) != 0) return std::nullopt;
    return context.outcome(core_term(parts, context), play);
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    const Reduction parts(heaps);
    if (pass || (!parts.cores.empty() && !reduces(parts))) return Coverage::none;
    const auto slide = [&](std::size_t coin, const BigInt& square) {
      return moves.add(*this, with_heap(heaps, coin, square));
    };
    Coverage coverage = Coverage::all;
    if (!parts.cores.empty()) {
      MoveList found(moves.room() + 1);
      coverage = context.moves_to_value(core_term(parts, context), false,
                                        target ^ nim_sum(parts.gaps.sizes()), found);
      for (const Option& option : found.options()) {
        const Heaps& moved = option.leaves[0].heaps;
        const auto changed = std::mismatch(moved.begin(), moved.end(), parts.cores.begin()).first;
        slide(parts.core_coins[static_cast<std::size_t>(changed - moved.begin())], *changed);
      }
    }
    if (parts.gaps.sizes().empty()) return coverage;
    const auto cores = core_value(parts, context);
    if (cores) parts.gaps.moves_to(target ^ cores->value, slide);
    return cores && coverage == Coverage::all ? Coverage::all : Coverage::some;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& context) const override {
    const Reduction parts(heaps);
    if (parts.cores.empty()) {
      working.sentences.emplace_back(
          parts.hub_taken ? "The hub is taken, so the strips are separate Silver Dollar games that "
                            "end at square 1. Pair each one's coins from the far end: the gaps are "
                            "Nim heaps."
                          : "No two strips gain by competing for the hub. Pair each one's coins "
                            "from the far end: the gaps are Nim heaps.");
    } else {
      working.sentences.push_back(fmt::format(
          "Pair each strip's coins from the far end, down to its last one or two. The gaps are Nim "
          "heaps, and the coins that are left play {}.",
          quote(to_string(core_term(parts, context)))));
    }
    if (!parts.gaps.sizes().empty()) working.grids.push_back(parts.gaps.table());
  }

  std::uint64_t steps_per_option(View state) const override { return 12 + state.size(); }

 private:
  // Whether the cores are another position than the whole.
  static bool reduces(const Reduction& parts) {
    return !parts.cores.empty() && (parts.all_odd || !parts.gaps.sizes().empty());
  }
  Term core_term(const Reduction& parts, Context& context) const {
    return parts.all_odd ? context.ruleset("star-nim")->term(parts.cores) : term(parts.cores);
  }
  std::optional<Proved<BigInt>> core_value(const Reduction& parts, Context& context) const {
    if (parts.cores.empty()) return Proved<BigInt>{0, by_theorem};
    if (!reduces(parts)) return std::nullopt;
    return context.value(core_term(parts, context), false);
  }
};

}  // namespace

Description describe_star_silver_dollar() {
  return {
      .name = "star-silver-dollar",
      .title = "Star Silver Dollar",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "Each argument lists the occupied squares of a strip: 1,4,6. Slide a coin towards "
          "0, without landing on or passing another. The strips share square 0, the hub.",
      .source =
          "G. Farr and N. B. Ho, The Sprague-Grundy function for some nearly disjunctive "
          "sums of Nim and Silver Dollar games, arXiv:1702.07068.",
      .solved = {"If the hub is taken, or every strip has an even number of coins, the value is "
                 "the Nim-sum of the gaps within pairs of coins.",
                 "Otherwise each strip reduces to its innermost one or two coins and such gaps. "
                 "If all strips are odd, those coins play Star Nim."},
      .open = {"Odd strips beside even ones, and misère play, are searched."},
      .notes = {"The rule is reconstructed from the paper's abstract, and the reduction is stated "
                "in a form of our own."},
      .examples = {"star-silver-dollar 1,4,6 2,3", "star-silver-dollar 7,10^17,10^18 9"},
      .samples = {"star-silver-dollar {0..2},{3..4},{5..6} {1..3},{4..5}",
                  "star-silver-dollar {1..2},{3..4},{5..7} {0..6}",
                  "star-silver-dollar {3..5},{0..2} {1..2},{3..5}",
                  "star-silver-dollar {0..3} {1..4} {1..2},{3..4}",
                  "star-silver-dollar {0..1},{2..3},{4..5},{6..7} {1..3}",
                  "star-silver-dollar {0..4} {1..4} {1..4}", "star-silver-dollar {0..2},4,{5..8}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage_line);
        return std::make_shared<StarSilverDollar>();
      },
  };
}

}  // namespace bouton

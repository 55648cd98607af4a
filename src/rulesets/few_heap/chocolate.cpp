// The poisoned chocolate bar: Nim on the four margins around the poisoned square.
#include <algorithm>
#include <array>

#include "core/reader.h"
#include "core/text.h"
#include "maths/binary_recursions.h"
#include "maths/nimbers.h"
#include "rulesets/shared/few_heaps.h"

namespace bouton {
namespace {

// The bar is W H I J, and its margins are left, right, top and bottom.
Heaps margins_of(const Heaps& bar) {
  return {bar[2] - 1, bar[0] - bar[2], bar[3] - 1, bar[1] - bar[3]};
}

Heaps bar_with(const Heaps& margins) {
  return {margins[0] + margins[1] + 1, margins[2] + margins[3] + 1, margins[0] + 1, margins[2] + 1};
}

class Chocolate final : public Ruleset {
 public:
  explicit Chocolate(RulesetPtr nim) : Ruleset("chocolate", {}), nim_(std::move(nim)) {}

  void moves(View state, Sink& sink) const override {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const std::int64_t size = state[axis];
      const std::int64_t poison = state[axis + 2];
      State left(state.begin(), state.end());
      for (std::int64_t line = 1; line < size; ++line) {
        left[axis] = line < poison ? size - line : line;
        left[axis + 2] = line < poison ? poison - line : poison;
        if (!sink.leave(left)) return;
      }
    }
  }

  std::string objection(const Heaps& bar) const override {
    if (bar.size() != 4) return "it takes a width, a height, and the poison's column and row";
    if (bar[0] == 0 || bar[1] == 0) return "the bar must be at least 1 by 1";
    if (bar[2] < 1 || bar[2] > bar[0] || bar[3] < 1 || bar[3] > bar[1]) {
      return fmt::format("the poison must lie in columns 1 to {} and rows 1 to {}", brief(bar[0]),
                         brief(bar[1]));
    }
    return {};
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    constexpr std::array<const char*, 4> sides{"left", "right", "top", "bottom"};
    const Heaps before = margins_of(from);
    const Heaps after = margins_of(option.leaves[0].heaps);
    std::size_t side = 0;
    while (before[side] == after[side]) ++side;
    return fmt::format("break {} off the {}",
                       counted(before[side] - after[side], side < 2 ? "column" : "row"),
                       sides[side]);
  }

  std::optional<Proved<BigInt>> value(const Heaps& bar, Context& /*context*/) const override {
    return Proved<BigInt>{nim_sum(margins_of(bar)), {"Nim on the four margins"}};
  }

  std::optional<Proved<BigInt>> value_with_pass(const Heaps& bar, Context& context) const override {
    return context.value(nim_->term(margins_of(bar)), true);
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& bar, Play play,
                                         Context& context) const override {
    return play.pass ? context.outcome(nim_->term(margins_of(bar)), play) : std::nullopt;
  }

  Coverage moves_to_value(const Heaps& bar, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    const Heaps margins = margins_of(bar);
    if (pass) {
      MoveList in_nim(wanted(moves));
      const Coverage coverage = context.moves_to_value(nim_->term(margins), true, target, in_nim);
      for (const Option& option : in_nim.options()) {
        moves.add(*this, bar_with(with_heap(margins, option.summand, option.leaves[0].heaps[0])));
      }
      return coverage;
    }
    for (const Heaps& left : nim_moves_to(margins, target)) moves.add(*this, bar_with(left));
    return Coverage::all;
  }

  std::optional<bool> fickle(const Heaps& bar, Context& /*context*/) const override {
    return ascending(margins_of(bar)).back() <= 1;
  }

  void explain(const Heaps& bar, Play play, Working& working, Context& context) const override {
    const Heaps margins = margins_of(bar);
    working.sentences.push_back(fmt::format(
        "A break shortens one margin around the poison, so the bar is Nim with heaps {} (left), "
        "{} (right), {} (top) and {} (bottom), whose Nim-sum is {}.",
        brief(margins[0]), brief(margins[1]), brief(margins[2]), brief(margins[3]),
        brief(nim_sum(margins))));
    if (play.pass) return;
    working.grids.push_back(binary_table({"left", "right", "top", "bottom"}, margins));
    if (play.misere || bar[0] != bar[1]) return;
    working.sentences.push_back(fmt::format(
        "On this square bar, {} of the {} places for the poison lose for the first player.",
        brief(lost_cells(bar[0], context.budget())), brief(bar[0] * bar[0])));
  }

 private:
  RulesetPtr nim_;
};

}  // namespace

Description describe_chocolate() {
  static constexpr const char* usage = "chocolate WIDTH HEIGHT COLUMN ROW";
  return {
      .name = "chocolate",
      .title = "The poisoned chocolate bar",
      .family = "few heaps",
      .usage = usage,
      .rules =
          "One square of a bar is poisoned; its column and row are counted from 1. Break the bar "
          "along a grid line and keep the poisoned piece. Whoever is left with that square alone "
          "loses.",
      .source =
          "Okubo, Kashiwagi and Niida, Recursive Patterns in the Chocolate Game, arXiv:2602.20182.",
      .solved = {"The game is Nim on the four margins around the poison, in either convention.",
                 "The number c(m) of losing places on an m by m bar has c(2m) = 4c(m) and c(2m+1) "
                 "= c(m) + c(m+1)."},
      .notes = {"The formulas are derived from the rule and agree with the paper's abstract; its "
                "coordinates may differ.",
                "This is neither Chomp nor the stepped bars that are also called chocolate games."},
      .examples = {"chocolate 5 5 3 3", "chocolate 23 45 1 1", "chocolate 10^18 10^18 7 12345"},
      .samples = {"chocolate {4..8} {3..7} {1..4} {1..3}", "chocolate {2..3} {1..3} {1..2} 1"},
      .make = [](std::span<const Text> parameters, Catalogue& catalogue) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage);
        return std::make_shared<Chocolate>(catalogue.ruleset("nim"));
      },
  };
}

}  // namespace bouton

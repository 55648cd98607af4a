// Mixed-Radix Nim: a move may take from many heaps, and the value is their sum without carries.
#include "maths/mixed_radix.h"

#include <algorithm>

#include "core/scanning.h"
#include "core/text.h"
#include "rulesets/shared/one_heap.h"

namespace bouton {
namespace {

using Digits = MixedRadix::Digits;

constexpr std::string_view usage = "mixed-radix:BASES[:max] HEAP...";
constexpr std::int64_t max_base = 1'000'000'000'000'000'000;
// Beyond these, the moves that only :max allows are not all sought.
constexpr std::size_t max_tested_heaps = 8;
constexpr std::size_t max_tested_digits = 1'000'000;
constexpr std::size_t max_shown_heaps = 20;
constexpr std::size_t max_shown_places = 40;

class MixedRadixNim final : public Ruleset {
 public:
  MixedRadixNim(const State& bases, bool maximal)
      : Ruleset("mixed-radix:" + join(bases, ",") + (maximal ? ":max" : ""),
                {.interchangeable = true}),
        radix_(bases),
        maximal_(maximal) {}

  void moves(View state, Sink& sink) const override {
    State next(state.begin(), state.end());
    State taken(state.size());
    for (;;) {
      std::size_t heap = 0;
      for (; heap < state.size() && next[heap] == 0; ++heap) std::swap(next[heap], taken[heap]);
      if (heap == state.size()) return;
      --next[heap];
      ++taken[heap];
      const bool legal =
          radix_.sum_keeps_order(taken) || (maximal_ && always_changes_sum(to_heaps(taken)));
      if (legal && !sink.leave(next)) return;
    }
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    return Proved<BigInt>{radix_.number(radix_.nim_sum(heaps, context.budget())),
                          {"Irie's mixed-radix Nim-sum"}};
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (!play.misere || play.pass) return std::nullopt;
    const Proved<BigInt> sum = *value(heaps, context);
    return Proved<Outcome>{sum.value == 1 ? Outcome::P : Outcome::N, sum.method};
  }

  // A default move changes the sum in the lowest place that it touches. So the legal ones are
  // those that keep every digit below the lowest place in which the sum must change.
  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    Budget& budget = context.budget();
    const Digits sum = radix_.nim_sum(heaps, budget);
    Digits wanted = radix_.digits(target);
    if (wanted.size() > sum.size()) return Coverage::all;
    wanted.resize(sum.size());
    if (wanted == sum) return Coverage::all;
    const auto lowest = static_cast<std::size_t>(
        std::mismatch(sum.begin(), sum.end(), wanted.begin()).first - sum.begin());
    const bool complete = radix_.for_each_lowering(
        heaps, wanted, lowest, budget,
        [&](const Heaps& next) { return add_whole_position(*this, next, moves, budget); });
    const bool more = maximal_ && lowest > 0;
    return complete && (!more || add_maximal_moves(heaps, wanted, lowest, moves, budget))
               ? Coverage::all
               : Coverage::some;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    return play.misere ? moves_to_value(heaps, play.pass, 1, moves, context) : Coverage::none;
  }

  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const override {
    const Digits sum = radix_.nim_sum(heaps, context.budget());
    working.sentences.push_back(fmt::format(
        "Write the heaps in the mixed base and add each column modulo its own base, without "
        "carries. That gives {}.",
        brief(radix_.number(sum))));
    working.sentences.emplace_back(play.misere ? "In misère play the mover loses exactly when this "
                                                 "sum is 1: every other sum can be made 1."
                                               : "Every move changes this sum and any smaller sum "
                                                 "can be reached, so it is the value.");
    if (sum.empty() || heaps.size() > max_shown_heaps || sum.size() > max_shown_places) return;
    working.grids.push_back(digit_table(heaps, sum));
  }

  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t /*limit*/,
                                    Context& /*context*/) const override {
    return period_of_nim_heap(fixed, play);
  }

 private:
  bool always_changes_sum(const Heaps& amounts) const {
    std::vector<Digits> digits;
    for (const BigInt& amount : amounts) {
      if (!amount.is_zero()) digits.push_back(radix_.digits(amount));
    }
    return !radix_.can_keep_nim_sum(digits);
  }

  // Adds the moves that also change digits below `lowest`, and returns whether it tried them all.
  bool add_maximal_moves(const Heaps& heaps, const Digits& wanted, std::size_t lowest,
                         MoveList& moves, Budget& budget) const {
    Digits unit_digits(lowest + 1);
    unit_digits.back() = 1;
    const BigInt unit = radix_.number(unit_digits);
    std::uint64_t tested = 0;
    return radix_.for_each_lowering(heaps, wanted, 0, budget, [&](const Heaps& next) {
      Heaps amounts;
      for (std::size_t i = 0; i < heaps.size(); ++i) {
        if (next[i] != heaps[i]) amounts.push_back(heaps[i] - next[i]);
      }
      if (amounts.size() > max_tested_heaps) return false;
      const std::uint64_t work = (wanted.size() << amounts.size()) + heaps.size();
      budget.step(4 * work);
      if ((tested += work) > max_tested_digits) return false;
      const bool listed = std::all_of(amounts.begin(), amounts.end(), [&](const BigInt& amount) {
        return (amount % unit).is_zero();
      });
      return listed || !always_changes_sum(amounts) ||
             add_whole_position(*this, next, moves, budget);
    });
  }

  Grid digit_table(const Heaps& heaps, const Digits& sum) const {
    const auto row = [&](std::string label, Digits digits) {
      digits.resize(sum.size());
      std::vector<std::string> cells = {std::move(label)};
      for (std::size_t place = sum.size(); place-- > 0;)
        cells.push_back(std::to_string(digits[place]));
      return cells;
    };
    Digits bases;
    Grid grid{.title = "The heaps digit by digit", .mark = "not a multiple of its base"};
    for (std::size_t place = 0; place < sum.size(); ++place) {
      bases.push_back(radix_.base(place));
      if (sum[sum.size() - 1 - place] != 0) grid.marked_columns.push_back(place + 1);
    }
    grid.header = row("base", bases);
    for (const BigInt& heap : heaps) grid.rows.push_back(row(brief(heap), radix_.digits(heap)));
    grid.footer = {row("sum " + brief(radix_.number(sum)), sum)};
    return grid;
  }

  MixedRadix radix_;
  bool maximal_;
};

RulesetPtr make_mixed_radix(std::span<const Text> parameters, Catalogue& /*catalogue*/) {
  expect_parameters(parameters, 1, 2, usage);
  State bases;
  for (const Text base : split(without_brackets(parameters[0]), ',')) {
    bases.push_back(read_int(base, "a base", 2, max_base));
  }
  const bool maximal = parameters.size() == 2;
  if (maximal && lower_case(parameters[1].text) != "max")
    refuse(parameters[1], "only :max may follow the bases");
  return std::make_shared<MixedRadixNim>(bases, maximal);
}

}  // namespace

Description describe_mixed_radix() {
  return {
      .name = "mixed-radix",
      .title = "Mixed-Radix Nim",
      .family = "one heap",
      .usage = std::string(usage),
      .rules =
          "The bases are listed from the least significant place, and the last repeats for ever. "
          "Take amounts from any of the heaps at once, provided that their total has a non-zero "
          "digit in the lowest place where any amount has. Under :max, take any amounts that "
          "would change the digit-by-digit sum of every position.",
      .source = "Y. Irie, Mixed-Radix Nim.",
      .solved =
          {"With either move set, the value is the sum of the heaps digit by digit, each place "
           "modulo its base, without carries.",
           "In misère play a position is lost exactly when that sum is 1."},
      .open = {"A minimum move set with these values is observed to exist exactly for the bases "
               "b,2,2,..., and also for 2,3,2,2,... among sets that treat the heaps alike. "
               "`bouton move-set` tests a base within a box."},
      .notes =
          {"The rules are reconstructed from the abstract and from the author's saturated Nim.",
           "mixed-radix:2 has Nim's values but more moves, so its misère play differs: 2 2 is "
           "won."},
      .examples = {"mixed-radix:3,2 4 5 2", "mixed-radix:10 2024 1999 7087",
                   "mixed-radix:4:max 5 9"},
      .samples = {"mixed-radix:{2..4},{2..3} {0..9} {0..9}",
                  "mixed-radix:{2..4} {0..4} {0..4} {0..3}",
                  "mixed-radix:{2..4},{2..3},2:max {0..9} {0..7}",
                  "mixed-radix:{2..3}:max {0..4} {0..3} {0..3}", "mixed-radix:{2..5} {0..20}"},
      .make = make_mixed_radix,
  };
}

}  // namespace bouton

// RNim: shorten one side of a box. A summand is one group of sides.
#include <algorithm>

#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/groups.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "rnim BOX...";

BigInt box_value(const Heaps& sides) {
  if (sides.empty()) return 0;
  BigInt sum = 0;
  for (const BigInt& side : sides) sum ^= side - 1;
  return sum + 1;
}

std::string print_box(const Heaps& sides) { return join(sides, ","); }

class RNim final : public Ruleset {
 public:
  RNim() : Ruleset("rnim", {.plain_heaps = false, .additive = true, .may_be_empty = true}) {}

  void moves(View state, Sink& sink) const override {
    if (state.empty() || !sink.option({}, Turn::ends)) return;
    State box(state.begin(), state.end());
    for (std::size_t side = 1; side < box.size(); ++side) {
      for (box[side] = 1; box[side] < state[side]; ++box[side]) {
        if (!sink.leave(box)) return;
      }
    }
  }

  void canonicalize(State& state) const override {
    if (!state.empty()) std::sort(state.begin() + 1, state.end());
  }

  Heaps read(Text arguments) const override {
    std::vector<Heaps> boxes;
    for (const Text word : words(arguments)) {
      Heaps sides = read_comma_list(word);
      if (std::find(sides.begin(), sides.end(), 0) == sides.end())
        boxes.push_back(std::move(sides));
    }
    return pack_groups(boxes);
  }
  std::string print(const Heaps& heaps) const override {
    return print_groups(spelling(), heaps, print_box);
  }
  std::vector<Heaps> summands(const Heaps& heaps) const override {
    return groups_as_summands(heaps);
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    if (option.leaves.empty()) return "remove the box";
    const auto [before, after] =
        std::mismatch(from.begin(), from.end(), option.leaves[0].heaps.begin());
    return fmt::format("shorten side {} from {} to {}", before - from.begin(), *before, *after);
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    return Proved<BigInt>{box_value(only_group(heaps)), {"Gottlieb, Krnc and Muršič (2025)"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& /*context*/) const override {
    if (pass) return Coverage::none;
    if (heaps.empty()) return Coverage::all;
    if (target == 0) {
      moves.add(Option{});
      return Coverage::all;
    }
    const BigInt change = (box_value(only_group(heaps)) - 1) ^ (target - 1);
    for (std::size_t side = 1; side < heaps.size(); ++side) {
      const BigInt length = ((heaps[side] - 1) ^ change) + 1;
      if (length >= heaps[side]) continue;
      Heaps box = heaps;
      box[side] = length;
      if (!moves.add(*this, std::move(box))) break;
    }
    return Coverage::all;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    return box_value(only_group(heaps)) <= 1;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& /*context*/) const override {
    const std::vector<Heaps> boxes = unpack_groups(heaps);
    if (boxes.size() != 1) return;
    const BigInt value = box_value(boxes[0]);
    working.sentences.push_back(fmt::format(
        "A box plays as Nim on its sides less one, here of Nim-sum {}. It can also be removed at "
        "any time, which raises every value by one: it is worth {}.",
        brief(value - 1), brief(value)));
  }
};

}  // namespace

Description describe_rnim() {
  return {
      .name = "rnim",
      .title = "Nim on hyperrectangles",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "Each argument lists the sides of a box, in any dimension: 2,3,4. Shorten one side "
          "of one box. A box with a side of 0 is gone.",
      .source =
          "E. Gottlieb, M. Krnc and P. Muršič, Nim on Integer Partitions and "
          "Hyperrectangles, arXiv:2506.04991.",
      .solved = {"A box is worth 1 plus the Nim-sum of its sides less one.",
                 "Sums are tame: in misère play, Nim's rule applies to the values."},
      .notes = {"That a side of 0 removes the box, and the formula, are reconstructed. In two "
                "dimensions they agree with the paper's rectangles."},
      .examples = {"rnim 2,3,4 5,5", "rnim 10^18,7,12 10^18"},
      .samples = {"rnim {0..5},{1..5},{1..4}", "rnim {1..4},{1..4} {0..6}",
                  "rnim {1..2},{1..2} {1..3},1,{1..3} {0..1}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage_line);
        return std::make_shared<RNim>();
      },
  };
}

}  // namespace bouton

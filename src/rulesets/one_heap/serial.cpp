// Serial Nim: only the leftmost non-empty heap may be played.
#include <algorithm>

#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/one_heap.h"

namespace bouton {
namespace {

constexpr std::string_view usage = "serial HEAP...";
constexpr std::size_t max_shown_heaps = 20;

Heaps without_zeros(Heaps heaps) {
  std::erase(heaps, BigInt(0));
  return heaps;
}

// The value of a non-empty heap in front of a row worth `behind`. Emptying it reaches `behind`,
// and the smaller heaps are worth 0, 1, 2... with that value left out.
BigInt value_in_front(const BigInt& heap, const BigInt& behind) {
  return heap <= behind ? heap - 1 : heap;
}

// The value of the heaps from `first` on, none of them empty.
BigInt row_value(const Heaps& row, std::size_t first = 0) {
  BigInt value = 0;
  for (std::size_t i = row.size(); i-- > first;) value = value_in_front(row[i], value);
  return value;
}

std::size_t leading_ones(const Heaps& row, std::size_t first = 0) {
  std::size_t end = first;
  while (end < row.size() && row[end] == 1) ++end;
  return end - first;
}

class Serial final : public Ruleset {
 public:
  Serial() : Ruleset("serial", {.may_be_empty = true}) {}

  void moves(View state, Sink& sink) const override {
    State row(state.begin(), state.end());
    canonicalize(row);
    if (row.empty()) return;
    while (--row[0] > 0) {
      if (!sink.leave(row)) return;
    }
    sink.leave(View(row).subspan(1));
  }

  void canonicalize(State& state) const override { std::erase(state, 0); }

  std::string describe(const Heaps& from, const Option& option) const override {
    const auto heap =
        std::find_if(from.begin(), from.end(), [](const BigInt& size) { return size > 0; });
    const Heaps& to = option.leaves[0].heaps;
    const BigInt left = to.size() == without_zeros(from).size() ? to[0] : 0;
    return fmt::format("heap {}: take {}, leaving {}", heap - from.begin() + 1, *heap - left, left);
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    return Proved<BigInt>{row_value(without_zeros(heaps)), {"Levine (2006)"}};
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& /*context*/) const override {
    if (!play.misere || play.pass) return std::nullopt;
    const bool loses = leading_ones(without_zeros(heaps)) % 2 == 1;
    return Proved<Outcome>{loses ? Outcome::P : Outcome::N, {"the parity of the leading ones"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& /*context*/) const override {
    if (pass) return Coverage::none;
    const Heaps row = without_zeros(heaps);
    const BigInt behind = row_value(row, 1);
    cut_first_heap(row, target == behind ? 0 : target < behind ? target + 1 : target, moves);
    return Coverage::all;
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& /*context*/) const override {
    if (!play.misere || play.pass) return Coverage::none;
    const Heaps row = without_zeros(heaps);
    cut_first_heap(row, leading_ones(row, 1) % 2 == 1 ? 0 : 1, moves);
    return Coverage::all;
  }

  void explain(const Heaps& heaps, Play play, Working& working,
               Context& /*context*/) const override {
    const Heaps row = without_zeros(heaps);
    if (play.misere) {
      working.sentences.push_back(fmt::format(
          "Heaps of one object force the moves, and whoever first meets a larger heap, or the end, "
          "wins. So the player to move loses exactly when the row starts with an odd number of "
          "ones; here it starts with {}.",
          leading_ones(row)));
      return;
    }
    working.sentences.emplace_back(
        "Work from the last heap to the first, starting with the value 0. A heap larger than the "
        "value behind it is worth its size, and any other is worth one less.");
    if (row.empty() || row.size() > max_shown_heaps) return;
    Grid grid{.title = "Values from the right", .header = {"heap", "value behind it", "value"}};
    for (std::size_t i = row.size(); i-- > 0;) {
      grid.rows.push_back({brief(row[i]), brief(row_value(row, i + 1)), brief(row_value(row, i))});
    }
    working.grids.push_back(std::move(grid));
  }

  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t /*limit*/,
                                    Context& /*context*/) const override {
    return period_of_nim_heap(fixed, play);
  }

 private:
  // Adds the move that leaves `left` in the first heap, if there is one.
  void cut_first_heap(Heaps row, const BigInt& left, MoveList& moves) const {
    if (row.empty() || left >= row[0]) return;
    row[0] = left;
    moves.add(*this, without_zeros(std::move(row)));
  }
};

}  // namespace

Description describe_serial() {
  return {
      .name = "serial",
      .title = "Serial Nim",
      .family = "one heap",
      .usage = std::string(usage),
      .rules =
          "The heaps stand in a row. Take any positive number from the leftmost non-empty one.",
      .source = "L. Levine, Fractal sequences and restricted Nim (2006), arXiv math/0409408.",
      .solved = {"From the right, starting with v = 0, a heap a makes v = a - 1 if a <= v, and "
                 "otherwise v = a. The last v is the value.",
                 "In misère play a row is lost exactly when it starts with an odd number of ones."},
      .examples = {"serial 3 3 5", "serial 1 10^18 10^18 3"},
      .samples = {"serial {0..9}", "serial {0..5} {0..5} {0..5}",
                  "serial {0..2} {0..2} {1..2} {0..2} {0..3}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage);
        return std::make_shared<Serial>();
      },
  };
}

}  // namespace bouton

// Kayles, the octal game 0.77, with the solution of its misère game by Sibert and Conway.
#include <algorithm>
#include <array>

#include "core/reader.h"
#include "core/text.h"
#include "maths/periods.h"
#include "rulesets/shared/take_and_break.h"

namespace bouton {
namespace {

constexpr std::int64_t largest_exceptional_row = 25;
// A move in any longer row leaves a row that is longer than that.
constexpr std::int64_t largest_row_near_exceptions = 2 * largest_exceptional_row + 2;

// How many rows a position has of each length.
class Census {
 public:
  explicit Census(const Heaps& rows) {
    for (const BigInt& row : rows) add(row, 1);
  }

  void add(const BigInt& row, std::int64_t count) {
    if (row.is_zero()) return;
    total_ += count;
    if (row <= largest_exceptional_row) counts_[static_cast<std::size_t>(row.small())] += count;
  }

  // Whether misère play reverses the normal outcome. In the theorem's notation, E(...) and D(...)
  // are an even and an odd number of rows of those lengths, and there are no other rows.
  bool exceptional() const {
    const std::int64_t small = of({4, 1});
    const std::int64_t medium = of({17, 12, 9});
    const std::int64_t wide = of({20, 4, 1});
    const auto odd = [](std::int64_t count) { return count % 2 == 1; };
    // E(5)E(4,1), E(5)D(4,1) and D(5)D(4,1).
    if (total_ == of({5}) + small && (!odd(of({5})) || odd(small))) return true;
    // E(17,12,9)E(20,4,1) and E(17,12,9)D(20,4,1).
    if (total_ == medium + wide && !odd(medium)) return true;
    // D(9)E(4,1) and 12 E(4,1).
    if (total_ == of({9}) + small && odd(of({9})) && !odd(small)) return true;
    if (total_ == 1 + small && of({12}) == 1 && !odd(small)) return true;
    if (of({25}) != 1) return false;
    // 25 E(17,12,9)D(20,4,1) and 25 D(9)D(4,1).
    return (total_ == 1 + medium + wide && !odd(medium) && odd(wide)) ||
           (total_ == 1 + of({9}) + small && odd(of({9})) && odd(small));
  }

 private:
  std::int64_t of(std::initializer_list<std::size_t> lengths) const {
    std::int64_t count = 0;
    for (const std::size_t length : lengths) count += counts_[length];
    return count;
  }

  std::array<std::int64_t, largest_exceptional_row + 1> counts_ = {};
  std::int64_t total_ = 0;
};

class Kayles final : public TakeAndBreakGame {
 public:
  Kayles() : TakeAndBreakGame("kayles", {{0, 7, 7}}) {}

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (!play.misere || play.pass) return std::nullopt;
    const bool lost = normal_value(heaps, context).is_zero() != Census(heaps).exceptional();
    return Proved<Outcome>{lost ? Outcome::P : Outcome::N, {"Sibert and Conway (1992)"}};
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (!play.misere || play.pass) return Coverage::none;
    const BigInt total = normal_value(heaps, context);
    Census others(heaps);
    Coverage coverage = Coverage::all;
    for (std::size_t index = 0; index < heaps.size() && !moves.cut_short(); ++index) {
      const BigInt& row = heaps[index];
      const BigInt rest = total ^ normal_value({row}, context);
      MoveList found(moves.room() + 1);
      if (row > largest_row_near_exceptions) {
        coverage = std::min(coverage, context.moves_to_value(term({row}), false, rest, found));
      } else {
        others.add(row, -1);
        try_every_move(row.small(), others, rest, found, context);
        others.add(row, 1);
      }
      for (const Option& option : found.options()) moves.add({option.leaves, index});
    }
    return coverage;
  }

  // Any one row is won in normal play, by splitting it into equal halves and then copying.
  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t /*limit*/,
                                    Context& context) const override {
    if (!fixed.empty() || !play.misere || play.pass) return std::nullopt;
    Periodicity result{.status = Periodicity::Status::proved,
                       .period = 1,
                       .test = "Sibert and Conway (1992), by which every longer row is won"};
    for (std::int64_t row = 0; row <= largest_row_near_exceptions; ++row) {
      result.values.push_back(outcome({row}, play, context)->value == Outcome::P ? 0 : 1);
    }
    result.preperiod = least_repetition(result.values, {1, largest_exceptional_row + 1}).preperiod;
    return result;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& context) const override {
    working.sentences.emplace_back(
        "Misère Kayles has the same winner as the normal game, except in nine families of "
        "positions, all made of rows of 1, 4, 5, 9, 12, 17, 20 and 25 pins.");
    const BigInt total = normal_value(heaps, context);
    working.sentences.push_back(fmt::format(
        "In normal play this position is worth {}, so it is {}. It is {}.", total,
        total.is_zero() ? "lost" : "won",
        Census(heaps).exceptional() ? "in one of those families, so the verdict is reversed"
                                    : "in none of those families, so that verdict stands"));
  }

 private:
  // Kayles is periodic, so only a spent allowance can withhold a value.
  BigInt normal_value(const Heaps& rows, Context& context) const {
    const auto value = context.value(term(rows), false);
    if (!value) throw OutOfSteps();
    return value->value;
  }

  void try_every_move(std::int64_t row, const Census& others, const BigInt& rest, MoveList& moves,
                      Context& context) const {
    for (const std::int64_t left : {row - 1, row - 2}) {
      for (std::int64_t part = 0; 2 * part <= left; ++part) {
        Census after = others;
        Option option;
        for (const std::int64_t length : {part, left - part}) {
          after.add(length, 1);
          if (length > 0) option.leaves.push_back(term({length}));
        }
        const bool lost_normally = normal_value({part, left - part}, context) == rest;
        if (lost_normally != after.exceptional()) moves.add(std::move(option));
      }
    }
  }
};

}  // namespace

Description describe_kayles() {
  return {
      .name = "kayles",
      .title = "Kayles",
      .family = "one heap",
      .usage = "kayles HEAP...",
      .rules =
          "Knock down one pin, or two neighbouring pins, anywhere in a row; what remains may "
          "be two rows. This is octal:0.77.",
      .source =
          "Guy and Smith, The G-values of various games (1956); W. L. Sibert and J. H. "
          "Conway, Mathematical Kayles (1992).",
      .solved = {"The values have period 12 from heap 71.",
                 "Misère play has the normal outcome, except in nine families of positions with "
                 "rows of at most 25 pins."},
      .notes = {"The list of misère exceptions is reconstructed, and tested against search."},
      .examples = {"kayles 12 5", "kayles 7", "kayles 10^18 4 9"},
      .samples = {"kayles {0..16}", "kayles {0..9} {0..5} {0..1}", "kayles {4..5} {4..5} {0..5}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, "kayles HEAP...");
        return std::make_shared<Kayles>();
      },
  };
}

}  // namespace bouton

// Triangular Nim: take at least two from one heap and add fewer to the other. From heaps x <= y,
// the options are the pairs with a smaller total and a heap above x.
#include <algorithm>

#include "core/text.h"
#include "rulesets/shared/give_back.h"

namespace bouton {
namespace {

BigInt pairs_among(const BigInt& n) { return n * (n - 1) / 2; }

// The sequence whose consecutive terms are the P-positions of a twist. It starts 0, 1 and each gap
// is `ratio` times the last plus diff + 1; for diff = -2 it is 0 and the powers of the ratio.
class Ladder {
 public:
  Ladder(const GiveBackRule& rule, bool misere, Budget& budget)
      : ratio_(rule.ratio),
        growth_(rule.diff + 1),
        second_(misere ? 2 : 1),
        first_gap_(misere && rule.ratio + rule.diff >= 2 ? 2 : 1),
        budget_(budget) {}

  BigInt term(const BigInt& n) const {
    if (n <= 1) return n * second_;
    const BigInt term = closed_form(n);
    budget_.step(16 + term.bit_length() * term.bit_length() / 65536);
    return term;
  }

  // The last n whose term is at most x.
  BigInt rung(const BigInt& x) const {
    // The terms grow like a square or like a power, which gives n to within a few.
    if (ratio_ == 1) {
      BigInt n = isqrt(2 * x / growth_) + 1;
      while (term(n) > x) --n;
      return n;
    }
    std::uint64_t low = 0;
    std::uint64_t high = x.bit_length() / (BigInt(ratio_).bit_length() - 1) + 2;
    while (low + 1 < high) {
      const std::uint64_t middle = (low + high) / 2;
      (term(middle) <= x ? low : high) = middle;
    }
    return low;
  }

  // For ratio 1: the n whose gap to the next term is nearest below `gap`.
  BigInt rung_with_gap(const BigInt& gap) const { return (gap - first_gap_) / growth_; }

 private:
  BigInt closed_form(const BigInt& n) const {
    if (ratio_ == 1) return n * first_gap_ + pairs_among(n) * growth_;
    const BigInt power = pow(ratio_, static_cast<std::uint64_t>(n.small()));
    if (growth_ < 0) return power / ratio_;
    const BigInt series = (power - 1) / (ratio_ - 1);
    return series * first_gap_ + (series - n) / (ratio_ - 1) * growth_;
  }

  std::int64_t ratio_;
  std::int64_t growth_;
  std::int64_t second_;
  std::int64_t first_gap_;  // misère diff=0 moves the second term alone
  Budget& budget_;
};

class Triangular final : public GiveBackGame {
 public:
  using GiveBackGame::GiveBackGame;

 private:
  BigInt plain_value(const BigInt& x, const BigInt& y) const override {
    const BigInt limit = pairs_among(y - x);
    return x <= limit ? x + y - 1 : limit + (x - limit - 1) % (y - x);
  }

  // A value v belongs to the far-apart pairs of total v + 1, and to a chain of pairs of one gap.
  void offer_plain_value(Mover& mover, const BigInt& target) const override {
    const BigInt total = mover.x + mover.y;
    for (BigInt low = 0, high = target + 1;
         target + 1 < total && high > mover.x && high - low >= 2 && low <= pairs_among(high - low);
         ++low, --high) {
      if (!mover.offer(low, high)) return;
    }
    const BigInt gap = (1 + isqrt(1 + 8 * target)) / 2;
    BigInt low = target + 1 + std::max(BigInt(0), (mover.x - target - 1) / gap) * gap;
    while (2 * low + gap < total && mover.offer(low, low + gap)) low += gap;
  }

  std::string plain_value_in_words(const BigInt& x, const BigInt& y) const override {
    const BigInt limit = pairs_among(y - x);
    return fmt::format(
        "The heaps differ by d = {}, and t = d(d - 1)/2 = {}. The smaller heap x {}, so the value "
        "is {} = {}.",
        brief(y - x), brief(limit), x <= limit ? "is at most t" : "exceeds t",
        x <= limit ? "the total less 1" : "t + (x - t - 1) mod d", brief(plain_value(x, y)));
  }

  bool solves(bool misere) const override {
    const GiveBackRule& r = rule();
    if (!r.twist) return true;
    if (misere) return r.diff >= 0 || (r.diff == -1 && r.ratio >= 3);
    return r.diff >= -2 && r.ratio + std::max<std::int64_t>(r.diff, -1) >= 1;
  }

  // The lost positions (n, n) of a twist, which are not on its ladder.
  bool is_lost_double(const BigInt& n, bool misere) const {
    if (n == 1) return misere || (rule().ratio == 2 && rule().diff == -2);
    return n == 0 && !misere;
  }

  bool is_lost(const BigInt& x, const BigInt& y, bool misere, Budget& budget) const override {
    if (!rule().twist) return (x == 0 && y == 2) || (x >= 2 && y - x <= 1);
    if (x == y) return is_lost_double(x, misere);
    const Ladder ladder(rule(), misere, budget);
    const BigInt n = ladder.rung(x);
    return ladder.term(n) == x && ladder.term(n + 1) == y;
  }

  void offer_lost(Mover& mover, bool misere) const override {
    if (rule().twist) return offer_ladder(mover, misere);
    mover.offer(0, 2);
    BigInt total = std::max(BigInt(4), 2 * mover.x + 1);
    while (total < mover.x + mover.y && mover.offer(total / 2, total - total / 2)) ++total;
  }

  void offer_ladder(Mover& mover, bool misere) const {
    const Ladder ladder(rule(), misere, mover.budget);
    const auto offer = [&](const BigInt& n) {
      return n < 0 || mover.offer(ladder.term(n), ladder.term(n + 1));
    };
    for (const int n : {0, 1}) {
      if (is_lost_double(n, misere)) mover.offer(n, n);
    }
    // Giving back reaches every pair from x upwards that has a smaller total.
    const BigInt rung = ladder.rung(mover.x);
    for (BigInt n = rung; ladder.term(n) + ladder.term(n + 1) < mover.x + mover.y; ++n) {
      if (!offer(n)) return;
    }
    // A twist of ratio 1 changes the gap by at most diff, less than the step between gaps.
    if (rule().ratio == 1) {
      const BigInt near = ladder.rung_with_gap(mover.y - mover.x);
      for (const BigInt& n : {BigInt(0), BigInt(1), near - 1, near, near + 1}) offer(n);
      return;
    }
    BigInt n = rung;
    while (n >= 0 && offer(n)) --n;
  }

  std::string lost_in_words(const BigInt& x, bool misere, Budget& budget) const override {
    if (!rule().twist) {
      return "In misère play the lost positions are (0, 2) and the heaps of 2 or more that differ "
             "by at most 1.";
    }
    const Ladder ladder(rule(), misere, budget);
    Heaps terms;
    for (int n = 0; n < 6; ++n) terms.push_back(ladder.term(n));
    std::string doubles;
    for (const int n : {0, 1}) {
      if (is_lost_double(n, misere)) doubles += fmt::format("({0}, {0}) and ", n);
    }
    const BigInt n = ladder.rung(x);
    return fmt::format(
        "With this twist the lost positions are {}the pairs of consecutive terms of {}... The "
        "smaller heap, {}, falls at the pair ({}, {}).",
        doubles, join(terms, ", "), brief(x), brief(ladder.term(n)), brief(ladder.term(n + 1)));
  }
};

}  // namespace

Description describe_triangular() {
  Description triangular = describe_give_back("triangular",
                                              "Take at least T from one of two heaps, and add to "
                                              "the other at least G but fewer than were taken.");
  triangular.title = "Triangular Nim";
  triangular.solved.insert(
      triangular.solved.end(),
      {"Without parameters, heaps x and x + d with d >= 2 are worth their total less 1 if x <= t = "
       "d(d - 1)/2, and otherwise t + (x - t - 1) mod d.",
       "Without parameters, misère play is lost at (0, 2) and where heaps of 2 or more differ by "
       "at most 1.",
       "With the twist alone and C >= -2, the lost positions are consecutive terms of a sequence: "
       "triangular numbers for diff=0, squares for diff=1, powers of D for diff=-2. Misère play is "
       "solved likewise for C >= 0, and for C = -1 with D >= 3."});
  triangular.notes.emplace_back(
      "The board game on a triangle of 15 counters with this name is unrelated.");
  triangular.examples = {"triangular 3 9", "triangular:diff=0 10 15",
                         "triangular:ratio=2:diff=-1 7 15", "triangular 10^9 10^18"};
  triangular.make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
    return std::make_shared<Triangular>(read_give_back("triangular", false, parameters));
  };
  return triangular;
}

}  // namespace bouton

#include "rulesets/shared/solved_subtraction.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

#include "core/text.h"
#include "maths/heap_rules.h"
#include "rulesets/shared/subtraction_game.h"

namespace bouton {
namespace {

constexpr std::uint64_t shown_values = 240;

// A finite set whose values have a formula, which repeats from heap 0.
class SolvedSet : public SubtractionGame {
 public:
  SolvedSet(const RangeSet& set, BigInt period, std::string theorem)
      : SubtractionGame("subtraction:" + print_set(set), {set}),
        period_(std::move(period)),
        theorem_(std::move(theorem)) {}

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const final {
    return Proved<BigInt>{value_of(heaps[0]), {theorem_}};
  }

  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t /*limit*/,
                                    Context& /*context*/) const final {
    const std::optional<std::uint64_t> length = period_.to_uint64();
    if (!fixed.empty() || !play.plain() || !length) return std::nullopt;
    Periodicity result{.status = Periodicity::Status::proved, .period = *length, .test = theorem_};
    for (std::uint64_t heap = 0; heap < shown_values; ++heap) {
      result.values.push_back(value_of(heap).small());
    }
    return result;
  }

 protected:
  BigInt value_of(const BigInt& heap) const { return value_in_period(heap % period_); }
  const BigInt& period_length() const { return period_; }
  const std::string& theorem() const { return theorem_; }

 private:
  virtual BigInt value_in_period(const BigInt& heap) const = 0;

  BigInt period_;
  std::string theorem_;
};

// Every amount from a to b. Each period of a + b heaps is runs of a heaps worth 0, 1, 2...
class Interval final : public SolvedSet {
 public:
  explicit Interval(const RangeSet& set)
      : SolvedSet(set, BigInt(set[0].first) + set[0].second, "the formula for a range of amounts"),
        a_(set[0].first),
        b_(set[0].second) {}

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    const BigInt& heap = heaps[0];
    const BigInt& period = period_length();
    // The options are fewer than a period, so they meet the run in this period and the last.
    const BigInt latest = heap - heap % period;
    for (const BigInt& start : {latest, latest - period}) {
      const BigInt run = start + target * a_;
      const BigInt least = std::max({run, heap - b_, BigInt(0)});
      for (BigInt left = std::min({run + a_ - 1, start + period - 1, heap - a_}); left >= least;
           --left) {
        context.budget().step(20);
        if (!moves.add(*this, {left})) return Coverage::some;
      }
    }
    return Coverage::all;
  }

  // The tame rule says as much, but one heap has a plainer explanation.
  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& /*context*/) const override {
    if (!play.misere || play.pass || heaps.size() != 1) return std::nullopt;
    return Proved<Outcome>{value_of(heaps[0]) == 1 ? Outcome::P : Outcome::N, {theorem()}};
  }

  void explain(const Heaps& heaps, Play play, Working& working,
               Context& /*context*/) const override {
    const BigInt& period = period_length();
    const BigInt least_lost = play.misere ? a_ : 0;
    working.sentences.push_back(fmt::format(
        "Whatever one player takes, the other can make the two amounts add up to {}. So only the "
        "remainder after dividing by {} counts, and {} leaves remainder {}.",
        period, period, brief(heaps[0]), heaps[0] % period));
    working.sentences.push_back(
        a_ == 1
            ? fmt::format("The losing sizes are {}, {}, {} and so on: leave your opponent one "
                          "of those, and go on making each pair of moves add up to {}.",
                          least_lost, least_lost + period, least_lost + 2 * period, period)
            : fmt::format("The losing remainders are {} to {}.", least_lost, least_lost + a_ - 1));
    if (play.misere) return;
    working.sentences.push_back(
        a_ == 1 ? "The remainder is also the heap's value."
                : fmt::format("The value is how often {} goes into the remainder: {}.", a_,
                              value_of(heaps[0])));
  }

 private:
  BigInt value_in_period(const BigInt& heap) const override { return heap / a_; }

  BigInt a_;
  BigInt b_;
};

// {a, b, a + b}, where d = b - a lies strictly between a and 2a and is coprime to a.
class Additive final : public SolvedSet {
 public:
  static bool covers(const RangeSet& set) {
    if (set.size() != 3 || count_members(set) != 3) return false;
    const std::uint64_t a = set[0].first;
    const std::uint64_t d = set[1].first - a;
    return set[2].first == a + set[1].first && a < d && d < 2 * a && std::gcd(a, d) == 1;
  }

  explicit Additive(const RangeSet& set)
      : SolvedSet(set, BigInt(set[0].first) * (3 * BigInt(set[1].first) - 2 * BigInt(set[0].first)),
                  "Larsson and Manabe's formula for {a, b, a+b}"),
        a_(set[0].first),
        b_(set[1].first),
        d_(b_ - a_) {}

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& /*context*/) const override {
    if (pass) return Coverage::none;
    for (const BigInt& left : {heaps[0] - a_, heaps[0] - b_, heaps[0] - a_ - b_}) {
      if (left.sign() >= 0 && value_of(left) == target) moves.add(*this, {left});
    }
    return Coverage::all;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& /*context*/) const override {
    working.sentences.push_back(fmt::format(
        "The lost heaps are the numbers k + {0}*floor(k/{0}) + {1}*floor(k/{2}). Any other heap is "
        "worth 1 if it is {0} above a lost heap, 2 if it is {1} below one, and otherwise 3.",
        a_, b_, d_));
    working.sentences.push_back(fmt::format(
        "The values repeat every {} heaps, so {} plays like {}, which is worth {}.",
        period_length(), brief(heaps[0]), heaps[0] % period_length(), value_of(heaps[0])));
  }

 private:
  BigInt lost_heap(const BigInt& k) const { return k + a_ * (k / a_) + b_ * (k / d_); }

  bool is_lost(const BigInt& heap) const {
    BigInt low = 0;
    for (BigInt high = heap; low < high;) {
      const BigInt middle = (low + high) / 2;
      if (lost_heap(middle) < heap) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return lost_heap(low) == heap;
  }

  BigInt value_in_period(const BigInt& heap) const override {
    return is_lost(heap) ? 0 : is_lost(heap - a_) ? 1 : is_lost(heap + b_) ? 2 : 3;
  }

  BigInt a_;
  BigInt b_;
  BigInt d_;
};

}  // namespace

RulesetPtr solved_subtraction(const RangeSet& set) {
  if (set.size() == 1) return std::make_shared<Interval>(set);
  return Additive::covers(set) ? std::make_shared<Additive>(set) : nullptr;
}

}  // namespace bouton

// Lasker's Nim: take any number from one heap, or split one heap in two.
#include <algorithm>

#include "core/reader.h"
#include "core/text.h"
#include "maths/nim_pairs.h"
#include "rulesets/shared/one_heap.h"

namespace bouton {
namespace {

constexpr std::string_view usage = "lasker HEAP...";

// g(n) - n for a positive n with this remainder modulo 4.
constexpr int shift[] = {-1, 0, 0, 1};

int low_bits(const BigInt& n) { return (n.bit(1) ? 2 : 0) + (n.bit(0) ? 1 : 0); }

// Its own inverse, so also the heap that has a given value.
BigInt lasker_value(const BigInt& heap) {
  return heap.is_zero() ? heap : heap + shift[low_bits(heap)];
}

class Lasker final : public Ruleset {
 public:
  Lasker() : Ruleset("lasker", {.additive = true, .interchangeable = true, .may_be_empty = true}) {}

  void moves(View state, Sink& sink) const override {
    const std::int64_t heap = state[0];
    for (std::int64_t left = heap - 1; left > 0; --left) {
      if (!sink.leave({left})) return;
    }
    if (heap > 0 && !sink.leave_heaps({})) return;
    for (std::int64_t part = 1; 2 * part <= heap; ++part) {
      if (!sink.leave_heaps({part, heap - part})) return;
    }
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& /*context*/) const override {
    return Proved<BigInt>{lasker_value(heaps[0]), {"Lasker (1931)"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    const BigInt left = lasker_value(target);
    if (left < heaps[0]) moves.add(break_into(*this, left.is_zero() ? Heaps{} : Heaps{left}));
    for (int low = 0; low < 4; ++low) add_splits(heaps[0], target, low, moves, context.budget());
    return Coverage::all;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    return heaps[0] <= 1;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& /*context*/) const override {
    working.sentences.emplace_back(
        "In Lasker's Nim a heap is worth its size, except that heaps of 4k+3 and 4k+4 trade "
        "values: "
        "4k+3 splits into 1 and 4k+2, which together are worth 4k+3, so it must be worth more.");
    if (heaps.size() != 1) return;
    working.sentences.push_back(fmt::format("{} leaves {} on division by 4, so it is worth {}.",
                                            brief(heaps[0]), low_bits(heaps[0]),
                                            brief(lasker_value(heaps[0]))));
  }

  std::optional<Buffer<std::int64_t>> sequence(std::uint64_t count,
                                               Context& context) const override {
    return tabulate_heaps(count, context.budget(), [](std::int64_t heap, const auto& /*earlier*/) {
      return lasker_value(heap).small();
    });
  }

  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t /*limit*/,
                                    Context& /*context*/) const override {
    if (!fixed.empty() || !play.plain()) return period_of_nim_heap(fixed, play);
    return proved_period({4, 1, 4}, 0, "Lasker's formula", lasker_value);
  }

 private:
  // The splits in which the larger value is `low` modulo 4. That fixes how far each part is from
  // its value, and so the sum of the two values.
  void add_splits(const BigInt& heap, const BigInt& target, int low, MoveList& moves,
                  Budget& budget) const {
    const int other = low ^ low_bits(target);
    const BigInt high_sum = heap - (low + shift[low]) - (other + shift[other]);
    if (high_sum.sign() < 0 || low_bits(high_sum) != 0) return;
    for_each_nim_pair(high_sum >> 2, target >> 2, [&](const BigInt& u, const BigInt& v) {
      budget.step(10 + heap.bit_length() / 64);
      const BigInt larger = 4 * u + low;
      const BigInt smaller = 4 * v + other;
      if (larger < smaller || smaller.is_zero()) return true;
      return moves.add(break_into(*this, {lasker_value(smaller), lasker_value(larger)}));
    });
  }
};

}  // namespace

Description describe_lasker() {
  return {
      .name = "lasker",
      .title = "Lasker's Nim",
      .family = "one heap",
      .usage = std::string(usage),
      .rules =
          "Take any positive number from one heap, or split one heap into two non-empty heaps.",
      .source =
          "E. Lasker, Brettspiele der Völker (1931); Berlekamp, Conway and Guy, Winning Ways.",
      .solved = {"A heap is worth its size, except that 4k+3 and 4k+4 trade values.",
                 "The game is tame, so misère play follows Nim's rule."},
      .examples = {"lasker 3 4 7", "lasker 10^18 2^64-1"},
      .samples = {"lasker {0..16}", "lasker {0..7} {0..7}", "lasker {0..2} {0..3} {0..5}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 0, usage);
        return std::make_shared<Lasker>();
      },
  };
}

}  // namespace bouton

// Minimum Nim: from a heap of n take more than f(n).
//
// The options of n are the heaps up to n - f(n) - 1. For a regular rule the values never fall, so
// n is worth one more than that heap, and the heaps of each value form an interval (Levine).
#include <algorithm>

#include "core/text.h"
#include "rulesets/shared/one_heap.h"
#include "rulesets/shared/restriction.h"

namespace bouton {
namespace {

using Kind = Restriction::Kind;

constexpr std::string_view usage = "minimum:RULE HEAP...";

// Under `sqrt`, the heaps from root^2 to the next square. Their value rises once or twice.
struct SquareBlock {
  explicit SquareBlock(const BigInt& root) {
    const std::uint64_t logarithm = root.bit_length() - 1;
    const BigInt offset = 2 * (root - power_of_two(logarithm)) + 1;
    first_value = 2 * (root - 1) - logarithm;
    rises = {root * root + offset};
    if (offset < root) rises.push_back(rises[0] + root + 1);
  }

  BigInt first_value;
  Heaps rises;
};

BigInt sqrt_value(const BigInt& heap) {
  const SquareBlock block(isqrt(heap));
  const auto passed = [&](const BigInt& rise) { return rise <= heap; };
  return block.first_value + std::count_if(block.rises.begin(), block.rises.end(), passed);
}

// The first heap of a positive value, starting from a root that is a little too small.
BigInt sqrt_first_of_value(const BigInt& value) {
  for (BigInt root = std::max<BigInt>(1, (value + value.bit_length()) / 2 - 3);; ++root) {
    const SquareBlock block(root);
    const BigInt rise = value - block.first_value - 1;
    if (rise < block.rises.size()) return block.rises[static_cast<std::size_t>(rise.small())];
  }
}

class Minimum final : public Ruleset {
 public:
  explicit Minimum(Restriction rule)
      : Ruleset("minimum:" + rule.spelling(), {.additive = true, .interchangeable = true}),
        f_(std::move(rule)) {}

  void moves(View state, Sink& sink) const override {
    for (std::int64_t left = largest_option(state[0]).small(); left >= 0; --left) {
      if (!sink.leave({left})) return;
    }
  }

  bool finished(const Heaps& heaps) const override { return largest_option(heaps[0]) < 0; }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    return Proved<BigInt>{value_of(heaps[0], context), {"Levine (2006)"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    if (target >= value_of(heaps[0], context)) return Coverage::all;
    const BigInt end = largest_option(heaps[0]) + 1;
    const auto add_interval = [&](BigInt left, const BigInt& past) {
      for (; left < past && left < end; ++left) {
        step_on(left, context.budget());
        if (!moves.add(*this, {left})) return false;
      }
      return past < end;
    };
    if (f_.kind() != Kind::pow2) {
      add_interval(first_of_value(target, context), first_of_value(target + 1, context));
    } else if (target.is_zero()) {
      add_interval(0, 1);
    } else {
      // Heap 2^k + j is worth the length of j + 1 in binary.
      const BigInt low = power_of_two(*target.to_uint64() - 1);
      BigInt power = low;
      while (add_interval(power + low - 1, power + std::min(power, 2 * low - 1))) power <<= 1;
    }
    return Coverage::all;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& context) const override {
    return value_of(heaps[0], context) <= 1;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& context) const override {
    working.sentences.emplace_back(
        f_.kind() == Kind::pow2
            ? "Under pow2 the options of heap 2^k + j are the heaps 0 to j, so it is worth the "
              "number of binary digits of j + 1."
            : "In Minimum Nim a larger heap is never worth less, so a heap is worth one more than "
              "its largest option: its value counts the moves of the longest game.");
    if (heaps.size() != 1 || largest_option(heaps[0]) < 0) return;
    working.sentences.push_back(
        fmt::format("Heap {} can be left at any size up to {}, and is worth {}.", brief(heaps[0]),
                    brief(largest_option(heaps[0])), brief(value_of(heaps[0], context))));
  }

  std::optional<HeapRule> heap_rule() const override { return f_.as_subtraction(true); }

  std::optional<Buffer<std::int64_t>> sequence(std::uint64_t count,
                                               Context& context) const override {
    return tabulate_heaps(count, context.budget(),
                          [&](std::int64_t heap, const auto& earlier) -> std::int64_t {
                            if (f_.kind() == Kind::pow2) return value_of(heap, context).small();
                            const std::int64_t option = largest_option(heap).small();
                            return option < 0 ? 0 : earlier[static_cast<std::size_t>(option)] + 1;
                          });
  }

  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t /*limit*/,
                                    Context& context) const override {
    if (!fixed.empty() || play.pass || f_.kind() == Kind::pow2) return std::nullopt;
    const auto value = [&](const BigInt& heap) { return value_of(heap, context); };
    if (play.misere) {
      const BigInt settled = f_.whole() ? 0 : first_of_value(2, context);
      if (!settled.fits()) return std::nullopt;
      return proved_period({1, *settled.to_uint64(), 0}, 0, "the tame rule",
                           [&](const BigInt& heap) { return value(heap) == 1 ? 0 : 1; });
    }
    if (!f_.whole() && !heap_rule()) return std::nullopt;
    const Repetition repetition =
        f_.whole() ? Repetition{1, 0, 0} : Repetition{*(f_.constant() + 1).to_uint64(), 0, 1};
    return proved_period(repetition, 0, "Levine's recurrence", value);
  }

 private:
  // -1 if there is no move.
  BigInt largest_option(const BigInt& heap) const { return heap - f_(heap) - 1; }

  BigInt value_of(const BigInt& heap, Context& context) const {
    if (heap.is_zero()) return 0;
    switch (f_.kind()) {
      case Kind::constant:
        return heap / (f_.constant() + 1);
      case Kind::half:
        return (heap + 1).bit_length() - 1;
      case Kind::under_half:
        return heap.bit_length();
      case Kind::sqrt:
        return sqrt_value(heap);
      case Kind::pow2:
        return (heap - f_(heap)).bit_length();
      case Kind::fraction:
        break;
    }
    return f_.walk(context).steps_down(heap);
  }

  // For a regular rule. The value must be one that some heap within the limits has, or the next.
  BigInt first_of_value(const BigInt& value, Context& context) const {
    if (value.is_zero()) return 0;
    switch (f_.kind()) {
      case Kind::constant:
        return value * (f_.constant() + 1);
      case Kind::half:
        return power_of_two(*value.to_uint64()) - 1;
      case Kind::under_half:
        return power_of_two(*value.to_uint64() - 1);
      case Kind::sqrt:
        return sqrt_first_of_value(value);
      default:
        break;
    }
    return f_.walk(context).after_steps(value);
  }

  Restriction f_;
};

}  // namespace

Description describe_minimum() {
  return {
      .name = "minimum",
      .title = "Minimum Nim",
      .family = "one heap",
      .usage = std::string(usage),
      .rules = fmt::format("From one heap of n take more than f(n) objects, up to all of them. {}",
                           restriction_rules),
      .source = "L. Levine, Fractal sequences and restricted Nim (2006), arXiv math/0409408.",
      .solved =
          {"Except under pow2, a heap with a move is worth one more than heap n - f(n) - 1. "
           "That is the number of zeros among the values of heaps 1 to n in Maximum Nim.",
           "Under pow2, heap 2^k + j with j < 2^k is worth the number of binary digits of j + 1.",
           "The game is tame, so misère play follows Nim's rule on the values."},
      .notes = {"The rule, with its strict inequality, and the closed forms are reconstructed. The "
                "forms are tested against the rule."},
      .examples = {"minimum:half 12 7", "minimum:sqrt 10^18", "minimum:1/3 10^30 10^20"},
      .samples = {"minimum:half {0..20} {0..12}", "minimum:under-half {0..20} {0..12}",
                  "minimum:sqrt {0..30} {0..12}", "minimum:pow2 {0..31} {0..12}",
                  "minimum:{1..4} {0..15} {0..9}", "minimum:{1..3}/{3..7} {0..20} {0..9}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        return std::make_shared<Minimum>(Restriction(parameters, usage));
      },
  };
}

}  // namespace bouton

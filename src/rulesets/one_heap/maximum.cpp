// Maximum Nim: from a heap of n take 1 to f(n).
//
// For a regular rule the values of heaps n - f(n) to n are a permutation of 0 to f(n). So a heap
// at which f rises is worth f(n), and any other repeats the value of heap n - f(n) - 1 (Levine).
#include "core/text.h"
#include "rulesets/shared/one_heap.h"
#include "rulesets/shared/restriction.h"

namespace bouton {
namespace {

using Kind = Restriction::Kind;

constexpr std::string_view usage = "maximum:RULE HEAP...";
constexpr std::size_t max_shown_steps = 8;

// Under `half`, the heaps of value t are (2t + 1) 2^i - 1.
BigInt half_value(const BigInt& heap) { return heap >> ((heap + 1).trailing_zeros() + 1); }

// The last of them below `bound`, or -1.
BigInt half_holder(const BigInt& value, const BigInt& bound) {
  const BigInt odd = 2 * value + 1;
  if (odd > bound) return -1;
  const BigInt shifted = odd << (bound.bit_length() - odd.bit_length());
  return (shifted > bound ? shifted >> 1 : shifted) - 1;
}

// The recurrence lowers the root by one a step; this takes each run of such steps at once.
BigInt sqrt_value(const BigInt& heap, Budget& budget) {
  BigInt root = isqrt(heap);
  BigInt offset = (heap - root * root) % (root + 1);
  while (offset.odd()) {
    step_on(root, budget);
    offset = root -= (offset + 1) >> 1;
  }
  return root - (offset >> 1);
}

// The heaps of a value among those with this square root. The value starts at its own square, and
// its offset grows by 2 from one root to the next until it reaches the root, then restarts at 1.
Heaps sqrt_holders(const BigInt& value, const BigInt& root, Budget& budget) {
  if (value > root) return {};
  BigInt start = value;
  BigInt offset = 0;
  while (root - start > start - offset) {
    step_on(start, budget);
    start += start - offset + 1;
    offset = 1;
  }
  offset += 2 * (root - start);
  const BigInt heap = root * root + offset;
  return offset < root ? Heaps{heap, heap + root + 1} : Heaps{heap};
}

// Drop the leading ones of the heap but the last; then move that one down a place.
BigInt pow2_value(const BigInt& heap) {
  std::uint64_t place = heap.bit_length();
  while (place > 0 && heap.bit(place - 1)) --place;
  if (place == 0) return 0;
  return heap % power_of_two(place) + power_of_two(place - 1);
}

class Maximum final : public Ruleset {
 public:
  explicit Maximum(Restriction rule)
      : Ruleset("maximum:" + rule.spelling(), {.additive = true, .interchangeable = true}),
        f_(std::move(rule)) {}

  void moves(View state, Sink& sink) const override {
    const std::int64_t least = state[0] - f_(state[0]).small();
    for (std::int64_t left = state[0] - 1; left >= least; --left) {
      if (!sink.leave({left})) return;
    }
  }

  bool finished(const Heaps& heaps) const override { return f_(heaps[0]).is_zero(); }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    return Proved<BigInt>{value_of(heaps[0], context), {"Levine (2006)"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    const BigInt& heap = heaps[0];
    const BigInt least = heap - f_(heap);
    const auto offer = [&](const BigInt& left) {
      return left < least || left >= heap || moves.add(*this, {left});
    };
    if (f_.kind() == Kind::pow2) {
      offer_pow2_holders(target, least, heap, offer, context.budget());
    } else if (target <= heap - least) {
      for (const BigInt& left : holders(target, least, heap, context)) offer(left);
    }
    return Coverage::all;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& context) const override {
    return value_of(heaps[0], context) <= 1;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& context) const override {
    working.sentences.emplace_back(idea());
    if (heaps.size() != 1) return;
    const std::string worth = brief(value_of(heaps[0], context));
    std::vector<std::string> path = {brief(heaps[0])};
    if (f_.kind() != Kind::pow2 && f_.kind() != Kind::constant) {
      for (BigInt heap = heaps[0];
           heap > 0 && f_(heap) == f_(heap - 1) && path.size() <= max_shown_steps;) {
        heap -= f_(heap) + 1;
        path.push_back(path.size() < max_shown_steps ? brief(heap) : "so on");
      }
    }
    working.sentences.push_back(
        path.size() == 1 ? fmt::format("Heap {} is worth {}.", path[0], worth)
                         : fmt::format("Heaps {} are all worth {}.", in_words(path), worth));
  }

  std::optional<HeapRule> heap_rule() const override { return f_.as_subtraction(false); }

  std::optional<Buffer<std::int64_t>> sequence(std::uint64_t count,
                                               Context& context) const override {
    // Holding f to a rise of 1 a step makes pow2 regular, and keeps its values.
    std::int64_t bound = -1;
    return tabulate_heaps(count, context.budget(), [&](std::int64_t heap, const auto& earlier) {
      return f_(heap) > bound ? ++bound : earlier[static_cast<std::size_t>(heap - bound - 1)];
    });
  }

  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t /*limit*/,
                                    Context& context) const override {
    if (f_.whole()) return period_of_nim_heap(fixed, play);
    if (!fixed.empty() || !play.plain() || !heap_rule()) return std::nullopt;
    return proved_period({*(f_.constant() + 1).to_uint64(), 0, 0}, 0, "Levine's recurrence",
                         [&](const BigInt& heap) { return value_of(heap, context); });
  }

 private:
  BigInt value_of(const BigInt& heap, Context& context) const {
    switch (f_.kind()) {
      case Kind::constant:
        return heap % (f_.constant() + 1);
      case Kind::half:
        return half_value(heap);
      case Kind::under_half:
        return heap.is_zero() ? heap : half_value(heap - 1);
      case Kind::sqrt:
        return sqrt_value(heap, context.budget());
      case Kind::pow2:
        return pow2_value(heap);
      case Kind::fraction:
        break;
    }
    return f_.walk(context).bound_at_rise(heap);
  }

  // For a regular rule, some heaps of a value, including any from `least` to `heap` - 1.
  Heaps holders(const BigInt& value, const BigInt& least, const BigInt& heap,
                Context& context) const {
    switch (f_.kind()) {
      case Kind::constant:
        return {least + (value - least) % (f_.constant() + 1)};
      case Kind::half:
        return {half_holder(value, heap)};
      case Kind::under_half:
        return {half_holder(value, heap - 1) + 1};
      case Kind::sqrt: {
        Budget& budget = context.budget();
        Heaps found = sqrt_holders(value, heap - least - 1, budget);
        for (const BigInt& holder : sqrt_holders(value, heap - least, budget))
          found.push_back(holder);
        return found;
      }
      default:
        break;
    }
    return {f_.walk(context).first_from(value, least)};
  }

  // The heaps of a value of i bits are a power of two, from 2^(i+1) on, less a fixed amount.
  template <typename Offer>
  static void offer_pow2_holders(const BigInt& value, const BigInt& least, const BigInt& heap,
                                 const Offer& offer, Budget& budget) {
    const std::uint64_t bits = value.bit_length();
    const BigInt shortfall = bits == 0 ? 1 : 3 * power_of_two(bits - 1) - value;
    for (std::uint64_t exponent = heap.bit_length() + 1; exponent > bits; --exponent) {
      step_on(heap, budget);
      const BigInt holder = power_of_two(exponent) - shortfall;
      if (holder < least || !offer(holder)) return;
    }
  }

  std::string idea() const {
    if (f_.kind() == Kind::constant) {
      return fmt::format(
          "With at most {} to take, a heap is worth its remainder on division by {}.",
          brief(f_.constant()), brief(f_.constant() + 1));
    }
    if (f_.kind() == Kind::pow2) {
      return "Under pow2, write the heap in binary. If it is all ones it is worth 0; otherwise "
             "strike out its leading ones, and turn the 0 that follows them into a 1.";
    }
    return "If f(n) is the most that may be taken from n, the heaps n - f(n) to n hold each value "
           "from 0 to f(n) once. So a heap at which f rises is worth f(n), and any other is worth "
           "the same as heap n - f(n) - 1, the first one out of its reach.";
  }

  Restriction f_;
};

}  // namespace

Description describe_maximum() {
  return {
      .name = "maximum",
      .title = "Maximum Nim",
      .family = "one heap",
      .usage = std::string(usage),
      .rules = fmt::format("From one heap of n take 1 to f(n) objects. {}", restriction_rules),
      .source = "L. Levine, Fractal sequences and restricted Nim (2006), arXiv math/0409408.",
      .solved =
          {"A heap at which f rises is worth f(n), and any other is worth the same as heap "
           "n - f(n) - 1. The named rules have closed forms.",
           "Except under 1/1 and pow2 the values form a fractal sequence: striking out the "
           "first occurrence of each value leaves the same sequence. That of half is OEIS A025480.",
           "The game is tame, so misère play follows Nim's rule on the values."},
      .notes = {"The closed forms are reconstructed, and tested against the rules."},
      .examples = {"maximum:half 12 7", "maximum:sqrt 10^18", "maximum:1/3 10^30 10^20"},
      .samples = {"maximum:half {0..20} {0..12}", "maximum:under-half {0..20} {0..12}",
                  "maximum:sqrt {0..40} {0..12}", "maximum:pow2 {0..20} {0..12}",
                  "maximum:{1..4} {0..15} {0..9}", "maximum:{1..3}/{3..7} {0..20} {0..9}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        return std::make_shared<Maximum>(Restriction(parameters, usage));
      },
  };
}

}  // namespace bouton

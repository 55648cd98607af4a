// Top Entails: split a heap, or take its top coin and force the reply into what is left.
// A forced heap of n coins is the entry -n - 1, and is printed as the parameter.
#include <algorithm>

#include "bouton/error.h"
#include "core/entailing_rules.h"
#include "core/reader.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr const char* usage_line = "top-entails[:FORCED] HEAP...";
constexpr std::int64_t largest_heap = 1'000'000;  // the table costs n^2 / 4 XORs: minutes, here
const Method by_mex_table{"the mex rule for entailing moves, heap by heap", MethodKind::table};

// Let W(n) be the values of the rest for which a player forced into heap n wins: those of its
// splits, and those outside W(n-1). The heap is worth the mex of W(n).
class HeapTable {
 public:
  explicit HeapTable(Budget& budget) : budget_(budget), values_(1, 0, budget), wins_(value_count) {}

  void extend(const BigInt& heap) {
    if (heap > largest_heap) {
      throw LimitError(fmt::format("top-entails is computed for heaps up to {}, not {}",
                                   largest_heap, brief(heap)));
    }
    const auto last = static_cast<std::uint64_t>(heap.small());
    if (last < values_.size()) return;
    budget_.expect_steps((last * last - std::uint64_t{values_.size()} * values_.size()) / 48);
    while (values_.size() <= last) {
      budget_.step(values_.size() / 24 + 50);
      budget_.progress("top-entails heaps", values_.size(), last);
      add_heap();
    }
  }

  Affine value(std::size_t heap) const {
    return values_[heap] == moon_value ? Affine{0, true} : Affine{values_[heap]};
  }

  // Players who cannot split to the rest's value take coins in turn, down to the empty heap.
  bool wins_forced(std::size_t heap, const Affine& rest) const {
    if (rest.moon || rest.nimber >= bound_) return heap % 2 == 1;
    std::size_t left = heap;
    for (; left > 0 && !splits_to(left, rest.nimber.small()); --left) budget_.step(left / 24 + 1);
    return (left > 0) == ((heap - left) % 2 == 0);
  }

 private:
  static constexpr std::uint16_t moon_value =
      1 << 13;  // so a split with one moon is worth moon_value or more
  static constexpr std::size_t value_count = 2 * moon_value;

  bool splits_to(std::size_t heap, std::int64_t target) const {
    for (std::size_t part = 1; 2 * part <= heap; ++part) {
      if ((values_[part] ^ values_[heap - part]) == target && values_[part] != moon_value)
        return true;
    }
    return false;
  }

  void add_heap() {
    const std::size_t heap = values_.size();
    values_.push_back(0);  // first, as it alone can fail
    std::uint8_t* wins = wins_.data();
    const std::uint16_t* values = values_.data();
    for (std::size_t value = 0; value < bound_; ++value) wins[value] ^= 1;
    const std::uint8_t won_by_taking = wins[0];
#pragma GCC unroll 8
    for (std::size_t part = 1; part <= heap / 2; ++part)
      wins[values[part] ^ values[heap - part]] = 1;
    // Two moons also XOR to 0, but they do not cancel.
    const bool two_moons = std::any_of(moons_.begin(), moons_.end(), [&](std::size_t moon) {
      return values[heap - moon] == moon_value;
    });
    if (two_moons) wins[0] = won_by_taking != 0 || splits_to(heap, 0) ? 1 : 0;

    // From `bound_` on, W(n) holds everything for odd n and nothing for even n.
    const auto mex = static_cast<std::size_t>(std::find(wins, wins + bound_, 0) - wins);
    const bool moon = mex == bound_ && heap % 2 == 1;
    values_.back() = moon ? moon_value : static_cast<std::uint16_t>(mex);
    if (moon) moons_.push_back(heap);
    if (!moon && mex == bound_) {
      std::fill(wins + bound_, wins + 2 * bound_, 0);
      bound_ *= 2;
      if (bound_ > moon_value)
        throw std::logic_error("a value of top-entails has outgrown its table");
    }
  }

  Budget& budget_;
  Buffer<std::uint16_t> values_;
  std::vector<std::uint8_t> wins_;  // W of the last heap, below bound_
  std::vector<std::size_t> moons_;
  std::size_t bound_ = 1;  // a power of two above every value
};

const HeapTable& table_to(const BigInt& heap, Context& context) {
  auto& table = context.cache<HeapTable>("top-entails", context.budget());
  table.extend(heap);
  return table;
}

template <typename Int>
Int coins_in(const Int& entry) {
  return entry < 0 ? -entry - 1 : entry;
}

class TopEntails final : public Ruleset, public EntailingRules {
 public:
  explicit TopEntails(std::optional<std::int64_t> forced)
      : Ruleset(forced ? fmt::format("top-entails:{}", *forced) : "top-entails",
                {.plain_heaps = !forced,
                 .additive = true,
                 .interchangeable = true,
                 .may_be_empty = true,
                 .entailing = true}),
        forced_(forced) {}

  void moves(View state, Sink& sink) const override {
    const std::int64_t heap = coins_in(state[0]);
    if (heap == 0 || !sink.leave_heaps({-heap}, Turn::forces)) return;
    for (std::int64_t part = 1; 2 * part <= heap; ++part) {
      if (!sink.leave_heaps({part, heap - part})) return;
    }
  }

  Heaps read(Text arguments) const override {
    Heaps heaps = trim(arguments).text.empty() ? Heaps() : read_heaps(arguments);
    if (forced_) heaps.insert(heaps.begin(), -*forced_ - 1);
    return heaps;
  }

  std::string print(const Heaps& heaps) const override {
    std::string name = "top-entails";
    std::string free;
    for (const BigInt& entry : heaps) {
      if (entry < 0) name += ":" + coins_in(entry).str();
      if (entry > 0) free += " " + entry.str();
    }
    return name + free;
  }

  std::string describe(const Heaps& from, const Option& option) const override {
    const BigInt heap = coins_in(from[0]);
    if (option.turn == Turn::ends) {
      return fmt::format("split {} into {} and {}", heap, option.leaves[0].heaps[0],
                         option.leaves[1].heaps[0]);
    }
    if (heap == 1) return "take the only coin, so that no reply is possible";
    return fmt::format("take the top coin, forcing a reply in the {} left", heap - 1);
  }

  bool forced(const Heaps& summand) const override { return summand[0] < 0; }

  Proved<Affine> affine_value(const Heaps& summand, Context& context) const override {
    return {table_to(summand[0], context).value(static_cast<std::size_t>(summand[0].small())),
            by_mex_table};
  }

  Proved<bool> wins_forced(const Heaps& summand, const Affine& rest,
                           Context& context) const override {
    const BigInt heap = coins_in(summand[0]);
    if (rest.moon) return {heap.odd(), {"beside the moon, only taking coins is safe"}};
    return {table_to(heap, context).wins_forced(static_cast<std::size_t>(heap.small()), rest),
            by_mex_table};
  }

  std::optional<Buffer<std::int64_t>> sequence(std::uint64_t count,
                                               Context& context) const override {
    if (forced_ || count == 0) return std::nullopt;
    const HeapTable& table = table_to(count - 1, context);
    Buffer<std::int64_t> values(context.budget());
    for (std::size_t heap = 0; heap < count; ++heap) {
      const Affine value = table.value(heap);
      values.push_back(value.moon ? -1 : value.nimber.small());
    }
    return values;
  }

  void explain(const Heaps& /*heaps*/, Play /*play*/, Working& working,
               Context& /*context*/) const override {
    working.sentences.emplace_back(
        "A heap is worth the least Nim heap beside which neither a split nor taking the top coin "
        "wins. If there is none, it is loony.");
  }

 private:
  std::optional<std::int64_t> forced_;
};

}  // namespace

Description describe_top_entails() {
  return {
      .name = "top-entails",
      .title = "Top Entails",
      .family = "structures",
      .usage = usage_line,
      .rules =
          "Split a heap in two, or take one coin from a heap, after which the opponent must "
          "move in what is left of it. FORCED is a further heap in which the player to move "
          "must play; if it is 0, that player has lost.",
      .source =
          "Berlekamp, Conway and Guy, Winning Ways; U. Larsson, R. Nowakowski and C. Santos, "
          "Impartial games with entailing moves, arXiv:2101.11699.",
      .solved = {"Each heap is a nimber or the moon, by a mex rule. Nimbers add by XOR, with "
                 "ordinary games too, and the moon absorbs everything."},
      .open = {"No period or formula is known. West (1996) found the loony heaps 1, 3, 2403, 2505 "
               "and 33243, and no other up to 600000.",
               "Misère play and the pass are outside the theory, and are refused."},
      .examples = {"top-entails 4 6", "top-entails:5 4 6 + nim 2", "top-entails 2403"},
      .samples = {"top-entails {0..14}", "top-entails {1..7} {2..6}", "top-entails {4..9} 4 2"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        expect_parameters(parameters, 0, 1, usage_line);
        if (parameters.empty()) return std::make_shared<TopEntails>(std::nullopt);
        return std::make_shared<TopEntails>(
            read_int(parameters[0], "the forced heap", 0, (std::int64_t{1} << 62) - 2));
      },
  };
}

}  // namespace bouton

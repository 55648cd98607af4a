#include "planner/quotients.h"

#include <algorithm>
#include <set>

#include "bouton/error.h"
#include "core/text.h"
#include "planner/moves.h"

namespace bouton {
namespace {

constexpr std::size_t max_options = 100'000;

// Empty unless the game takes boundedly many objects and leaves at most two heaps, of any sizes.
std::vector<std::uint8_t> octal_digits(const Ruleset& rules) {
  const std::optional<HeapRule> rule = rules.heap_rule();
  if (!rule) return {};
  if (const auto* code = std::get_if<TakeAndBreak>(&*rule)) {
    const bool octal =
        std::all_of(code->digits.begin(), code->digits.end(), [](int digit) { return digit < 8; });
    return octal && code->repeating == 0 && !code->unequal ? code->digits
                                                           : std::vector<std::uint8_t>();
  }
  const auto& set = std::get<SubtractionSet>(*rule);
  if (set.complement || set.members || set.ranges.empty() ||
      set.ranges.back().second > QuotientBuilder::max_heap)
    return {};
  std::vector<std::uint8_t> digits(set.ranges.back().second + 1);
  for (const auto& [first, last] : set.ranges) std::fill_n(&digits[first], last - first + 1, 3);
  return digits;
}

}  // namespace

bool HeapQuotient::applies_to(const Ruleset& rules) {
  const Traits& traits = rules.traits();
  return traits.plain_heaps && traits.additive && !traits.entailing && !traits.scoring;
}

HeapQuotient::HeapQuotient(RulesetPtr rules, bool misere, Budget& budget)
    : rules_(std::move(rules)),
      budget_(budget),
      digits_(octal_digits(*rules_)),
      builder_(misere, budget) {}

std::vector<HeapSum> HeapQuotient::options_of(std::uint32_t heap) const {
  std::set<HeapSum> options;
  if (!rules_->objection({heap}).empty()) return {};
  for_each_option(rules_->term({heap}), budget_, [&](const Option& option) {
    HeapSum sum;
    for (const Term& part : option.leaves) {
      if (part.rules->spelling() != rules_->spelling() || part.heaps[0] >= heap) {
        throw InputError(
            fmt::format("a quotient needs every move to leave smaller heaps of the same game, but "
                        "{} can leave {}",
                        rules_->print({heap}), to_string(part)));
      }
      sum.push_back(static_cast<std::uint32_t>(part.heaps[0].small()));
    }
    options.insert(std::move(sum));
    if (options.size() > max_options) {
      throw LimitError(fmt::format("heap {} has more than {} options, the limit for a quotient",
                                   heap, max_options));
    }
    return true;
  });
  return {options.begin(), options.end()};
}

void HeapQuotient::extend_to(const BigInt& heap) {
  if (largest_heap() == 0) options_of(0);  // refuses a game in which even an empty heap has moves
  while (!covers(heap)) {
    budget_.progress("building the quotient", largest_heap(), heap.fits() ? heap.small() : 0);
    const std::size_t before = quotient().order();
    builder_.add_heap(options_of(largest_heap() + 1));
    if (quotient().order() > before) growth_.push_back({largest_heap(), quotient().order()});
    period_ = proved_period();
  }
}

// Plambeck and Siegel's periodicity theorem, for a code whose last digit is in place d: if heaps n
// and n + p share a class from n0 >= 1 on, in the quotient to heap 2 n0 + 2 p + d, they always do.
std::optional<HeapQuotient::Period> HeapQuotient::proved_period() const {
  if (digits_.empty()) return std::nullopt;
  const std::vector<Quotient::Class>& classes = quotient().heap_classes;
  const std::uint32_t last = largest_heap();
  for (std::uint32_t length = 1; 2 * length < last; ++length) {
    std::uint32_t from = last - length + 1;
    while (from > 1 && classes[from - 1] == classes[from - 1 + length]) --from;
    if (2 * from + 2 * length + digits_.size() - 1 <= last) return Period{length, from};
  }
  return std::nullopt;
}

Quotient::Class HeapQuotient::class_of(const BigInt& heap) const {
  const BigInt index =
      heap <= largest_heap() ? heap : period_->from + (heap - period_->from) % period_->length;
  return quotient().heap_classes[static_cast<std::size_t>(index.small())];
}

}  // namespace bouton

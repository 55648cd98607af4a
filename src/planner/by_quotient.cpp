// Answers misère sums of one-heap games from their quotient, if it takes a few seconds at most.
#include <algorithm>

#include "core/text.h"
#include "planner/optional_work.h"
#include "planner/quotients.h"
#include "planner/strategy.h"

namespace bouton {
namespace {

// Search finishes at once on sums of this few objects.
constexpr int few_objects = 32;
constexpr std::uint64_t steps_to_build = 400'000'000;

struct Attempt {
  Attempt(const RulesetPtr& rules, Budget& budget) : heaps(rules, true, budget) {}
  HeapQuotient heaps;
  bool stalled = false;
};

const HeapQuotient* quotient_for(const Term& term, Play play, Context& context) {
  if (!play.misere || play.pass || !HeapQuotient::applies_to(*term.rules)) return nullptr;
  BigInt total;
  for (const BigInt& heap : term.heaps) total += heap;
  if (total <= few_objects) return nullptr;
  Budget& budget = context.budget();
  auto& built = context.cache<Attempt>("quotient " + term.rules->spelling(), term.rules, budget);
  const BigInt largest = *std::max_element(term.heaps.begin(), term.heaps.end());
  const bool hopeless = built.heaps.digits().empty() && largest > QuotientBuilder::max_heap;
  if (!built.heaps.covers(largest) && !built.stalled && !hopeless) {
    const bool rationed = budget.rationed();
    const Allowance allowance(budget, steps_to_build);
    try {
      built.stalled = !attempt(budget, [&] { built.heaps.extend_to(largest); }) && !rationed;
    } catch (const InputError&) {
      built.stalled = true;  // heaps can grow in this game, which search does not mind
    }
  }
  return built.heaps.covers(largest) ? &built.heaps : nullptr;
}

// The winning moves in one heap of an octal game, beside a sum of class `rest`.
bool add_moves(const Term& term, std::size_t index, Quotient::Class rest, const HeapQuotient& heaps,
               MoveList& moves) {
  const Quotient& quotient = heaps.quotient();
  bool won = false;
  const auto offer = [&](const Heaps& parts) {
    Quotient::Class left = rest;
    Option option{{}, index};
    for (const BigInt& part : parts) {
      left = quotient.times(left, heaps.class_of(part));
      option.leaves.push_back(term.rules->term({part}));
    }
    won = quotient.losing[left];
    return !won || moves.add(std::move(option));
  };
  const bool splits = std::any_of(heaps.digits().begin(), heaps.digits().end(),
                                  [](int digit) { return digit >= 4; });
  const bool keeps_zero =
      !splits && std::holds_alternative<SubtractionSet>(*term.rules->heap_rule());
  const HeapQuotient::Period period = *heaps.period();
  for (std::size_t taken = 0; taken < heaps.digits().size(); ++taken) {
    const int digit = heaps.digits()[taken];
    const BigInt left = term.heaps[index] - taken;
    if ((digit & 1) != 0 && left == 0 && !offer(keeps_zero ? Heaps{0} : Heaps{})) return false;
    if ((digit & 2) != 0 && left > 0 && !offer({left})) return false;
    // Past the preperiod the splits repeat, so one period without a win ends them.
    std::uint64_t last_hope = period.from + period.length;
    for (std::uint64_t part = 1; (digit & 4) != 0 && part <= last_hope && 2 * part <= left;
         ++part) {
      if (!offer({part, left - part})) return false;
      if (won) last_hope = std::max(last_hope, part + period.length);
    }
  }
  return true;
}

class ByQuotient final : public Strategy {
 public:
  std::optional<Proved<Outcome>> outcome(const Term& term, Play play, Context& context) override {
    const HeapQuotient* heaps = quotient_for(term, play, context);
    if (heaps == nullptr) return std::nullopt;
    context.budget().step(10 * term.heaps.size());
    const Quotient& quotient = heaps->quotient();
    Quotient::Class total = 0;
    for (const BigInt& heap : term.heaps) total = quotient.times(total, heaps->class_of(heap));
    Method method{fmt::format("the misère quotient, of order {}", quotient.order()),
                  MethodKind::table};
    if (const auto& period = heaps->period()) {
      method = {
          fmt::format("{}, with period {} from heap {}", method.name, period->length, period->from),
          MethodKind::period};
    }
    return Proved<Outcome>{quotient.losing[total] ? Outcome::P : Outcome::N, method};
  }

  Coverage winning_moves(const Term& term, Play play, MoveList& moves, Context& context) override {
    const HeapQuotient* heaps = quotient_for(term, play, context);
    if (heaps == nullptr || !heaps->period()) return Coverage::none;
    const Quotient& quotient = heaps->quotient();
    std::vector<Quotient::Class> later(term.heaps.size());
    for (std::size_t index = later.size() - 1; index > 0; --index) {
      later[index - 1] = quotient.times(later[index], heaps->class_of(term.heaps[index]));
    }
    Quotient::Class earlier = 0;
    for (std::size_t index = 0; index < later.size(); ++index) {
      context.budget().step(1000);
      if (!add_moves(term, index, quotient.times(earlier, later[index]), *heaps, moves)) break;
      earlier = quotient.times(earlier, heaps->class_of(term.heaps[index]));
    }
    return Coverage::all;
  }

  void explain(const Term& term, Play /*play*/, Working& working, Context& /*context*/) override {
    working.sentences.push_back(fmt::format(
        "In misère play values do not add, but sums of heaps of this game fall into finitely many "
        "classes that do. The class of this sum decides it; `bouton quotient {}` shows the "
        "classes.",
        term.rules->spelling()));
  }
};

}  // namespace

std::unique_ptr<Strategy> by_quotient() { return std::make_unique<ByQuotient>(); }

}  // namespace bouton

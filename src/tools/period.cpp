#include "tools/period.h"

#include <algorithm>

#include "core/text.h"
#include "engines/sequence/multiset.h"
#include "maths/heap_rules.h"
#include "maths/periods.h"
#include "planner/optional_work.h"
#include "planner/sequences.h"

namespace bouton {
namespace {

// Without --to: how far a ruleset's own test may look, and how far and how long values are
// gathered for a game that has no test.
constexpr std::uint64_t default_proof_limit = std::uint64_t{1} << 20;
constexpr std::uint64_t default_observed_limit = 4095;
constexpr std::uint64_t observing_steps = 200'000'000;
// A ruleset that objects to this many sizes in a row objects to the fixed heaps.
constexpr std::uint64_t most_illegal_heaps = 10'000;
constexpr std::size_t most_listed_failures = 100;

Term with_heap(Term fixed, std::uint64_t heap) {
  fixed.heaps.emplace_back(heap);
  return fixed;
}

std::uint64_t first_legal_heap(const Term& fixed) {
  for (std::uint64_t heap = 0; heap < most_illegal_heaps; ++heap) {
    if (fixed.rules->objection(with_heap(fixed, heap).heaps).empty()) return heap;
  }
  throw InputError(
      fmt::format("{} with one more heap is no position: {}. Give every heap but the "
                  "last, which is the one that grows",
                  quote(to_string(fixed)), fixed.rules->objection(with_heap(fixed, 1).heaps)));
}

std::int64_t cell_of(const Term& term, Play play, Planner& planner) {
  if (!term.rules->objection(term.heaps).empty()) return no_position_cell;
  const Position position = position_of(term, play.pass);
  if (play.misere) return planner.outcome_of(position, true).value == Outcome::P ? 0 : 1;
  if (!term.rules->traits().entailing) return planner.value_of(position).value.to_int64();
  const Solution solution = planner.solve(position, {.brief = true, .max_moves = 0});
  return solution.grundy ? solution.grundy->to_int64() : moon_cell;
}

Buffer<std::int64_t> gather(const Term& fixed, Play play, std::uint64_t first,
                            std::optional<std::uint64_t> limit, Planner& planner) {
  Budget& budget = planner.budget();
  const std::uint64_t last = limit.value_or(first + default_observed_limit);
  if (fixed.heaps.empty() && play.plain()) {
    if (auto own = fixed.rules->sequence(last + 1, planner)) {
      own->erase(own->begin(), own->begin() + static_cast<std::ptrdiff_t>(std::min(first, last)));
      return std::move(*own);
    }
  }
  Buffer<std::int64_t> values(budget);
  const auto add_next = [&] {
    budget.progress("values", values.size(), limit.value_or(0));
    values.push_back(cell_of(with_heap(fixed, first + values.size()), play, planner));
  };
  if (first <= last) add_next();
  const auto add_rest = [&] {
    while (first + values.size() <= last) add_next();
  };
  if (limit) {
    budget.expect_bytes(*limit * sizeof(std::int64_t), "the values");
    add_rest();
  } else {
    const Allowance allowance(budget, observing_steps);
    attempt(budget, add_rest);
  }
  return values;
}

Periodicity period_of_nim_heap(bool misere) {
  constexpr std::int64_t shown_heaps = 40;
  Periodicity result{.status = Periodicity::Status::proved,
                     .period = 1,
                     .preperiod = misere ? 2U : 0U,
                     .saltus = misere ? 0 : 1,
                     .test = "Bouton (1901)"};
  for (std::int64_t heap = 0; heap < shown_heaps; ++heap) {
    result.values.push_back(!misere ? heap : heap == 1 ? 0 : 1);
  }
  return result;
}

Periodicity observe(const Term& fixed, Play play, std::uint64_t first,
                    std::optional<std::uint64_t> limit, Planner& planner) {
  const Buffer<std::int64_t> values = gather(fixed, play, first, limit, planner);
  Periodicity result{.computed = values.size(), .first = first};
  result.values.assign(values.begin(), values.end());
  if (const auto found = observe_repetition(values)) {
    result.status = Periodicity::Status::observed;
    result.period = found->period;
    result.preperiod = first + found->preperiod;
    result.saltus = found->saltus;
  }
  return result;
}

}  // namespace

const Term& growing_term(const Family& family) {
  if (family.corner.size() != 1 || family.corner[0].terms.size() != 1 || !family.axes.empty()) {
    throw InputError(
        "period takes one ruleset, with no sum or range: the heap left out is the one "
        "that grows, as in `period kayles` or `period wythoff 5 --to 1000`");
  }
  return family.corner[0].terms[0];
}

Periodicity find_period(const Term& fixed, Play play, std::optional<std::uint64_t> limit,
                        Planner& planner) {
  const Ruleset& rules = *fixed.rules;
  if (rules.traits().nim_heaps && fixed.heaps.empty() && !play.pass) {
    return period_of_nim_heap(play.misere);
  }
  auto known = rules.period(fixed.heaps, play, limit.value_or(default_proof_limit), planner);
  if (!known && fixed.heaps.empty()) known = sequence_period(rules, play, limit, planner);
  if (known) return std::move(*known);
  if (!rules.traits().plain_heaps || rules.traits().scoring) {
    throw InputError(
        fmt::format("{} has no heap that grows through Grundy values, so no period; "
                    "try `bouton table`",
                    quote(rules.spelling())));
  }
  return observe(fixed, play, first_legal_heap(fixed), limit, planner);
}

std::optional<bool> is_exception(const Periodicity& periodicity, std::uint64_t heap) {
  if (periodicity.status == Periodicity::Status::none) return std::nullopt;
  if (heap >= periodicity.preperiod) return false;
  const std::uint64_t periods = (periodicity.preperiod - heap - 1) / periodicity.period + 1;
  const std::uint64_t regular = heap + periods * periodicity.period - periodicity.first;
  if (regular >= periodicity.values.size()) return std::nullopt;
  return periodicity.values[static_cast<std::size_t>(regular)] !=
         periodicity.values[static_cast<std::size_t>(heap - periodicity.first)] +
             static_cast<std::int64_t>(periods) * periodicity.saltus;
}

std::optional<SequenceFacts> sequence_facts(const Term& fixed, Play play,
                                            const Periodicity& periodicity, Planner& planner) {
  if (!fixed.heaps.empty() || play.misere || periodicity.saltus != 0) return std::nullopt;
  const NimSequence* const sequence = nim_sequence(*fixed.rules, play, planner);
  if (sequence == nullptr || periodicity.computed == 0 || periodicity.computed > sequence->size()) {
    return std::nullopt;
  }
  const auto facts_of = [&](auto all) {
    const auto values = all.first(static_cast<std::size_t>(periodicity.computed));
    const auto largest = std::max_element(values.begin(), values.end());
    return SequenceFacts{*largest, static_cast<std::uint64_t>(largest - values.begin()),
                         sequence->rare_heaps()};
  };
  return std::visit(facts_of, sequence->values());
}

ReverseMex check_reverse_mex(const Term& fixed, Play play, const Periodicity& periodicity,
                             Planner& planner) {
  NimSequence* const sequence = nim_sequence(*fixed.rules, play, planner);
  const auto* set = sequence != nullptr ? std::get_if<SubtractionSet>(&sequence->rule()) : nullptr;
  if (set == nullptr || !is_finite(*set) || set->ranges.empty() || !fixed.heaps.empty() ||
      play.misere) {
    throw InputError(
        "--reverse-mex is for one heap of a finite subtraction game in normal play, "
        "where only so many heaps can move to each");
  }
  ReverseMex result;
  result.settled = periodicity.status == Periodicity::Status::proved;
  result.checked =
      result.settled ? periodicity.preperiod + periodicity.period : periodicity.computed;
  sequence->reach(BigInt(result.checked) + set->ranges.back().second);

  MexMultiset sources(planner.budget());
  const auto value = [&](std::uint64_t heap) {
    planner.budget().step();
    return static_cast<std::size_t>(sequence->at(heap));
  };
  for (const auto& [least, most] : set->ranges) {
    for (std::uint64_t amount = least; amount <= most; ++amount) sources.add(value(amount));
  }
  std::uint64_t holds_from = 0;
  for (std::uint64_t heap = 0; heap < result.checked; ++heap) {
    if (sources.mex() != value(heap)) {
      if (++result.count <= most_listed_failures) result.failures.push_back(heap);
      holds_from = heap + 1;
    }
    for (const auto& [least, most] : set->ranges) {
      sources.add(value(heap + most + 1));
      sources.remove(value(heap + least));
    }
  }
  if (result.settled && holds_from <= periodicity.preperiod) result.holds_from = holds_from;
  return result;
}

}  // namespace bouton

// Partition games: choose c in a set, and cut one heap into c + 1 non-empty heaps.
#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"
#include "rulesets/shared/cut_patterns.h"
#include "rulesets/shared/one_heap.h"

namespace bouton {
namespace {

constexpr std::string_view usage = "cut:SET HEAP...";
constexpr std::uint64_t max_cuts = 1'000'000;
// Up to this heap a table costs next to nothing, and lists every move.
constexpr std::size_t small_heap = 400;
constexpr std::size_t max_table_heap = 100'000;
// How far to look for a period before giving up on a heap beyond any table.
constexpr std::size_t period_search = 2'000;

// Steps to the next partition with as many parts, each in ascending order; false after the last.
bool next_partition(State& parts) {
  std::int64_t tail = parts.back();
  for (std::size_t i = parts.size() - 1; i-- > 0;) {
    tail += parts[i];
    const std::int64_t raised = parts[i] + 1;
    const auto count = static_cast<std::int64_t>(parts.size() - i);
    if (tail / count < raised) continue;
    std::fill(parts.begin() + static_cast<std::ptrdiff_t>(i), parts.end(), raised);
    parts.back() = tail - (count - 1) * raised;
    return true;
  }
  return false;
}

class Cut final : public Ruleset {
 public:
  explicit Cut(const RangeSet& cuts)
      : Ruleset("cut:" + print_set(cuts),
                {.additive = true, .interchangeable = true, .may_be_empty = true}),
        solved_(solved_class(cuts)) {
    for (const auto& [first, last] : cuts) {
      for (std::uint64_t c = first; c <= last; ++c)
        part_counts_.push_back(static_cast<std::size_t>(c) + 1);
    }
  }

  void moves(View state, Sink& sink) const override {
    for (const std::size_t count : part_counts_) {
      const std::int64_t largest = state[0] + 1 - static_cast<std::int64_t>(count);
      if (largest < 1) return;
      State parts(count, 1);
      parts.back() = largest;
      do {
        if (!sink.leave_heaps(parts)) return;
      } while (next_partition(parts));
    }
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    if (const CutPattern* known = pattern_for(heaps[0], context)) {
      return Proved<BigInt>{known->value(heaps[0]), known->method};
    }
    const std::size_t heap = table_index(heaps[0]);
    return Proved<BigInt>{table(heap, context).values()[heap],
                          {"a table of the values of partitions", MethodKind::table}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    const CutPattern* known = heaps[0] > small_heap ? pattern_for(heaps[0], context) : nullptr;
    if (known != nullptr) return moves_by_pattern(*known, heaps[0], target, moves, context);
    if (!target.fits()) return Coverage::all;
    const std::size_t heap = table_index(heaps[0]);
    table(heap, context).for_each_option(heap, *target.to_uint64(), 2, [&](View parts) {
      return moves.add(break_into(*this, to_heaps(parts)));
    });
    return Coverage::all;
  }

  // With odd cuts only, every game from a heap has a length of the same parity.
  std::optional<bool> fickle(const Heaps& /*heaps*/, Context& /*context*/) const override {
    return alternates() ? std::optional(true) : std::nullopt;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& context) const override {
    if (alternates()) {
      working.sentences.emplace_back(
          "Every move adds an odd number of heaps and play ends with heaps of one, so no choice "
          "matters: an even heap is worth 1 and an odd heap 0.");
      return;
    }
    const CutPattern* known = heaps.size() == 1 ? pattern_for(heaps[0], context) : nullptr;
    if (known == nullptr || heaps[0].is_zero()) {
      working.sentences.emplace_back(
          "A heap is worth the least value that none of its cuts has, and a cut is worth the "
          "Nim-sum of its parts. These were worked out for every smaller heap in turn.");
      return;
    }
    const BigInt periods = (heaps[0] - 1) / known->period;
    const BigInt first = heaps[0] - periods * known->period;
    working.sentences.push_back(
        fmt::format("From heap 1 on, every {} more in a heap add {} to its value.", known->period,
                    known->saltus));
    working.sentences.push_back(fmt::format(
        "Heap {} lies {} past heap {}, which is worth {}, so it is worth {}.", brief(heaps[0]),
        counted(periods, "period"), first, known->value(first), brief(known->value(heaps[0]))));
  }

  std::optional<Buffer<std::int64_t>> sequence(std::uint64_t count,
                                               Context& context) const override {
    const BigInt last = count == 0 ? 0 : count - 1;
    const CutPattern* known = pattern_for(last, context);
    const PartitionValues& values = table(known != nullptr ? 0 : table_index(last), context);
    return tabulate_heaps(count, context.budget(), [&](std::int64_t heap, const auto& /*earlier*/) {
      return known != nullptr ? known->value(heap).small()
                              : values.values()[static_cast<std::size_t>(heap)];
    });
  }

  std::optional<Periodicity> period(const Heaps& fixed, Play play, std::uint64_t limit,
                                    Context& context) const override {
    if (fixed.empty() && play.misere && !play.pass && alternates()) {
      return proved_period({2, 1, 0}, 1, "every game from a heap has a length of the same parity",
                           [](const BigInt& heap) { return heap % 2; });
    }
    if (!fixed.empty() || !play.plain()) return std::nullopt;
    const std::size_t last =
        limit > max_table_heap ? period_search : static_cast<std::size_t>(limit);
    if (const CutPattern* known = seek_pattern(last, context)) return report(*known);
    const Buffer<std::int64_t>& values = table(last, context).values();
    Periodicity result{.computed = last, .first = 1};
    result.values.assign(values.begin() + 1,
                         values.begin() + 1 + static_cast<std::ptrdiff_t>(last));
    if (const std::optional<Repetition> seen = observe_repetition(result.values)) {
      result.status = Periodicity::Status::observed;
      result.period = seen->period;
      result.preperiod = seen->preperiod + 1;
      result.saltus = seen->saltus;
    }
    return result;
  }

 private:
  bool alternates() const { return solved_ && solved_->saltus == 0; }

  PartitionValues& table(std::size_t heap, Context& context) const {
    auto& values =
        context.cache<PartitionValues>(spelling() + " table", part_counts_, context.budget());
    values.extend(heap);
    return values;
  }

  std::size_t table_index(const BigInt& heap) const {
    if (heap <= max_table_heap) return static_cast<std::size_t>(heap.small());
    throw LimitError(
        fmt::format("{} has no proved period within {} heaps, and its table is limited "
                    "to heap {}, so heap {} has no answer",
                    spelling(), period_search, max_table_heap, brief(heap)));
  }

  // A pattern that is known, or that the heaps up to `last` prove.
  const CutPattern* seek_pattern(std::size_t last, Context& context) const {
    if (solved_) return &*solved_;
    auto& proved = context.cache<std::optional<CutPattern>>(spelling() + " pattern");
    for (std::size_t reach = 0; !proved && reach < last;) {
      reach = std::min(last, 2 * reach + 64);
      proved = proved_pattern(table(reach, context));
    }
    // What an earlier request proved must not change this answer.
    return proved && 5 * static_cast<std::size_t>(proved->period) <= last ? &*proved : nullptr;
  }

  // Null where the table answers, or nothing does.
  const CutPattern* pattern_for(const BigInt& heap, Context& context) const {
    if (!solved_ && heap <= small_heap) return nullptr;
    return seek_pattern(heap > max_table_heap ? period_search : table_index(heap), context);
  }

  Coverage moves_by_pattern(const CutPattern& pattern, const BigInt& heap, const BigInt& target,
                            MoveList& moves, Context& context) const {
    if (alternates()) {
      if (target != 1 - pattern.value(heap)) return Coverage::all;
      for (BigInt part = 1; 2 * part <= heap && moves.add(break_into(*this, {part, heap - part}));
           ++part) {
        context.budget().step(10 + heap.bit_length() / 64);
      }
      return part_counts_.size() == 1 ? Coverage::all : Coverage::some;
    }
    CutLifter lifter(*this, pattern, heap, target, moves, context.budget());
    if (lifter.out_of_reach()) return Coverage::all;
    if (part_counts_[0] > 2) return lifter.add_fewest_cuts();
    lifter.add_halves();
    return lifter.add_lifted(table(0, context));
  }

  Periodicity report(const CutPattern& pattern) const {
    const auto value = [&](const BigInt& heap) { return pattern.value(heap); };
    Repetition repetition{static_cast<std::uint64_t>(pattern.period), 1, pattern.saltus};
    if (solved_) return proved_period(repetition, 1, pattern.method.name, value);
    State from_one;
    for (std::int64_t r = 1; r <= pattern.period; ++r) from_one.push_back(pattern.base(r));
    repetition = least_repetition(from_one, {repetition.period, 0, repetition.saltus});
    repetition.preperiod = 1;
    Periodicity result = proved_period(repetition, 1, "the test for arithmetic periodicity", value);
    result.computed = 5 * static_cast<std::uint64_t>(pattern.period);
    return result;
  }

  std::vector<std::size_t> part_counts_;
  std::optional<CutPattern> solved_;
};

RulesetPtr make_cut(std::span<const Text> parameters, Catalogue& /*catalogue*/) {
  expect_parameters(parameters, 1, 1, usage);
  const RangeSet cuts = read_set(parameters[0]);
  if (cuts[0].first == 0)
    refuse(parameters[0], "a move of no cuts changes nothing, so play never ends");
  if (cuts.back().second > max_cuts) {
    refuse(parameters[0], fmt::format("a move may make at most {} cuts", max_cuts));
  }
  return std::make_shared<Cut>(cuts);
}

}  // namespace

Description describe_cut() {
  return {
      .name = "cut",
      .title = "Partition games",
      .family = "one heap",
      .usage = std::string(usage),
      .rules =
          "Choose c in the set and cut one heap into exactly c + 1 non-empty heaps. Nothing is "
          "taken away.",
      .source =
          "A. Dailly, E. Duchêne, U. Larsson and G. Paris, Partition games (2020), arXiv "
          "1803.02621; P. Ellis and T. Thanatipanonda, arXiv 2203.02457 (2022).",
      .solved =
          {"If the least cut c is above 1, heap n is worth (n-1)/c, rounded down.",
           "With 1 and odd cuts only, heap n is worth (n-1) mod 2; this also settles misère play.",
           "With 1, 2 and 3 among the cuts, heap n is worth n - 1.",
           "The set 1,3,2k has period 2k with saltus 2.",
           "With 1 and even cuts only, the least being 2c >= 4, the period is 12c with saltus 8.",
           "Any other set is tabulated. If the first p values are below a power of two s and "
           "the next 4p repeat them, s higher each time, they do so for ever."},
      .open = {"No period is known for 1,2, nor for 1,2,8 or 1,2,7,8.",
               "Other misère games are searched."},
      .notes = {"The solved classes are reconstructed, and tested against tables. The test for "
                "periodicity checks one period more than the paper's, in place of its condition on "
                "the options."},
      .examples = {"cut:1,2 9", "cut:1,6 10^18", "cut:1,2,7 10^18 12345"},
      .samples = {"cut:1,2 {0..11}", "cut:{2..4},{2..6} {0..14}", "cut:1,3,{3..6} {1..8} {0..6}",
                  "cut:1,{1..6} {1..8} {1..5}", "cut:1,2,{3..7} {1..10}"},
      .make = make_cut,
  };
}

}  // namespace bouton

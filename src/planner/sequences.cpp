#include "planner/sequences.h"

#include <algorithm>

namespace bouton {
namespace {

constexpr std::uint64_t most_shown_values = std::uint64_t{1} << 19;
constexpr std::uint64_t fewest_shown_values = 240;

struct Sequences {
  std::array<std::optional<std::unique_ptr<NimSequence>>, 4> by_play;
  // A file holds one sequence: that of the play asked for first.
  const NimSequence* checkpointed = nullptr;
  std::string checkpoint;
};

// A list of misère values, read as outcomes: 0 for P and 1 for N.
struct Outcomes {
  const NimSequence& sequence;
  std::size_t count;

  std::size_t size() const { return count; }
  int operator[](std::size_t heap) const { return sequence.at(std::uint64_t{heap}) == 0 ? 0 : 1; }
};

// Outcomes repeat when values do, perhaps sooner. Values with a saltus leave 0 behind for good.
Repetition repetition_of_outcomes(const NimSequence& sequence) {
  const Repetition values = sequence.proof()->repetition;
  const Outcomes outcomes{sequence, SIZE_MAX};
  if (values.saltus == 0) return least_repetition(outcomes, values);
  return least_repetition(outcomes, {1, values.preperiod + values.period});
}

std::optional<Repetition> repetition_of(const NimSequence& sequence, bool misere,
                                        std::size_t count) {
  if (sequence.proof()) {
    return misere ? repetition_of_outcomes(sequence) : sequence.proof()->repetition;
  }
  if (misere) return observe_repetition(Outcomes{sequence, count});
  return std::visit([&](auto values) { return observe_repetition(values.first(count)); },
                    sequence.values());
}

}  // namespace

NimSequence* nim_sequence(const Ruleset& rules, Play play, Context& context) {
  auto& sequences = context.cache<Sequences>("sequences of " + rules.spelling());
  auto& slot = sequences.by_play[(play.misere ? 2 : 0) + (play.pass ? 1 : 0)];
  if (!slot) {
    std::optional<HeapRule> rule = rules.heap_rule();
    const std::string name = (play.pass ? "pass " : "") + rules.spelling();
    slot = rule ? NimSequence::make(std::move(*rule), play, name, context.budget()) : nullptr;
  }
  NimSequence* const sequence = slot->get();
  if (sequence == nullptr) return nullptr;
  if (sequences.checkpoint != context.budget().checkpoint) {
    sequences.checkpoint = context.budget().checkpoint;
    sequences.checkpointed = sequence;
  }
  if (sequence == sequences.checkpointed) sequence->use_checkpoint();
  return sequence;
}

std::optional<SequenceView> sequence_values(const Ruleset& rules, Play play, std::uint64_t count,
                                            Context& context) {
  NimSequence* const sequence = nim_sequence(rules, play, context);
  if (sequence == nullptr) return std::nullopt;
  sequence->tabulate(count);
  return std::visit(
      [&](auto values) -> SequenceView { return values.first(static_cast<std::size_t>(count)); },
      sequence->values());
}

std::optional<Periodicity> sequence_period(const Ruleset& rules, Play play,
                                           std::optional<std::uint64_t> limit, Context& context) {
  NimSequence* const sequence = nim_sequence(rules, play, context);
  if (sequence == nullptr) return std::nullopt;
  sequence->seek_period(limit ? std::optional(*limit + 1) : std::nullopt);

  const auto& proof = sequence->proof();
  Periodicity result;
  result.computed = proof ? sequence->proof_size() : limit ? *limit + 1 : sequence->size();
  std::uint64_t shown = fewest_shown_values;
  if (const auto found =
          repetition_of(*sequence, play.misere, static_cast<std::size_t>(result.computed))) {
    result.status = proof ? Periodicity::Status::proved : Periodicity::Status::observed;
    result.period = found->period;
    result.preperiod = found->preperiod;
    result.saltus = found->saltus;
    shown = std::clamp(found->preperiod + 2 * found->period, shown, most_shown_values);
  }
  if (proof) {
    result.test = proof->test;
  } else {
    shown = std::min(shown, result.computed);
  }
  for (std::uint64_t heap = 0; heap < shown; ++heap) {
    const auto value = static_cast<std::int64_t>(sequence->at(heap));
    result.values.push_back(play.misere ? std::min<std::int64_t>(value, 1) : value);
  }
  return result;
}

}  // namespace bouton

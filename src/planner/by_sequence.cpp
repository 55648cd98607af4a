// Answers for single heaps from their nim-sequence: by its table, or by its proved period.
#include "core/text.h"
#include "engines/sequence/heap_moves.h"
#include "maths/heap_rules.h"
#include "planner/optional_work.h"
#include "planner/sequences.h"
#include "planner/strategy.h"

namespace bouton {
namespace {

// The sequence of a term that is one heap, computed far enough to answer it; else null.
const NimSequence* reaching(const Term& term, Play play, Context& context) {
  if (term.heaps.size() != 1) return nullptr;
  NimSequence* const sequence = nim_sequence(*term.rules, play, context);
  if (sequence != nullptr) sequence->reach(term.heaps[0]);
  return sequence;
}

// A heap within the proof's own table is credited to the table, whichever was asked for first.
bool needs_period(const NimSequence& sequence, const BigInt& heap) {
  return sequence.proof() && heap >= sequence.proof_size();
}

Method method_for(const NimSequence& sequence, const BigInt& heap) {
  if (!needs_period(sequence, heap)) return {"the nim-sequence", MethodKind::table};
  const auto [period, preperiod, saltus] = sequence.proof()->repetition;
  return {fmt::format("period {}{} from heap {}", period,
                      saltus == 0 ? "" : fmt::format(" with saltus {}", saltus), preperiod),
          MethodKind::period};
}

Coverage list_moves(const Term& term, Play play, const BigInt& target, MoveList& moves,
                    Context& context) {
  const NimSequence* const sequence = reaching(term, play, context);
  if (sequence == nullptr) return Coverage::none;
  const auto add = [&](const Heaps& heaps) {
    Option option;
    for (const BigInt& heap : heaps) option.leaves.push_back({term.rules, {heap}});
    if (heaps.empty() && !term.rules->traits().may_be_empty) {
      option.leaves.push_back({term.rules, {0}});
    }
    return moves.add(std::move(option));
  };
  for_each_move_to(*sequence, term.heaps[0], target, context.budget(), add);
  return Coverage::all;
}

void explain_period(const NimSequence& sequence, const BigInt& heap, std::string_view noun,
                    Working& working) {
  const auto [period, preperiod, saltus] = sequence.proof()->repetition;
  working.sentences.push_back(fmt::format(
      "From heap {} on the {}s repeat with period {}{}, as {} proves from the first {} of them.",
      preperiod, noun, period, saltus == 0 ? "" : fmt::format(", rising by {} each time", saltus),
      sequence.proof()->test, sequence.proof_size()));
  const BigInt periods = (heap - preperiod) / period;
  const BigInt model = heap - periods * period;
  working.sentences.push_back(
      fmt::format("Heap {} is {} periods past heap {}, whose {} is {}{}.", brief(heap),
                  brief(periods), model, noun, sequence.at(model),
                  saltus == 0 ? "" : fmt::format(", so its own is {}", brief(sequence.at(heap)))));
}

class BySequence final : public Strategy {
 public:
  std::optional<Proved<BigInt>> value(const Term& term, bool pass, Context& context) override {
    return value_in(term, {.pass = pass}, context);
  }

  std::optional<Proved<Outcome>> outcome(const Term& term, Play play, Context& context) override {
    auto value = play.misere ? value_in(term, play, context) : std::nullopt;
    if (!value) return std::nullopt;
    return Proved<Outcome>{value->value.is_zero() ? Outcome::P : Outcome::N,
                           std::move(value->method)};
  }

  Coverage moves_to_value(const Term& term, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) override {
    return list_moves(term, {.pass = pass}, target, moves, context);
  }

  Coverage winning_moves(const Term& term, Play play, MoveList& moves, Context& context) override {
    return list_moves(term, play, 0, moves, context);
  }

  void explain(const Term& term, Play play, Working& working, Context& context) override {
    const NimSequence& sequence = *reaching(term, play, context);
    const BigInt& heap = term.heaps[0];
    const std::string_view noun = play.misere ? "misère value" : "value";
    const auto* code = std::get_if<TakeAndBreak>(&sequence.rule());
    if (code != nullptr && allows(*code, leaves_three)) {
      working.sentences.emplace_back(
          "This is a hexadecimal game: a digit above 7 allows a move to leave three heaps.");
    }
    if (!needs_period(sequence, heap)) {
      working.sentences.push_back(fmt::format(
          "Working up from heap 0, each heap's {} is the least number that none of its options "
          "has{}{}. Heap {} gets {}.",
          noun, play.pass ? ", the pass included" : "",
          play.misere ? " (or 1 if it has no option), and 0 means lost" : "", heap,
          sequence.at(heap)));
      return;
    }
    explain_period(sequence, heap, noun, working);
    if (sequence.at(heap).is_zero()) return;
    attempt(context.budget(), [&] {
      if (const auto count = count_moves_to(sequence, heap, 0, context.budget())) {
        working.sentences.push_back(
            fmt::format("The number of its moves that leave value 0 is {}.", brief(*count)));
      }
    });
  }

 private:
  static std::optional<Proved<BigInt>> value_in(const Term& term, Play play, Context& context) {
    const NimSequence* const sequence = reaching(term, play, context);
    if (sequence == nullptr) return std::nullopt;
    return Proved<BigInt>{sequence->at(term.heaps[0]), method_for(*sequence, term.heaps[0])};
  }
};

}  // namespace

std::unique_ptr<Strategy> by_sequence() { return std::make_unique<BySequence>(); }

}  // namespace bouton

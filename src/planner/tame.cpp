#include "planner/tame.h"

#include <algorithm>

#include "core/text.h"
#include "planner/explain.h"
#include "planner/units.h"

namespace bouton {
namespace {

// Moves to a value are sifted by whether they leave a fickle game, so ask for some to spare.
constexpr std::size_t spare_moves = 1000;

std::optional<bool> leaves_fickle(const Option& option, Context& context) {
  for (const Term& piece : option.leaves) {
    for (const Heaps& summand : piece.rules->summands(piece.heaps)) {
      const std::optional<bool> fickle = piece.rules->fickle(summand, context);
      if (!fickle || !*fickle) return fickle;
    }
  }
  return true;
}

class ByTameness final : public Strategy {
 public:
  std::optional<Proved<Outcome>> outcome(const Term& term, Play play, Context& context) override {
    const std::optional<TameSum> sum = sum_of(term, play, context);
    return sum ? std::optional(sum->outcome()) : std::nullopt;
  }

  Coverage winning_moves(const Term& term, Play play, MoveList& moves, Context& context) override {
    const std::optional<TameSum> sum = sum_of(term, play, context);
    return sum ? sum->winning_moves(moves, context) : Coverage::none;
  }

  void explain(const Term& term, Play play, Working& working, Context& context) override {
    if (const std::optional<TameSum> sum = sum_of(term, play, context)) sum->explain(working);
  }

 private:
  static std::optional<TameSum> sum_of(const Term& term, Play play, Context& context) {
    if (!play.misere || play.pass) return std::nullopt;
    std::vector<Term> summands;
    for (Heaps& heaps : term.rules->summands(term.heaps)) {
      summands.push_back({term.rules, std::move(heaps)});
    }
    return TameSum::of(std::move(summands), context);
  }
};

}  // namespace

std::optional<TameSum> TameSum::of(std::vector<Term> summands, Context& context) {
  TameSum sum;
  for (const Term& summand : summands) {
    context.budget().step(20);
    std::optional<bool> fickle = summand.rules->fickle(summand.heaps, context);
    if (!fickle && summands.size() > 1 && is_over(summand)) fickle = true;
    if (!fickle) return std::nullopt;
    sum.fickle_.push_back(*fickle);
    sum.firm_ += *fickle ? 0 : 1;
  }
  std::vector<Method> methods{{"the misère rule for tame games (Conway, 1976)"}};
  for (const Term& summand : summands) {
    const std::optional<Proved<BigInt>> value = context.value(summand, false);
    if (!value) return std::nullopt;
    sum.values_.push_back(value->value);
    sum.total_ ^= value->value;
    if (value->method.name != methods.back().name) methods.push_back(value->method);
  }
  sum.summands_ = std::move(summands);
  sum.method_ = combined(methods);
  return sum;
}

Proved<Outcome> TameSum::outcome() const {
  return {total_ == (firm_ > 0 ? 0 : 1) ? Outcome::P : Outcome::N, method_};
}

Coverage TameSum::moves_in(std::size_t index, MoveList& moves, Context& context) const {
  const BigInt rest = total_ ^ values_[index];
  const bool rest_is_firm = firm_ > (fickle_[index] ? 0U : 1U);
  Coverage coverage = Coverage::all;
  // Beside fickle games there are two ways to win: firm with total 0, or fickle with total 1.
  for (const bool to_fickle : {false, true}) {
    const BigInt target = to_fickle ? rest ^ 1 : rest;
    if ((to_fickle && rest_is_firm) || target == values_[index]) continue;
    MoveList found(std::max(moves.room(), moves.room() + spare_moves));
    if (context.moves_to_value(summands_[index], false, target, found) != Coverage::all ||
        found.cut_short()) {
      coverage = Coverage::some;
    }
    for (Option option : found.options()) {
      if (!rest_is_firm) {
        const std::optional<bool> fickle = leaves_fickle(option, context);
        if (!fickle) coverage = Coverage::some;
        if (fickle != to_fickle) continue;
      }
      option.summand = index;
      if (!moves.add(std::move(option))) return Coverage::some;
    }
  }
  return coverage;
}

Coverage TameSum::winning_moves(MoveList& moves, Context& context) const {
  Coverage coverage = Coverage::all;
  for (std::size_t index = 0; index < summands_.size() && !moves.cut_short(); ++index) {
    coverage = std::min(coverage, moves_in(index, moves, context));
  }
  return coverage;
}

void TameSum::explain(Working& working) const {
  working.sentences.emplace_back(
      "Every part is tame: in misère play it acts like a position of Nim. A part is fickle if it "
      "acts like heaps of at most 1, and firm otherwise.");
  working.sentences.push_back(
      firm_ > 0
          ? fmt::format("Some part is firm, so the normal rule holds: the player to move loses "
                        "exactly when the Nim-sum of the values is 0. Here it is {}.",
                        brief(total_))
          : fmt::format("Every part is fickle, so the misère rule applies: the player to move "
                        "loses exactly when the Nim-sum of the values is 1. Here it is {}.",
                        total_));
  if (summands_.size() < 2) return;
  working.grids.push_back(
      table_of_values(values_, [&](std::size_t index) { return to_string(summands_[index]); }));
}

std::unique_ptr<Strategy> by_tameness() { return std::make_unique<ByTameness>(); }

}  // namespace bouton

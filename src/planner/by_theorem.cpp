// Answers by the theorems that a ruleset states.
#include "planner/strategy.h"

namespace bouton {
namespace {

class ByTheorem final : public Strategy {
 public:
  std::optional<Proved<BigInt>> value(const Term& term, bool pass, Context& context) override {
    context.budget().step(20 + term.heaps.size());
    auto value = pass ? term.rules->value_with_pass(term.heaps, context)
                      : term.rules->value(term.heaps, context);
    if (value) return value;
    // A theorem that gives only the outcome fixes the value only at P-positions.
    auto known = outcome(term, {.pass = pass}, context);
    if (known && known->value == Outcome::P) return Proved<BigInt>{0, std::move(known->method)};
    return std::nullopt;
  }

  std::optional<Proved<Outcome>> outcome(const Term& term, Play play, Context& context) override {
    context.budget().step(20 + term.heaps.size());
    return term.rules->outcome(term.heaps, play, context);
  }

  Coverage moves_to_value(const Term& term, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) override {
    const Coverage coverage = term.rules->moves_to_value(term.heaps, pass, target, moves, context);
    if (coverage != Coverage::none || !target.is_zero()) return coverage;
    return term.rules->winning_moves(term.heaps, {.pass = pass}, moves, context);
  }

  Coverage winning_moves(const Term& term, Play play, MoveList& moves, Context& context) override {
    return term.rules->winning_moves(term.heaps, play, moves, context);
  }

  void explain(const Term& term, Play play, Working& working, Context& context) override {
    term.rules->explain(term.heaps, play, working, context);
  }
};

}  // namespace

std::unique_ptr<Strategy> by_theorem() { return std::make_unique<ByTheorem>(); }

}  // namespace bouton

// One way of answering a term. The planner tries its strategies in turn: theorems, sequences,
// misère quotients, tables, search. Each adapts one engine, and declines what it cannot do.
#pragma once

#include <memory>
#include <optional>

#include "bouton/ruleset.h"

namespace bouton {

// Terms arrive as they do at a ruleset's theorems: one summand in plain play, else a whole term.
// Before long work a strategy calls Budget::expect_steps with an estimate; it counts its steps as
// it goes, and keeps what it has computed in Context::cache, since the options are asked next.
// It declines what cannot fit in memory, or throws LimitError if no later strategy could do better.
class Strategy {
 public:
  virtual ~Strategy() = default;

  virtual std::optional<Proved<BigInt>> value(const Term& /*term*/, bool /*pass*/,
                                              Context& /*context*/) {
    return std::nullopt;
  }
  // Asked before value() when the outcome is enough.
  virtual std::optional<Proved<Outcome>> outcome(const Term& /*term*/, Play /*play*/,
                                                 Context& /*context*/) {
    return std::nullopt;
  }
  // Without these the planner lists the options and asks about each. The pass itself is not listed.
  virtual Coverage moves_to_value(const Term& /*term*/, bool /*pass*/, const BigInt& /*target*/,
                                  MoveList& /*moves*/, Context& /*context*/) {
    return Coverage::none;
  }
  virtual Coverage winning_moves(const Term& /*term*/, Play /*play*/, MoveList& /*moves*/,
                                 Context& /*context*/) {
    return Coverage::none;
  }
  // Called on the strategy that answered.
  virtual void explain(const Term& /*term*/, Play /*play*/, Working& /*working*/,
                       Context& /*context*/) {}
};

std::unique_ptr<Strategy> by_theorem();
std::unique_ptr<Strategy> by_sequence();
std::unique_ptr<Strategy> by_quotient();
std::unique_ptr<Strategy> by_table();
std::unique_ptr<Strategy> by_search();

}  // namespace bouton

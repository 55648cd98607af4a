// Misère sums of tame games (Conway, On Numbers and Games, ch. 12). They play like misère Nim: the
// normal outcome holds while some summand is firm, and is reversed once all are fickle.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "planner/strategy.h"

namespace bouton {

class TameSum {
 public:
  // Empty unless each of these summands is proved tame, and its value is known.
  static std::optional<TameSum> of(std::vector<Term> summands, Context& context);

  Proved<Outcome> outcome() const;
  // A move's `summand` is its index in the list given.
  Coverage winning_moves(MoveList& moves, Context& context) const;
  void explain(Working& working) const;

 private:
  Coverage moves_in(std::size_t index, MoveList& moves, Context& context) const;

  std::vector<Term> summands_;
  Heaps values_;
  std::vector<bool> fickle_;
  BigInt total_;
  std::size_t firm_ = 0;
  Method method_;
};

std::unique_ptr<Strategy> by_tameness();

}  // namespace bouton

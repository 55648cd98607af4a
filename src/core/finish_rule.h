// For rulesets that can tell a finished game without listing its moves.
#pragma once

#include "bouton/position.h"

namespace bouton {

// Without this, a summand with heaps of 2^62 or more is judged by the moves of a stand-in that
// keeps the order of the heaps, their small differences and their low bits. A ruleset whose
// finished games depend on anything else about such heaps must also derive from this class.
class FinishRule {
 public:
  virtual ~FinishRule() = default;
  virtual bool finished(const Heaps& summand) const = 0;
};

}  // namespace bouton

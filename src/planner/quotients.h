// The quotient of a one-heap ruleset, grown a heap at a time until it is proved periodic.
#pragma once

#include <optional>

#include "bouton/ruleset.h"
#include "engines/quotient/quotient.h"

namespace bouton {

class HeapQuotient {
 public:
  struct Period {
    std::uint32_t length = 0;
    std::uint32_t from = 0;
  };
  struct Growth {
    std::uint32_t heap = 0;
    std::size_t order = 0;
  };

  // Whether the ruleset is played on independent heaps, without entailing moves or scores.
  static bool applies_to(const Ruleset& rules);

  HeapQuotient(RulesetPtr rules, bool misere, Budget& budget);

  // Stops early once a period is proved. On LimitError, what was proved so far remains.
  void extend_to(const BigInt& heap);

  bool covers(const BigInt& heap) const { return period_ || heap <= largest_heap(); }
  Quotient::Class class_of(const BigInt& heap) const;

  std::uint32_t largest_heap() const { return builder_.largest_heap(); }
  const Quotient& quotient() const { return builder_.quotient(); }
  const std::optional<Period>& period() const { return period_; }
  const std::vector<Growth>& growth() const { return growth_; }
  // The octal digits of the game, if it has them: the periodicity theorem needs them.
  const std::vector<std::uint8_t>& digits() const { return digits_; }

 private:
  std::vector<HeapSum> options_of(std::uint32_t heap) const;
  std::optional<Period> proved_period() const;

  RulesetPtr rules_;
  Budget& budget_;
  std::vector<std::uint8_t> digits_;
  QuotientBuilder builder_;
  std::vector<Growth> growth_;
  std::optional<Period> period_;
};

}  // namespace bouton

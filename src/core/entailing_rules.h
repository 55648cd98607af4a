// What a ruleset with entailing moves adds to Ruleset: values in the affine theory of Larsson,
// Nowakowski and Santos, where a game is a nimber or the moon.
#pragma once

#include "bouton/ruleset.h"

namespace bouton {

// The moon is won by the player to move whatever is added to it, even another moon.
struct Affine {
  BigInt nimber;  // 0 for the moon
  bool moon = false;

  bool lost() const { return !moon && nimber.is_zero(); }
  friend Affine operator^(const Affine& a, const Affine& b) {
    return a.moon || b.moon ? Affine{0, true} : Affine{a.nimber ^ b.nimber};
  }
};

class EntailingRules {
 public:
  virtual ~EntailingRules() = default;

  // Whether the player to move must play in this summand. The first piece of a move with
  // Turn::forces is such a summand; it has no value.
  virtual bool forced(const Heaps& /*summand*/) const { return false; }
  // These throw LimitError for a summand that is too large.
  virtual Proved<Affine> affine_value(const Heaps& summand, Context& context) const = 0;
  // Whether the player forced into a summand wins, when everything else is worth `rest`.
  virtual Proved<bool> wins_forced(const Heaps& /*summand*/, const Affine& /*rest*/,
                                   Context& /*context*/) const {
    return {};
  }
};

// Null for an ordinary ruleset.
inline const EntailingRules* entailing_rules(const Ruleset& rules) {
  return rules.traits().entailing ? dynamic_cast<const EntailingRules*>(&rules) : nullptr;
}

inline bool is_forced(const Ruleset& rules, const Heaps& summand) {
  const EntailingRules* entailing = entailing_rules(rules);
  return entailing != nullptr && entailing->forced(summand);
}

}  // namespace bouton

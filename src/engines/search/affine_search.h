// The mex rule for entailing moves, on the plain rules: the reference for their theorems.
//
// Each summand gets the set of values of the rest of the sum for which moving in it wins. That
// decides a forced reply, and the least number outside the set is the summand's value.
#pragma once

#include <bitset>
#include <vector>

#include "core/entailing_rules.h"
#include "engines/search/key_table.h"

namespace bouton {

class AffineSearch {
 public:
  explicit AffineSearch(Budget& budget) : budget_(budget), keys_(budget), nodes_(budget) {}

  Affine value(const Term& summand);
  bool wins_forced(const Term& summand, const Affine& rest);

 private:
  // Values stay below value_limit, so the upper half of a set is all alike. It stands for every
  // larger nimber, and for the moon.
  static constexpr std::size_t value_limit = 512;
  using Set = std::bitset<2 * value_limit>;

  struct Node {
    Set wins;
    std::size_t value = 0;  // value_limit for the moon
    bool known = false;
  };
  class Expansion;

  Id intern(const Ruleset& rules, View state);
  const Node& evaluate(const Term& summand);

  Budget& budget_;
  KeyTable keys_;  // a ruleset's number, then the state
  std::vector<RulesetPtr> rulesets_;
  Buffer<Node> nodes_;
};

}  // namespace bouton

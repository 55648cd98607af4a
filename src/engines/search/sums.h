// The graph whose nodes are whole sums, for where values do not add: misère play and the pass.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engines/search/parts.h"

namespace bouton {

class Sums final : public Graph {
 public:
  // With `values`, a pass leads to an option of known value; without, to another node.
  Sums(Parts& parts, Walk* values, Budget& budget)
      : parts_(parts), values_(values), budget_(budget), keys_(budget), weights_(budget) {}

  Id node(const Position& position);
  // The part, if the node is a single one without a pass. Those need no key of their own.
  static std::optional<Id> lone_part(Id node);

  void expand(Id node, Walk& walk) override;
  std::int64_t weight(Id node) override;
  std::string name(Id node) const override;

 private:
  // The parts that have no pass, then each group of parts that shares one.
  using Groups = std::vector<std::vector<Id>>;

  static constexpr std::int32_t unweighed = INT32_MIN;

  std::int32_t weight_of_part(Id part);
  Id intern(Groups& groups);
  Groups read(Id node) const;
  bool offer_pass(Groups groups, std::size_t group, Walk& walk);

  Parts& parts_;
  Walk* values_;
  Budget& budget_;
  KeyTable keys_;                           // the number of groups, then each one's size and parts
  Paged<std::int32_t, unweighed> weights_;  // of parts, as each is in many sums
  State scratch_;
};

}  // namespace bouton

// The graph whose nodes are whole sums, for where values do not add: misère play and the pass.
#pragma once

#include <optional>
#include <vector>

#include "engines/search/parts.h"

namespace bouton {

class Sums final : public Graph {
 public:
  // With `values`, a pass leads to an option of known value; without, to another node.
  Sums(Parts& parts, Walk* values, Budget& budget)
      : parts_(parts), values_(values), budget_(budget), keys_(budget) {}

  Id node(const Position& position);
  // A single part without a pass needs no key of its own: it is the node of twice its number.
  static std::optional<Id> lone_part(Id node) {
    return node % 2 == 0 ? std::optional(node / 2) : std::nullopt;
  }

  void expand(Id node, Walk& walk) override;
  std::string name(Id node) const override;

 private:
  // The parts that have no pass, then each group of parts that shares one.
  using Groups = std::vector<std::vector<Id>>;

  Id intern(Groups& groups);
  Groups read(Id node) const;
  bool offer_pass(Groups groups, std::size_t group, Walk& walk);

  Parts& parts_;
  Walk* values_;
  Budget& budget_;
  KeyTable keys_;  // the number of groups, then each one's size and parts
  State scratch_;
};

}  // namespace bouton

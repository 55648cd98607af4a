// The graph whose nodes are single independent games, each in canonical form.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "engines/search/walk.h"

namespace bouton {

class Parts final : public Graph {
 public:
  // Receives the parts that a move leaves, and a measure of how much the move added to their size.
  using Visit = std::function<bool(std::span<const Id> parts, std::int64_t growth)>;

  explicit Parts(Budget& budget) : keys_(budget), finished_(budget) {}

  // Appends the parts of a term. Throws LimitError if a heap is beyond machine integers.
  void add(const Term& term, std::vector<Id>& parts);
  // Returns false if `visit` stopped the listing.
  bool for_each_option(Id part, const Visit& visit);
  bool finished(Id part);

  void expand(Id node, Walk& walk) override;
  std::string name(Id node) const override;

 private:
  class Splitter;
  class Lister;

  std::uint32_t number_of(const Ruleset& rules);
  void add_whole(std::uint32_t rules, View state, std::vector<Id>& parts);
  void add_split(std::uint32_t rules, View state, std::vector<Id>& parts);

  KeyTable keys_;  // a ruleset's number, then the state
  std::vector<RulesetPtr> rulesets_;
  std::map<std::string, std::uint32_t> numbers_;
  Buffer<std::int8_t> finished_;  // -1 until asked
  State scratch_;
};

}  // namespace bouton

// The graph whose nodes are single independent games, each in canonical form.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/search_hints.h"
#include "core/value_tester.h"
#include "engines/search/walk.h"

namespace bouton {

class Parts final : public Graph {
 public:
  // What a move leaves.
  using Option = std::span<const Id>;
  using Visit = std::function<bool(Option)>;

  struct Rules {
    RulesetPtr ruleset;
    const SearchHints* hints;
    bool may_cycle;
    bool small_values;
    std::unique_ptr<ValueTester> tester;  // null if the ruleset has none
  };

  explicit Parts(Budget& budget)
      : budget_(budget), keys_(budget), values_(budget), finished_(budget) {}

  // Appends the parts of a term. Throws LimitError if a heap is beyond machine integers.
  void add(const Term& term, std::vector<Id>& parts);
  // Returns false if `visit` stopped the listing. `visit` must not list options itself.
  bool for_each_option(Id part, const Visit& visit);
  bool finished(Id part);
  // Returns its weight. There is at least one part.
  std::int64_t put_heaviest_last(std::span<Id> parts);
  Memo& values() { return values_; }

  const Rules& read(Id part, State& state) const { return rules_[keys_.read(part, state)]; }

  void expand(Id node, Walk& walk) override;
  std::int64_t weight(Id node) override;
  std::string name(Id node) const override;

 private:
  class Splitter;
  class Lister;

  std::uint32_t number_of(const Ruleset& rules);
  // These stage parts, and intern_staged then puts their numbers in found_.
  void unstage();
  void add_whole(std::uint32_t rules, View state);
  void add_split(std::uint32_t rules, View state);
  void intern_staged();

  Budget& budget_;
  KeyTable keys_;  // a ruleset's number, then the state
  Memo values_;
  std::vector<Rules> rules_;
  std::map<std::string, std::uint32_t> numbers_;
  std::uint32_t latest_ = 0;         // the number last asked for
  Paged<std::int8_t, -1> finished_;  // -1 until asked
  State listed_;
  State scratch_;
  std::vector<Id> found_;
  std::vector<std::size_t> option_ends_;  // in found_
};

}  // namespace bouton

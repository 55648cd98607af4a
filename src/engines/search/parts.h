// The graph whose nodes are single independent games, each in canonical form.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/search_hints.h"
#include "engines/search/walk.h"

namespace bouton {

class Parts final : public Graph {
 public:
  // What a move leaves.
  struct Option {
    std::span<const Id> parts;
    std::span<const std::int64_t> weights;  // how hard each is likely to be
    std::int64_t growth;                    // their total weight, less that of the part moved in
  };
  using Visit = std::function<bool(const Option&)>;

  struct Rules {
    RulesetPtr ruleset;
    const SearchHints* hints;
    bool may_cycle;
    bool small_values;
  };

  explicit Parts(Budget& budget)
      : budget_(budget), keys_(budget), values_(budget), finished_(budget) {}

  // Appends the parts of a term. Throws LimitError if a heap is beyond machine integers.
  void add(const Term& term, std::vector<Id>& parts);
  // Returns false if `visit` stopped the listing. `visit` must not list options itself.
  bool for_each_option(Id part, const Visit& visit);
  bool finished(Id part);
  // Every part has been admitted to it.
  Memo& values() { return values_; }

  const Rules& read(Id part, State& state) const { return rules_[keys_.read(part, state)]; }
  const Rules& rules_of(Id part) { return read(part, scratch_); }

  void expand(Id node, Walk& walk) override;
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
  std::uint32_t latest_ = 0;      // the number last asked for
  Buffer<std::int8_t> finished_;  // -1 until asked
  State listed_;
  State scratch_;
  std::vector<Id> found_;
  std::vector<std::int64_t> weights_;
  std::vector<std::size_t> option_ends_;  // in found_ and weights_
};

}  // namespace bouton

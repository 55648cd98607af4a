// The rulesets that a solver knows: the built-in ones, and the user's.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "bouton/ruleset.h"

namespace bouton {

class Registry final : public Catalogue {
 public:
  Registry();

  const std::deque<Description>& descriptions() const { return descriptions_; }
  const Description* find(std::string_view name) const;
  // Like find, but refuses an unknown name, suggesting the nearest.
  const Description& description(Text name) const;
  // Adds a user's ruleset, in place of an earlier one of theirs with that name. Refuses the name of
  // a built-in ruleset. Returns whether one was replaced, which makes cached answers stale.
  bool add(Description description);
  // Keeps a word, such as a command's name, from being taken by add().
  void reserve(const std::string& word) { reserved_.insert(word); }

  RulesetPtr ruleset(std::string_view spelling) override { return ruleset(Text{spelling}); }
  RulesetPtr ruleset(Text spelling);

 private:
  std::deque<Description> descriptions_;
  std::size_t built_in_ = 0;
  std::set<std::string> reserved_{"pass", "misere"};
  std::map<std::string, RulesetPtr, std::less<>> made_;
};

}  // namespace bouton

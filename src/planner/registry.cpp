#include "planner/registry.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/reader.h"
#include "core/scanning.h"
#include "core/text.h"

namespace bouton {

// Written by the build, from the files under src/rulesets.
std::vector<Description> built_in_rulesets();

namespace {

// A batch of graphs has a new spelling on every line, and must not keep them all.
constexpr std::size_t max_remembered = 4096;

}  // namespace

Registry::Registry() {
  std::vector<Description> all = built_in_rulesets();
  const auto rank = [](const Description& entry) {
    const std::vector<std::string_view> families = {"one heap", "few heaps", "many heaps"};
    const auto family =
        std::find(families.begin(), families.end(), entry.family) - families.begin();
    return entry.name == "nim" ? -1 : family;
  };
  std::stable_sort(all.begin(), all.end(),
                   [&](const Description& a, const Description& b) { return rank(a) < rank(b); });
  descriptions_.assign(std::make_move_iterator(all.begin()), std::make_move_iterator(all.end()));
  built_in_ = descriptions_.size();
}

const Description* Registry::find(std::string_view name) const {
  const auto found = std::find_if(descriptions_.begin(), descriptions_.end(),
                                  [&](const Description& entry) { return entry.name == name; });
  return found == descriptions_.end() ? nullptr : &*found;
}

const Description& Registry::description(Text name) const {
  if (const Description* found = find(name.text)) return *found;
  const std::string lower = lower_case(name.text);
  if (const Description* found = find(lower)) return *found;
  std::vector<std::string> names;
  for (const Description& entry : descriptions_) names.push_back(entry.name);
  const std::string guess = nearest(lower, names);
  refuse(name, guess.empty() ? "no ruleset has this name; `bouton rules` lists them"
                             : fmt::format("no ruleset has this name; did you mean {}?", guess));
}

bool Registry::add(Description description) {
  if (reserved_.contains(description.name)) {
    throw InputError(quote(description.name) + " is a command or keyword; choose another name");
  }
  for (std::size_t index = 0; index < descriptions_.size(); ++index) {
    if (descriptions_[index].name != description.name) continue;
    if (index < built_in_) {
      throw InputError(quote(description.name) + " is a built-in ruleset; choose another name");
    }
    descriptions_[index] = std::move(description);
    made_.clear();
    return true;
  }
  descriptions_.push_back(std::move(description));
  return false;
}

RulesetPtr Registry::ruleset(Text spelling) {
  if (const auto found = made_.find(spelling.text); found != made_.end()) return found->second;
  const std::vector<Text> words = split(spelling, ':');
  RulesetPtr made = description(words[0]).make(std::span(words).subspan(1), *this);
  if (made_.size() >= max_remembered) made_.clear();
  made = made_.emplace(made->spelling(), made).first->second;
  made_.emplace(spelling.text, made);
  return made;
}

}  // namespace bouton

#include "engines/search/sums.h"

#include <algorithm>

#include "core/text.h"

namespace bouton {
namespace {

// Nodes are lone parts and keyed sums on alternate pages of the memo, so that a search that meets
// only one kind pays nothing for the other.
constexpr Id page = entries_per_page;

Id node_of_part(Id part) { return part + part / page * page; }
Id node_of_key(Id key) { return node_of_part(key) + page; }
Id part_or_key(Id node) { return node / (2 * page) * page + node % page; }

}  // namespace

std::optional<Id> Sums::lone_part(Id node) {
  return node / page % 2 == 0 ? std::optional(part_or_key(node)) : std::nullopt;
}

Id Sums::node(const Position& position) {
  Groups groups(1);
  for (const Component& component : position) {
    std::vector<Id>& group = component.pass ? groups.emplace_back() : groups[0];
    for (const Term& term : component.terms) parts_.add(term, group);
  }
  return intern(groups);
}

Id Sums::intern(Groups& groups) {
  for (std::vector<Id>& group : groups) {
    budget_.step(2 + group.size());
    std::erase_if(group, [&](Id part) { return parts_.finished(part); });
    std::sort(group.begin(), group.end());
  }
  std::sort(groups.begin() + 1, groups.end());
  scratch_.clear();
  std::uint32_t count = 0;
  for (const std::vector<Id>& group : groups) {
    // A pass cannot be used once its games are over.
    if (count > 0 && group.empty()) continue;
    ++count;
    scratch_.push_back(static_cast<std::int64_t>(group.size()));
    scratch_.insert(scratch_.end(), group.begin(), group.end());
  }
  if (count == 1 && groups[0].size() == 1) return node_of_part(groups[0][0]);
  return node_of_key(keys_.intern(count, scratch_));
}

Sums::Groups Sums::read(Id node) const {
  if (const std::optional<Id> part = lone_part(node)) return {{*part}};
  State key;
  Groups groups(keys_.read(part_or_key(node), key));
  auto at = key.begin();
  for (std::vector<Id>& group : groups) {
    const auto size = static_cast<std::ptrdiff_t>(*at++);
    group.assign(at, at + size);
    at += size;
  }
  return groups;
}

bool Sums::offer_pass(Groups groups, std::size_t group, Walk& walk) {
  groups[0].insert(groups[0].end(), groups[group].begin(), groups[group].end());
  groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(group));
  if (values_ != nullptr && groups.size() == 1) {
    std::uint32_t value = 0;
    for (const Id part : groups[0]) value ^= values_->evaluate(part);
    return walk.option({}, value);
  }
  const Id option = intern(groups);
  return walk.option({&option, 1});
}

void Sums::expand(Id node, Walk& walk) {
  const Groups groups = read(node);
  Groups next;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (group > 0 && !offer_pass(groups, group, walk)) return;
    const std::vector<Id>& parts = groups[group];
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (index > 0 && parts[index] == parts[index - 1]) continue;
      const auto offer = [&](Parts::Option left) {
        if (lone_part(node) && left.size() == 1) {
          const Id option = node_of_part(left[0]);
          return walk.option({&option, 1});
        }
        next = groups;
        next[group].erase(next[group].begin() + static_cast<std::ptrdiff_t>(index));
        next[group].insert(next[group].end(), left.begin(), left.end());
        const Id option = intern(next);
        return walk.option({&option, 1});
      };
      if (!parts_.for_each_option(parts[index], offer)) return;
    }
  }
}

std::int64_t Sums::weight(Id node) {
  if (const std::optional<Id> part = lone_part(node)) return parts_.weight(*part);
  keys_.read(part_or_key(node), scratch_);
  std::int64_t total = 0;
  for (auto at = scratch_.begin(); at != scratch_.end();) {
    for (std::int64_t left = *at++; left > 0; --left)
      total += weight_of_part(static_cast<Id>(*at++));
  }
  return total;
}

std::int32_t Sums::weight_of_part(Id part) {
  if (weights_[part] == unweighed) {
    const auto weight = std::clamp<std::int64_t>(parts_.weight(part), -INT32_MAX, INT32_MAX);
    weights_.set(part, static_cast<std::int32_t>(weight));
  }
  return weights_[part];
}

std::string Sums::name(Id node) const {
  std::vector<std::string> names;
  for (const std::vector<Id>& group : read(node)) {
    for (const Id part : group) names.push_back(parts_.name(part));
  }
  return join(names, " + ");
}

}  // namespace bouton

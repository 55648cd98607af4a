#include "engines/search/parts.h"

#include "bouton/error.h"
#include "core/first_move.h"
#include "core/text.h"

namespace bouton {
namespace {

const SearchHints kNoHints;

}  // namespace

class Parts::Splitter final : public Sink {
 public:
  Splitter(Parts& owner, std::uint32_t rules) : owner_(owner), rules_(rules) {}

  bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
    for (const Piece& piece : pieces) {
      owner_.add_whole(piece.rules != nullptr ? owner_.number_of(*piece.rules) : rules_,
                       piece.state);
    }
    return true;
  }

 private:
  Parts& owner_;
  std::uint32_t rules_;
};

class Parts::Lister final : public Sink {
 public:
  Lister(Parts& owner, std::uint32_t rules, View from, const Visit& visit)
      : owner_(owner),
        rules_(rules),
        weight_(owner.rules_[rules].hints->weight(from)),
        steps_(owner.rules_[rules].hints->steps_per_option(from)),
        visit_(visit) {}

  bool option(std::span<const Piece> pieces, Turn turn) override {
    if (turn != Turn::ends) throw InputError("a game with entailing moves has no ordinary value");
    if (stopped) return false;
    owner_.budget_.step(steps_);
    owner_.found_.clear();
    owner_.weights_.clear();
    for (const Piece& piece : pieces) {
      owner_.add_split(piece.rules != nullptr ? owner_.number_of(*piece.rules) : rules_,
                       piece.state);
    }
    // Only an order for the search, so it may wrap.
    std::uint64_t growth = 0 - static_cast<std::uint64_t>(weight_);
    for (const std::int64_t weight : owner_.weights_) growth += static_cast<std::uint64_t>(weight);
    stopped = !visit_({owner_.found_, owner_.weights_, static_cast<std::int64_t>(growth)});
    return !stopped;
  }

  bool stopped = false;

 private:
  Parts& owner_;
  std::uint32_t rules_;
  std::int64_t weight_;
  std::uint64_t steps_;
  const Visit& visit_;
};

std::uint32_t Parts::number_of(const Ruleset& rules) {
  if (!rules_.empty() && rules_[latest_].ruleset.get() == &rules) return latest_;
  const auto [entry, is_new] =
      numbers_.try_emplace(rules.spelling(), static_cast<std::uint32_t>(rules_.size()));
  if (is_new) {
    const auto* hints = dynamic_cast<const SearchHints*>(&rules);
    if (hints == nullptr) hints = &kNoHints;
    rules_.push_back(
        {rules.shared_from_this(), hints, rules.traits().may_cycle, hints->small_values()});
  }
  return latest_ = entry->second;
}

void Parts::add_whole(std::uint32_t rules, View state) {
  scratch_.resize(state.size());
  for (std::size_t at = 0; at < state.size(); ++at) scratch_[at] = state[at];
  rules_[rules].ruleset->canonicalize(scratch_);
  found_.push_back(keys_.intern(rules, scratch_));
  weights_.push_back(rules_[rules].hints->weight(scratch_));
}

void Parts::add_split(std::uint32_t rules, View state) {
  Splitter splitter(*this, rules);
  if (!rules_[rules].ruleset->split(state, splitter)) add_whole(rules, state);
}

void Parts::add(const Term& term, std::vector<Id>& parts) {
  const std::uint32_t rules = number_of(*term.rules);
  found_.clear();
  weights_.clear();
  for (const Heaps& summand : term.rules->summands(term.heaps)) {
    const State state = listable_state(*term.rules, summand);
    budget_.step(rules_[rules].hints->steps_per_option(state));
    add_split(rules, state);
  }
  parts.insert(parts.end(), found_.begin(), found_.end());
}

bool Parts::for_each_option(Id part, const Visit& visit) {
  const std::uint32_t rules = keys_.read(part, listed_);
  Lister lister(*this, rules, listed_, visit);
  rules_[rules].ruleset->moves(listed_, lister);
  return !lister.stopped;
}

bool Parts::finished(Id part) {
  if (part >= finished_.size()) finished_.resize(std::size_t{part} + 1, -1);
  if (finished_[part] < 0) {
    const Ruleset& rules = *read(part, scratch_).ruleset;
    finished_[part] = has_move(rules, scratch_) ? 0 : 1;
  }
  return finished_[part] == 1;
}

void Parts::expand(Id node, Walk& walk) {
  for_each_option(node,
                  [&](const Option& option) { return walk.option(option.parts, option.growth); });
}

std::string Parts::name(Id node) const {
  State state;
  const Ruleset& rules = *read(node, state).ruleset;
  return rules.print(to_heaps(state));
}

}  // namespace bouton

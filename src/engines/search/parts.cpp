#include "engines/search/parts.h"

#include "bouton/error.h"
#include "core/first_move.h"
#include "core/text.h"

namespace bouton {
namespace {

const SearchHints no_hints;
// Options are looked up this many at a time: enough to overlap their cache misses, and few enough
// that little is wasted when one of them ends the listing.
constexpr std::size_t batch_size = 12;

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
    for (const Piece& piece : pieces) {
      owner_.add_split(piece.rules != nullptr ? owner_.number_of(*piece.rules) : rules_,
                       piece.state);
    }
    owner_.option_ends_.push_back(owner_.weights_.size());
    return owner_.option_ends_.size() < batch_size || flush();
  }

  // Hands over the options that have been staged.
  bool flush() {
    owner_.intern_staged();
    std::size_t first = 0;
    for (const std::size_t end : owner_.option_ends_) {
      const auto weights = std::span(owner_.weights_).subspan(first, end - first);
      // Only an order for the search, so it may wrap.
      std::uint64_t growth = 0 - static_cast<std::uint64_t>(weight_);
      for (const std::int64_t weight : weights) growth += static_cast<std::uint64_t>(weight);
      stopped = !visit_({std::span(owner_.found_).subspan(first, end - first), weights,
                         static_cast<std::int64_t>(growth)});
      if (stopped) break;
      first = end;
    }
    owner_.unstage();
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
    if (hints == nullptr) hints = &no_hints;
    rules_.push_back(
        {rules.shared_from_this(), hints, rules.traits().may_cycle, hints->small_values()});
  }
  return latest_ = entry->second;
}

void Parts::unstage() {
  keys_.unstage();
  weights_.clear();
  option_ends_.clear();
}

void Parts::add_whole(std::uint32_t rules, View state) {
  scratch_.resize(state.size());
  for (std::size_t at = 0; at < state.size(); ++at) scratch_[at] = state[at];
  rules_[rules].ruleset->canonicalize(scratch_);
  keys_.stage(rules, scratch_);
  weights_.push_back(rules_[rules].hints->weight(scratch_));
}

void Parts::add_split(std::uint32_t rules, View state) {
  Splitter splitter(*this, rules);
  if (!rules_[rules].ruleset->split(state, splitter)) add_whole(rules, state);
}

void Parts::intern_staged() {
  keys_.intern_staged(found_);
  for (const Id part : found_) {
    values_.admit(part);
    values_.prefetch(part);
  }
}

void Parts::add(const Term& term, std::vector<Id>& parts) {
  const std::uint32_t rules = number_of(*term.rules);
  unstage();
  for (const Heaps& summand : term.rules->summands(term.heaps)) {
    const State state = listable_state(*term.rules, summand);
    budget_.step(rules_[rules].hints->steps_per_option(state));
    add_split(rules, state);
  }
  intern_staged();
  parts.insert(parts.end(), found_.begin(), found_.end());
}

bool Parts::for_each_option(Id part, const Visit& visit) {
  const std::uint32_t rules = keys_.read(part, listed_);
  unstage();
  Lister lister(*this, rules, listed_, visit);
  rules_[rules].ruleset->moves(listed_, lister);
  return !lister.stopped && lister.flush();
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

#include "engines/search/parts.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/first_move.h"
#include "core/text.h"

namespace bouton {
namespace {

const SearchHints no_hints;
// Options are looked up in batches, to overlap their cache misses. The batches start small, as one
// of the first options often ends the listing.
constexpr std::size_t first_batch = 3;
constexpr std::size_t largest_batch = 16;
constexpr std::size_t most_staged = 256;  // parts; the stage is outside the memory limit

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
        steps_(owner.rules_[rules].hints->steps_per_option(from)),
        visit_(visit) {}

  bool option(std::span<const Piece> pieces, Turn turn) override {
    if (turn != Turn::ends) throw InputError("a game with entailing moves has no ordinary value");
    if (stopped) return false;
    owner_.budget_.step(steps_ + 4 * (pieces.size() / 3));
    for (const Piece& piece : pieces) {
      owner_.add_split(piece.rules != nullptr ? owner_.number_of(*piece.rules) : rules_,
                       piece.state);
    }
    owner_.option_ends_.push_back(owner_.keys_.staged());
    return (owner_.option_ends_.size() < batch_ && owner_.keys_.staged() < most_staged) || flush();
  }

  // Hands over the options that have been staged.
  bool flush() {
    owner_.intern_staged();
    std::size_t first = 0;
    for (const std::size_t end : owner_.option_ends_) {
      stopped = !visit_(Option(owner_.found_).subspan(first, end - first));
      if (stopped) break;
      first = end;
    }
    owner_.unstage();
    batch_ = std::min(batch_ + 1, largest_batch);
    return !stopped;
  }

  bool stopped = false;

 private:
  Parts& owner_;
  std::uint32_t rules_;
  std::uint64_t steps_;
  const Visit& visit_;
  std::size_t batch_ = first_batch;
};

std::uint32_t Parts::number_of(const Ruleset& rules) {
  if (!rules_.empty() && rules_[latest_].ruleset.get() == &rules) return latest_;
  auto entry = numbers_.find(rules.spelling());
  if (entry == numbers_.end()) {
    const auto* hints = dynamic_cast<const SearchHints*>(&rules);
    if (hints == nullptr) hints = &no_hints;
    const auto* own = dynamic_cast<const HasValueTester*>(&rules);
    rules_.push_back({rules.shared_from_this(), hints, rules.traits().may_cycle,
                      hints->small_values(),
                      own != nullptr ? own->value_tester(budget_) : nullptr});
    entry = numbers_.emplace(rules.spelling(), static_cast<std::uint32_t>(rules_.size() - 1)).first;
  }
  return latest_ = entry->second;
}

void Parts::unstage() {
  keys_.unstage();
  option_ends_.clear();
}

void Parts::add_whole(std::uint32_t rules, View state) {
  scratch_.resize(state.size());
  for (std::size_t at = 0; at < state.size(); ++at) scratch_[at] = state[at];
  rules_[rules].ruleset->canonicalize(scratch_);
  keys_.stage(rules, scratch_);
}

void Parts::add_split(std::uint32_t rules, View state) {
  Splitter splitter(*this, rules);
  if (!rules_[rules].ruleset->split(state, splitter)) add_whole(rules, state);
}

void Parts::intern_staged() {
  keys_.intern_staged(found_);
  for (const Id part : found_) values_.prefetch(part);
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
  if (finished_[part] < 0) {
    const Ruleset& rules = *read(part, scratch_).ruleset;
    finished_.set(part, has_move(rules, scratch_) ? 0 : 1);
  }
  return finished_[part] == 1;
}

std::int64_t Parts::put_heaviest_last(std::span<Id> parts) {
  std::int64_t heaviest = weight(parts.back());
  for (Id& part : parts.first(parts.size() - 1)) {
    if (const std::int64_t own = weight(part); own > heaviest) {
      heaviest = own;
      std::swap(part, parts.back());
    }
  }
  return heaviest;
}

void Parts::expand(Id node, Walk& walk) {
  for_each_option(node, [&](Option option) { return walk.option(option); });
}

std::int64_t Parts::weight(Id node) {
  const SearchHints& hints = *read(node, scratch_).hints;
  budget_.step(scratch_.size() / 4);
  return hints.weight(scratch_);
}

std::string Parts::name(Id node) const {
  State state;
  const Ruleset& rules = *read(node, state).ruleset;
  return rules.print(to_heaps(state));
}

}  // namespace bouton

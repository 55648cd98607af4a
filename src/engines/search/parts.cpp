#include "engines/search/parts.h"

#include "bouton/error.h"
#include "core/first_move.h"
#include "core/text.h"

namespace bouton {
namespace {

// Only an order for the search, so it may wrap.
std::uint64_t size_of(View state) {
  std::uint64_t size = 0;
  for (const std::int64_t entry : state) size += static_cast<std::uint64_t>(entry);
  return size;
}

}  // namespace

class Parts::Splitter final : public Sink {
 public:
  Splitter(Parts& owner, std::uint32_t rules, std::vector<Id>& parts)
      : owner_(owner), rules_(rules), parts_(parts) {}

  bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
    for (const Piece& piece : pieces) {
      owner_.add_whole(piece.rules != nullptr ? owner_.number_of(*piece.rules) : rules_,
                       piece.state, parts_);
    }
    return true;
  }

 private:
  Parts& owner_;
  std::uint32_t rules_;
  std::vector<Id>& parts_;
};

class Parts::Lister final : public Sink {
 public:
  Lister(Parts& owner, std::uint32_t rules, View from, const Visit& visit)
      : owner_(owner), rules_(rules), size_(size_of(from)), visit_(visit) {}

  bool option(std::span<const Piece> pieces, Turn turn) override {
    if (turn != Turn::ends) throw InputError("a game with entailing moves has no ordinary value");
    if (stopped) return false;
    parts_.clear();
    std::uint64_t size = 0;
    for (const Piece& piece : pieces) {
      owner_.add_split(piece.rules != nullptr ? owner_.number_of(*piece.rules) : rules_,
                       piece.state, parts_);
      size += size_of(piece.state);
    }
    stopped = !visit_(parts_, static_cast<std::int64_t>(size - size_));
    return !stopped;
  }

  bool stopped = false;

 private:
  Parts& owner_;
  std::uint32_t rules_;
  std::uint64_t size_;
  const Visit& visit_;
  std::vector<Id> parts_;
};

std::uint32_t Parts::number_of(const Ruleset& rules) {
  const auto [entry, is_new] =
      numbers_.try_emplace(rules.spelling(), static_cast<std::uint32_t>(rulesets_.size()));
  if (is_new) rulesets_.push_back(rules.shared_from_this());
  return entry->second;
}

void Parts::add_whole(std::uint32_t rules, View state, std::vector<Id>& parts) {
  scratch_.assign(state.begin(), state.end());
  rulesets_[rules]->canonicalize(scratch_);
  parts.push_back(keys_.intern(rules, scratch_));
}

void Parts::add_split(std::uint32_t rules, View state, std::vector<Id>& parts) {
  Splitter splitter(*this, rules, parts);
  if (!rulesets_[rules]->split(state, splitter)) add_whole(rules, state, parts);
}

void Parts::add(const Term& term, std::vector<Id>& parts) {
  const std::uint32_t rules = number_of(*term.rules);
  for (const Heaps& summand : term.rules->summands(term.heaps)) {
    add_split(rules, listable_state(*term.rules, summand), parts);
  }
}

bool Parts::for_each_option(Id part, const Visit& visit) {
  State state;
  const std::uint32_t rules = keys_.read(part, state);
  Lister lister(*this, rules, state, visit);
  rulesets_[rules]->moves(state, lister);
  return !lister.stopped;
}

bool Parts::finished(Id part) {
  if (part >= finished_.size()) finished_.resize(std::size_t{part} + 1, -1);
  if (finished_[part] < 0) {
    State state;
    const std::uint32_t rules = keys_.read(part, state);
    finished_[part] = has_move(*rulesets_[rules], state) ? 0 : 1;
  }
  return finished_[part] == 1;
}

void Parts::expand(Id node, Walk& walk) {
  for_each_option(node, [&](std::span<const Id> parts, std::int64_t growth) {
    return walk.option(parts, growth);
  });
}

std::string Parts::name(Id node) const {
  State state;
  const std::uint32_t rules = keys_.read(node, state);
  return rulesets_[rules]->print(to_heaps(state));
}

}  // namespace bouton

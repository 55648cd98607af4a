#include "engines/search/affine_search.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/first_move.h"
#include "core/text.h"

namespace bouton {

// Collects the winning set of one node, or else the options that must be evaluated first.
class AffineSearch::Expansion final : public Sink {
 public:
  Expansion(AffineSearch& search, const Ruleset& rules, Buffer<Id>& pending)
      : search_(search), rules_(rules), pending_(pending) {}

  bool option(std::span<const Piece> pieces, Turn turn) override {
    Id forced = 0;
    std::size_t sum = 0;
    for (const Piece& piece : pieces) {
      search_.budget_.step(8 + piece.state.size());
      const Id id = search_.intern(piece.rules != nullptr ? *piece.rules : rules_, piece.state);
      const Node& node = search_.nodes_[id];
      if (!node.known) pending_.push_back(id);
      if (turn == Turn::forces && &piece == pieces.data()) {
        forced = id;
      } else {
        sum = std::max(sum, node.value) == value_limit ? value_limit : sum ^ node.value;
      }
    }
    Set zeroing;  // the rest with which the sum is 0
    zeroing[sum] = sum != value_limit;
    if (turn == Turn::ends) wins |= zeroing;
    if (turn == Turn::again) wins |= ~zeroing;
    for (std::size_t rest = 0; turn == Turn::forces && rest < wins.size(); ++rest) {
      if (!search_.nodes_[forced].wins[sum == value_limit ? value_limit : rest ^ sum])
        wins[rest] = true;
    }
    return true;
  }

  Set wins;

 private:
  AffineSearch& search_;
  const Ruleset& rules_;
  Buffer<Id>& pending_;
};

Id AffineSearch::intern(const Ruleset& rules, View state) {
  const auto same = [&](const RulesetPtr& known) { return known.get() == &rules; };
  const auto number = static_cast<std::uint32_t>(
      std::find_if(rulesets_.begin(), rulesets_.end(), same) - rulesets_.begin());
  if (number == rulesets_.size()) rulesets_.push_back(rules.shared_from_this());
  State canonical(state.begin(), state.end());
  rules.canonicalize(canonical);
  const Id id = keys_.intern(number, canonical);
  if (id >= nodes_.size()) nodes_.resize(std::size_t{id} + 1);
  return id;
}

const AffineSearch::Node& AffineSearch::evaluate(const Term& summand) {
  const Id root = intern(*summand.rules, listable_state(*summand.rules, summand.heaps));
  Buffer<Id> pending(1, root, budget_);
  State state;
  while (!pending.empty()) {
    const Id id = pending.back();
    if (nodes_[id].known) {
      pending.pop_back();
      continue;
    }
    const std::size_t before = pending.size();
    const Ruleset& rules = *rulesets_[keys_.read(id, state)];
    Expansion expansion(*this, rules, pending);
    rules.moves(state, expansion);
    // Moves tend to be listed from the smallest piece up, which is the best order to work in.
    std::reverse(pending.begin() + static_cast<std::ptrdiff_t>(before), pending.end());
    if (pending.size() > before) continue;
    std::size_t value = 0;
    while (value < value_limit && expansion.wins[value]) ++value;
    if (value == value_limit && !expansion.wins[value_limit]) {
      throw LimitError(
          fmt::format("a search with entailing moves stops at the value {}", value_limit));
    }
    nodes_[id] = {expansion.wins, value, true};
  }
  return nodes_[root];
}

Affine AffineSearch::value(const Term& summand) {
  const std::size_t value = evaluate(summand).value;
  return value == value_limit ? Affine{0, true} : Affine{value};
}

bool AffineSearch::wins_forced(const Term& summand, const Affine& rest) {
  const bool beyond = rest.moon || rest.nimber >= value_limit;
  return evaluate(summand)
      .wins[beyond ? value_limit : static_cast<std::size_t>(rest.nimber.small())];
}

}  // namespace bouton

#include "engines/search/search.h"

#include <vector>

#include "core/text.h"

namespace bouton {
namespace {

// Below this the memo serves better, as it keeps its answers for the next question.
constexpr std::uint32_t smallest_table = 1 << 10;

}  // namespace

Search::Search(Budget& budget)
    : budget_(budget),
      parts_(budget),
      part_values_(parts_, parts_.values(), Walk::Goal::value, budget),
      prover_(parts_, part_values_, budget),
      with_pass_(parts_, &part_values_, budget),
      pass_memo_(budget),
      pass_values_(with_pass_, pass_memo_, Walk::Goal::value, budget),
      misere_sums_(parts_, nullptr, budget),
      misere_memo_(budget),
      misere_outcomes_(misere_sums_, misere_memo_, Walk::Goal::misere_outcome, budget) {}

std::optional<std::uint32_t> Search::from_table(Id part, bool misere) {
  State state;
  const Parts::Rules& rules = parts_.read(part, state);
  const auto key = std::pair(rules.ruleset.get(), misere);
  if (const auto table = tables_.find(key); table != tables_.end()) {
    if (const auto known = table->second->find(state)) return known;
  }
  std::unique_ptr<Ranking> ranking = rules.hints->ranking(state);
  if (!ranking || ranking->size() < smallest_table) return std::nullopt;
  budget_.step(ranking->most_options() / 4);
  budget_.expect_steps(std::uint64_t{ranking->size()} * (2 + ranking->most_options() / 24));
  tables_.erase(key);
  budget_.expect_bytes(DenseTable::bytes_for(*ranking),
                       "a table of the positions within " + quote(parts_.name(part)));
  auto table = std::make_unique<DenseTable>(std::move(ranking), misere, budget_);
  return (tables_[key] = std::move(table))->find(state);
}

std::uint32_t Search::value_of(Id part) {
  Memo& memo = parts_.values();
  if (memo.known(part)) return memo.value(part);
  if (const auto known = from_table(part, false)) memo.set(part, *known);
  return prover_.value(part);
}

std::uint32_t Search::take_apart(const Position& position, std::vector<Id>& parts) {
  std::uint32_t total = 0;
  for (const Component& component : position) {
    if (component.pass) {
      total ^= pass_values_.evaluate(with_pass_.node({component}));
    } else {
      for (const Term& term : component.terms) parts_.add(term, parts);
    }
  }
  return total;
}

std::uint32_t Search::value(const Position& position) {
  std::vector<Id> parts;
  std::uint32_t total = take_apart(position, parts);
  for (const Id part : parts) total ^= value_of(part);
  return total;
}

bool Search::has_value(const Position& position, std::uint32_t value) {
  std::vector<Id> parts;
  value ^= take_apart(position, parts);
  if (parts.empty()) return value == 0;
  parts_.put_heaviest_last(parts);
  const Id heaviest = parts.back();
  parts.pop_back();
  for (const Id part : parts) value ^= value_of(part);
  if (const auto known = from_table(heaviest, false)) return *known == value;
  return prover_.has_value(heaviest, value);
}

Outcome Search::outcome(const Position& position, bool misere) {
  if (!misere) return has_value(position, 0) ? Outcome::P : Outcome::N;
  const Id sum = misere_sums_.node(position);
  const std::optional<Id> part = Sums::lone_part(sum);
  std::optional<std::uint32_t> result = part ? from_table(*part, true) : std::nullopt;
  if (!result) result = misere_outcomes_.evaluate(sum);
  return result == 0U ? Outcome::P : Outcome::N;
}

bool Search::prepare(const Term& term, bool misere) {
  if (dynamic_cast<const SearchHints*>(term.rules.get()) == nullptr) return false;
  std::vector<Id> parts;
  parts_.add(term, parts);
  return parts.size() == 1 && from_table(parts[0], misere).has_value();
}

std::optional<Outcome> Search::recall(const Position& position, bool misere) {
  const auto verdict = [](bool lost) { return lost ? Outcome::P : Outcome::N; };
  Memo& memo = misere ? misere_memo_ : parts_.values();
  std::vector<Id> nodes;
  if (misere) {
    nodes.push_back(misere_sums_.node(position));
  } else {
    for (const Component& component : position) {
      if (component.pass) return std::nullopt;
      for (const Term& term : component.terms) parts_.add(term, nodes);
    }
  }
  std::uint32_t total = 0;
  std::erase_if(nodes, [&](Id node) {
    if (memo.known(node)) total ^= memo.value(node);
    return memo.known(node);
  });
  if (nodes.empty()) return verdict(total == 0);
  if (nodes.size() == 1 && !memo.may_be(nodes[0], total)) return Outcome::N;
  return std::nullopt;
}

}  // namespace bouton

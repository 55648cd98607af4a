#include "engines/search/search.h"

namespace bouton {

Search::Search(Budget& budget)
    : parts_(budget),
      part_values_(parts_, Walk::Goal::value, budget),
      with_pass_(parts_, &part_values_, budget),
      pass_values_(with_pass_, Walk::Goal::value, budget),
      misere_sums_(parts_, nullptr, budget),
      misere_outcomes_(misere_sums_, Walk::Goal::misere_outcome, budget) {}

std::uint32_t Search::value(const Position& position) {
  std::uint32_t total = 0;
  for (const Component& component : position) {
    if (component.pass) {
      total ^= pass_values_.evaluate(with_pass_.node({component}));
      continue;
    }
    std::vector<Id> parts;
    for (const Term& term : component.terms) parts_.add(term, parts);
    for (const Id part : parts) total ^= part_values_.evaluate(part);
  }
  return total;
}

Outcome Search::outcome(const Position& position, bool misere) {
  const std::uint32_t result =
      misere ? misere_outcomes_.evaluate(misere_sums_.node(position)) : value(position);
  return result == 0 ? Outcome::P : Outcome::N;
}

}  // namespace bouton

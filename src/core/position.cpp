#include "bouton/position.h"

#include "bouton/ruleset.h"

namespace bouton {

std::string to_string(const Term& term) { return term.rules->print(term.heaps); }

std::string to_string(const Position& position) {
  if (position.size() == 1 && !position[0].pass && position[0].terms.size() == 1) {
    return to_string(position[0].terms[0]);
  }
  std::string text;
  for (const Component& component : position) {
    const bool bracketed = component.pass && component.terms.size() > 1;
    if (!text.empty()) text += " + ";
    if (component.pass) text += bracketed ? "pass (" : "pass ";
    for (const Term& term : component.terms) {
      if (&term != &component.terms.front()) text += " + ";
      text += to_string(term);
    }
    if (bracketed) text += ')';
  }
  return text;
}

bool MoveList::add(Option option) {
  cut_short_ = cut_short_ || options_.size() == limit_;
  if (!cut_short_) options_.push_back(std::move(option));
  return !cut_short_;
}

bool MoveList::add(const Ruleset& rules, Heaps heaps, std::size_t summand) {
  return add(Option{{rules.term(std::move(heaps))}, summand});
}

std::optional<State> to_state(const Heaps& heaps) {
  State state;
  state.reserve(heaps.size());
  for (const BigInt& heap : heaps) {
    if (heap.bit_length() > 62) return std::nullopt;
    state.push_back(heap.small());
  }
  return state;
}

Heaps to_heaps(View state) { return {state.begin(), state.end()}; }

}  // namespace bouton

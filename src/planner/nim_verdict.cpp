#include "planner/nim_verdict.h"

#include <algorithm>

#include "bouton/ruleset.h"
#include "maths/nimbers.h"

namespace bouton {

const Heaps* nim_heaps_of(const Position& position) {
  if (position.size() != 1 || position[0].pass || position[0].terms.size() != 1) return nullptr;
  const Term& term = position[0].terms[0];
  return term.rules->traits().nim_heaps ? &term.heaps : nullptr;
}

NimVerdict::NimVerdict(const Heaps& heaps, bool misere) : nim_sum_(bouton::nim_sum(heaps)) {
  // In misère play, the move that leaves only single objects aims for a Nim-sum of 1.
  const auto is_large = [](const BigInt& heap) { return heap > 1; };
  const bool endgame = misere && std::count_if(heaps.begin(), heaps.end(), is_large) <= 1;
  change_ = endgame ? nim_sum_ ^ 1 : nim_sum_;
  top_bit_ = change_.bit_length() - 1;
}

const Method& NimVerdict::method() {
  static const Method method{"Bouton (1901)"};
  return method;
}

}  // namespace bouton

// Small things that the games on a few heaps share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "bouton/ruleset.h"
#include "rulesets/shared/distinct_moves.h"

namespace bouton {

// Enough moves to fill the list and learn whether it is cut short.
inline std::size_t wanted(const MoveList& moves) {
  return std::max(moves.room(), moves.room() + 1);
}

Heaps ascending(Heaps heaps);
// Ascending, without the empty heaps.
Heaps occupied(const Heaps& heaps);
Heaps with_heap(Heaps heaps, std::size_t index, BigInt size);
BigInt total_of(const Heaps& heaps);
// What Bouton's moves to this Nim-sum leave: the first `most` of them.
std::vector<Heaps> nim_moves_to(const Heaps& heaps, const BigInt& target,
                                std::size_t most = SIZE_MAX);

// The objection to any other number of heaps; empty if there are this many.
std::string unless_heaps(const Heaps& heaps, std::size_t count);

inline Outcome lost_if(bool condition) { return condition ? Outcome::P : Outcome::N; }
inline std::optional<Proved<Outcome>> outcome_by_value(const std::optional<Proved<BigInt>>& value) {
  if (!value) return std::nullopt;
  return Proved<Outcome>{lost_if(value->value == 0), value->method};
}
// "lost" or "won", for the player to move.
const char* verdict(bool lost);

}  // namespace bouton

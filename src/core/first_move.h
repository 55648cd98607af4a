// The questions that come before any listing of moves.
#pragma once

#include "bouton/ruleset.h"

namespace bouton {

// A summand in machine integers. Throws LimitError if it is too large for that.
State listable_state(const Ruleset& rules, const Heaps& summand);

bool has_move(const Ruleset& rules, View state);
// The same for heaps of any size, in a game where that hangs on the small heaps alone: whether a
// move is left is the same for all heaps from 2^40 up.
bool has_move_by_small_heaps(const Ruleset& rules, const Heaps& summand);

}  // namespace bouton

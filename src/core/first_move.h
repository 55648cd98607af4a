// The two questions that come before any listing of moves.
#pragma once

#include "bouton/ruleset.h"

namespace bouton {

// A summand in machine integers. Throws LimitError if it is too large for that.
State listable_state(const Ruleset& rules, const Heaps& summand);

bool has_move(const Ruleset& rules, View state);

}  // namespace bouton

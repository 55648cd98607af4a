// A summand of any size in machine integers, to ask its ruleset whether it has a move.
#pragma once

#include "bouton/ruleset.h"

namespace bouton {

// Keeps the features that FinishRule lists: the heaps' order, small differences and low bits.
State stand_in(const Heaps& summand);

}  // namespace bouton

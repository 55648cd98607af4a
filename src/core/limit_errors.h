// What the user is told when the time or the memory runs out.
#pragma once

#include "bouton/budget.h"
#include "bouton/error.h"

namespace bouton {

LimitError time_limit_error(const Limits& limits);
LimitError memory_limit_error(const Limits& limits);

}  // namespace bouton

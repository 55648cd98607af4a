// What stands in a table or a sequence of values where there is no number.
#pragma once

#include <cstdint>

namespace bouton {

constexpr std::int64_t moon_cell = -1;         // a loony position, which has no Grundy value
constexpr std::int64_t no_position_cell = -2;  // the ruleset objects to these arguments

}  // namespace bouton

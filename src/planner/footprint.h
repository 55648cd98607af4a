// The memory that a position takes, for the limit to count.
#pragma once

#include <cstdint>

#include "bouton/position.h"

namespace bouton {

struct Footprint {
  explicit Footprint(const Position& position);

  std::uint64_t held = 0;     // by one copy; copies share their long numbers
  std::uint64_t printed = 0;  // by its digits, in a text that has room to grow
  std::uint64_t longest = 1;  // the bits of its longest number
};

}  // namespace bouton

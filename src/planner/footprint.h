// The memory that a position takes, for the limit to count.
#pragma once

#include <cstdint>

#include "bouton/budget.h"
#include "bouton/position.h"

namespace bouton {

struct Footprint {
  explicit Footprint(const Position& position);

  std::uint64_t held = 0;     // by one copy; copies share their long numbers
  std::uint64_t printed = 0;  // by its digits, in a text that has room to grow
  std::uint64_t longest = 1;  // the bits of its longest number
};

// Counts against the memory limit while it lives.
class Charge {
 public:
  Charge(Budget& budget, std::uint64_t bytes) : budget_(budget), bytes_(bytes) {
    budget_.charge(bytes_);
  }
  ~Charge() { budget_.release(bytes_); }
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;

 private:
  Budget& budget_;
  std::uint64_t bytes_;
};

}  // namespace bouton

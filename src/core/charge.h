// Memory outside any Buffer, for the limit to count.
#pragma once

#include <cstdint>

#include "bouton/budget.h"

namespace bouton {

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

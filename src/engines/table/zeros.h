// A large array of zeros. Gigabytes take seconds to clear, so the time is checked on the way.
#pragma once

#include <cstddef>
#include <cstdint>

#include "bouton/budget.h"

namespace bouton {

template <typename T>
Buffer<T> zeros(std::uint64_t count, Budget& budget) {
  constexpr std::uint64_t per_check = (1 << 25) / sizeof(T);
  budget.expect_bytes(count * sizeof(T), "the table");
  Buffer<T> all(budget);
  all.reserve(static_cast<std::size_t>(count));
  for (std::uint64_t end = per_check; end < count; end += per_check) {
    all.resize(static_cast<std::size_t>(end));
    budget.check();
  }
  all.resize(static_cast<std::size_t>(count));
  return all;
}

}  // namespace bouton

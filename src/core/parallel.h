// The one place that knows about threads.
#pragma once

#include <cstddef>
#include <functional>

#include "bouton/budget.h"

namespace bouton {

// How many threads a request may use: 1 in a build without oneTBB.
unsigned thread_count(const Budget& budget);

// Runs body(0) to body(count - 1), in any order, on at most `threads` threads, and rethrows the
// first exception. Bodies must not wait for one another: they may all run on one thread.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t)>& body);

}  // namespace bouton

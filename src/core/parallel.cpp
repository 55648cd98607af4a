#include "core/parallel.h"

#include <algorithm>

#ifdef BOUTON_HAS_TBB
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif

namespace bouton {

unsigned thread_count([[maybe_unused]] const Budget& budget) {
#ifdef BOUTON_HAS_TBB
  const unsigned asked = budget.limits().threads;
  if (asked == 1) return 1;
  const auto cores = static_cast<unsigned>(tbb::this_task_arena::max_concurrency());
  return asked == 0 ? cores : std::min(asked, cores);
#else
  return 1;
#endif
}

void parallel_for(std::size_t count, [[maybe_unused]] unsigned threads,
                  const std::function<void(std::size_t)>& body) {
#ifdef BOUTON_HAS_TBB
  if (threads > 1 && count > 1) {
    const auto run = [&] { tbb::parallel_for(std::size_t{0}, count, body); };
    // Setting up an arena costs far more than a short loop, so use the present one if it fits.
    if (static_cast<int>(threads) >= tbb::this_task_arena::max_concurrency()) {
      run();
    } else {
      tbb::task_arena(static_cast<int>(threads)).execute(run);
    }
    return;
  }
#endif
  for (std::size_t index = 0; index < count; ++index) body(index);
}

}  // namespace bouton

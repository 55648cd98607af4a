#include "core/parallel.h"

#include <algorithm>

#ifdef BOUTON_HAS_TBB
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif
#ifdef BOUTON_PLAIN_THREADS
#include <atomic>
#include <future>
#include <vector>
#endif

namespace bouton {
namespace {

using Body = std::function<void(std::size_t)>;

#if defined(BOUTON_PLAIN_THREADS)
// ThreadSanitizer cannot see the locks inside the system's oneTBB, and would report every hand-over
// as a race.
void on_threads(std::size_t count, unsigned threads, const Body& body) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = 0; (index = next++) < count;) body(index);
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(threads, count));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
}
#elif defined(BOUTON_HAS_TBB)
void on_threads(std::size_t count, unsigned threads, const Body& body) {
  const auto run = [&] { tbb::parallel_for(std::size_t{0}, count, body); };
  // Setting up an arena costs far more than a short loop, so use the present one if it fits.
  if (static_cast<int>(threads) >= tbb::this_task_arena::max_concurrency()) {
    run();
  } else {
    tbb::task_arena(static_cast<int>(threads)).execute(run);
  }
}
#endif

}  // namespace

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

void parallel_for(std::size_t count, [[maybe_unused]] unsigned threads, const Body& body) {
#ifdef BOUTON_HAS_TBB
  if (threads > 1 && count > 1) return on_threads(count, threads, body);
#endif
  for (std::size_t index = 0; index < count; ++index) body(index);
}

}  // namespace bouton

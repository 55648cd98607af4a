#include "engines/table/wavefront.h"

#include <algorithm>

#include "core/parallel.h"

namespace bouton {
namespace {

// Less work than this does not repay a meeting of the threads.
constexpr std::uint64_t least_stride_words = 4096;
// Threads idle while the first slab starts and the last ends, so a slab takes many strides.
constexpr std::int64_t strides_per_lane = 8;
// Progress is only reported between strides.
constexpr std::uint64_t most_stride_words = 1 << 21;
// The further solvers may take this share of the free memory.
constexpr double memory_share = 0.25;

}  // namespace

Wavefront::Wavefront(const Plan& plan, const Layout& layout, Budget& budget)
    : plan_(plan), layout_(layout), budget_(budget) {
  solvers_.emplace_back(plan, layout, budget);
}

std::int64_t Wavefront::lanes() {
  if (stride_ == 0) add_solvers();
  return std::ssize(solvers_);
}

void Wavefront::add_solvers() {
  stride_ = 1;
  if (layout_.outer == 1 || layout_.slab_words() < 2 * least_stride_words) return;
  const std::int64_t side = layout_.sides[1];
  const auto values_in = [&](std::uint64_t words) {
    return static_cast<std::int64_t>((words - 1) / layout_.words_below(1)) + 1;
  };
  const double room = memory_share * static_cast<double>(budget_.bytes_free()) /
                      SlabSolver::cost(plan_, layout_).bytes;
  const std::int64_t lanes =
      std::min({std::int64_t{thread_count(budget_)}, 1 + static_cast<std::int64_t>(room),
                side / (values_in(least_stride_words) + plan_.trail)});
  if (lanes < 2) return;
  stride_ = std::clamp(side / (strides_per_lane * lanes), values_in(least_stride_words),
                       values_in(most_stride_words));
  while (std::ssize(solvers_) < lanes) solvers_.emplace_back(plan_, layout_, budget_);
}

std::vector<SlabSolver::Found> Wavefront::solve(std::int64_t first, std::int64_t slabs,
                                                Word* history, const Word* excluded) {
  for (std::int64_t lane = 0; lane < slabs; ++lane) {
    solvers_[lane].start(first + lane, history, excluded);
  }
  // A slab overwrites the history, so it stays behind whatever the slab before it may still read.
  const std::int64_t lag = stride_ + plan_.trail;
  const std::int64_t side = layout_.sides[1];
  for (std::int64_t front = 0; front < side + (slabs - 1) * lag; front += stride_) {
    const auto bound = [&](std::int64_t lane, std::int64_t ahead) {
      return std::clamp<std::int64_t>(front + ahead - lane * lag, 0, side);
    };
    parallel_for(slabs, static_cast<unsigned>(slabs), [&](std::size_t index) {
      const auto lane = static_cast<std::int64_t>(index);
      solvers_[index].solve_part(bound(lane, 0), bound(lane, stride_));
    });
    for (std::int64_t lane = 0; lane < slabs; ++lane) {
      const std::int64_t values = bound(lane, stride_) - bound(lane, 0);
      budget_.step(leader().steps_for(values * layout_.words_below(1)));
    }
  }
  std::vector<SlabSolver::Found> found;
  for (std::int64_t lane = 0; lane < slabs; ++lane) found.push_back(solvers_[lane].found());
  return found;
}

}  // namespace bouton

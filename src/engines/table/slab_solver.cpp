#include "engines/table/slab_solver.h"

#include <algorithm>

#include "core/parallel.h"

namespace bouton {
namespace {

// Between the slots of a ring, so that reading just before one never touches another.
constexpr std::uint64_t gap_words = 8;
// A long union is done in pieces of this size, which stay in the cache from one pass to the next.
constexpr std::uint64_t piece_words = 8192;
// Fewer pieces than this do not repay waking a thread.
constexpr std::int64_t pieces_for_threads = 8;
constexpr double words_per_step = 50;

std::uint64_t slot_words(const Shadow& shadow, const Layout& layout) {
  return layout.words_below(shadow.kept) + gap_words;
}

std::uint64_t stored_words(const Plan& plan, const Layout& layout, bool lasting) {
  std::uint64_t words = 0;
  for (const Shadow& shadow : plan.shadows) {
    if (shadow.lasting == lasting) words += shadow.ring * slot_words(shadow, layout);
  }
  return words;
}

}  // namespace

SlabSolver::SlabSolver(const Plan& plan, const Layout& layout, Budget& budget)
    : plan_(plan),
      layout_(layout),
      budget_(budget),
      sieve_(plan, layout, budget),
      blocked_(layout.slab_words(), budget),
      scratch_(stored_words(plan, layout, false), budget),
      levels_(layout.outer),
      sieved_(plan.sieved),
      steps_per_block_(1 + static_cast<std::uint64_t>(cost(plan, layout).steps) /
                               layout.slab_blocks()) {
  for (std::size_t axis = 0; axis < layout.outer; ++axis) {
    Level& level = levels_[axis];
    level.blockers = compile(plan.blockers[axis], axis);
    level.parts = axis + 1 < layout.outer ? layout.sides[axis + 1] : 1;
    level.part_words = layout.words_below(axis) / level.parts;
  }
  for (std::size_t index = 0; index < plan.shadows.size(); ++index) {
    const Shadow& shadow = plan.shadows[index];
    stores_.push_back({nullptr, shadow.kept, shadow.ring - 1, slot_words(shadow, layout)});
    if (index < plan.sieved) continue;
    levels_[shadow.axis].updates.push_back({index, compile(shadow.feeds, shadow.axis)});
  }
}

std::uint64_t SlabSolver::history_words(const Plan& plan, const Layout& layout) {
  return stored_words(plan, layout, true);
}

Cost SlabSolver::cost(const Plan& plan, const Layout& layout) {
  const auto words = static_cast<double>(layout.slab_words());
  // A pass costs its words, and about a step each time it is started.
  const auto pass = [&](std::size_t axis) {
    return words / words_per_step + words / static_cast<double>(layout.words_below(axis));
  };
  double steps = 0;
  std::size_t masks = 0;
  for (const Shadow& shadow : plan.shadows) {
    steps +=
        pass(shadow.axis) * static_cast<double>(std::max<std::size_t>(shadow.feeds.size(), 2) - 1);
    masks += shadow.feeds.size();
  }
  for (std::size_t axis = 0; axis < layout.outer; ++axis) {
    steps += pass(axis) * static_cast<double>(plan.blockers[axis].size() + 1);
    masks += plan.blockers[axis].size();
  }
  const std::uint64_t held = layout.slab_words() + stored_words(plan, layout, false) +
                             BlockSieve::words_needed(plan, layout) + masks * layout.block_words;
  return {static_cast<double>(held) * sizeof(Word), steps};
}

std::vector<SlabSolver::Pass> SlabSolver::compile(const std::vector<Feed>& feeds,
                                                  std::size_t axis) {
  std::vector<Pass> passes;
  for (const Feed& feed : feeds) {
    Pass pass{.shadow = feed.shadow, .vector = feed.vector, .deepest = layout_.outer - 1};
    while (pass.deepest > axis && feed.vector[pass.deepest] == 0) --pass.deepest;
    if (const std::uint64_t bits = layout_.bit_in_block(feed.vector); bits > 0) {
      if (!masks_.contains(bits)) masks_.emplace(bits, layout_.orthant(feed.vector, budget_));
      pass.shift = {bits, masks_.at(bits).data()};
    }
    pass.moved = pass.deepest > axis || pass.shift.bits > 0;
    passes.push_back(pass);
  }
  // Plain unions first: they can fill the output without clearing it. The partition is stable, so
  // a shadow that is updated in place is still read before it is written.
  std::stable_partition(passes.begin(), passes.end(), [](const Pass& pass) { return !pass.moved; });
  return passes;
}

SlabSolver::Found SlabSolver::solve(std::int64_t slab, Word* history, const Word* excluded) {
  Word* scratch = scratch_.data();
  for (std::size_t index = 0; index < stores_.size(); ++index) {
    const Shadow& shadow = plan_.shadows[index];
    Word*& next = shadow.lasting ? history : scratch;
    stores_[index].words = next;
    next += shadow.ring * stores_[index].pitch;
  }
  count_ = 0;
  levels_[0].at = slab;
  solve_below(0, excluded);
  return {locate(0, 0, 0), count_};
}

// The cells of a shadow below the value of `axis` that lies `back` before the present one.
inline Word* SlabSolver::locate(std::size_t shadow, std::size_t axis, std::int64_t back) const {
  const Store& store = stores_[shadow];
  const Level& kept = levels_[store.kept];
  if (store.kept == axis) return store.words + ((kept.at - back) & store.ring_mask) * store.pitch;
  return store.words + (kept.at & store.ring_mask) * store.pitch +
         (levels_[axis].offset - kept.offset - back * layout_.words_below(axis));
}

inline void SlabSolver::gather(Word* out, const Word* start, const std::vector<Pass>& passes,
                               std::size_t axis) const {
  const Level& level = levels_[axis];
  if (layout_.words_below(axis) <= piece_words) {
    return gather_parts(out, start, passes, axis, 0, level.parts);
  }
  const auto each = static_cast<std::int64_t>((piece_words - 1) / level.part_words + 1);
  const std::int64_t pieces = (level.parts - 1) / each + 1;
  parallel_for(pieces, pieces < pieces_for_threads ? 1 : thread_count(budget_),
               [&](std::size_t piece) {
                 const std::int64_t first = static_cast<std::int64_t>(piece) * each;
                 gather_parts(out, start, passes, axis, first, std::min(first + each, level.parts));
               });
}

// Solves the cells below the present value of `axis`.
void SlabSolver::solve_below(std::size_t axis, const Word* excluded) {
  const Level& level = levels_[axis];
  Word* const blocked = blocked_.data() + level.offset;
  gather(blocked, excluded, level.blockers, axis);
  if (axis + 1 == layout_.outer) {
    for (std::size_t i = 0; i < sieved_.size(); ++i) sieved_[i] = locate(i, axis, 0);
    count_ += sieve_.solve(blocked, sieved_.data());
    budget_.step(steps_per_block_);
  } else {
    Level& inner = levels_[axis + 1];
    for (inner.at = 0; inner.at < level.parts; ++inner.at) {
      inner.offset = level.offset + inner.at * level.part_words;
      solve_below(axis + 1, blocked_.data() + inner.offset);
    }
  }
  for (const Union& update : level.updates) {
    gather(locate(update.shadow, axis, 0), nullptr, update.passes, axis);
  }
}

// Sets the parts `first` to `end` - 1 of `out` to the union of `start` and the passes.
void SlabSolver::gather_parts(Word* out, const Word* start, const std::vector<Pass>& passes,
                              std::size_t axis, std::int64_t first, std::int64_t end) const {
  const Level& level = levels_[axis];
  const std::size_t from = first * level.part_words;
  const std::size_t words = (end - first) * level.part_words;
  const Word* so_far = start;
  const auto settle = [&] {
    if (so_far == nullptr) {
      std::fill_n(out + from, words, 0);
    } else if (so_far != out) {
      std::copy_n(so_far + from, words, out + from);
    }
    so_far = out;
  };
  for (const Pass& pass : passes) {
    if (level.at < pass.vector[axis]) continue;
    const Word* source = locate(pass.shadow, axis, pass.vector[axis]);
    if (pass.moved) {
      settle();
      add_moved(out, source, pass, axis + 1, first, end);
    } else if (so_far == nullptr) {
      so_far = source;
    } else {
      kernels_.unite(out + from, so_far + from, source + from, words);
      so_far = out;
    }
  }
  settle();
}

// Adds the moved source to `out`, where `axis` runs from `first` to `end` - 1.
void SlabSolver::add_moved(Word* out, const Word* source, const Pass& pass, std::size_t axis,
                           std::int64_t first, std::int64_t end) const {
  const std::uint64_t words = levels_[axis - 1].part_words;
  const std::int64_t step = axis < layout_.outer ? pass.vector[axis] : 0;
  first = std::max(first, step);
  if (first >= end) return;
  out += first * words;
  source += (first - step) * words;
  if (axis < pass.deepest) {
    for (; first < end; ++first, out += words, source += words) {
      add_moved(out, source, pass, axis + 1, 0, layout_.sides[axis + 1]);
    }
  } else if (pass.shift.bits == 0) {
    kernels_.unite(out, out, source, (end - first) * words);
  } else {
    kernels_.add_shifted(out, source, (end - first) * words, layout_.block_words, pass.shift);
  }
}

}  // namespace bouton

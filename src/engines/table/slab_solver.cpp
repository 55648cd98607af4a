#include "engines/table/slab_solver.h"

#include <algorithm>
#include <array>

namespace bouton {
namespace {

// Between the slots of a ring, so that reading just before one never touches another.
constexpr std::uint64_t gap_words = 8;
// A worker thread checks the time after this many words.
constexpr std::uint64_t words_per_check = 1 << 16;
constexpr double words_per_step = 50;

std::uint64_t slot_words(const Shadow& shadow, const Layout& layout) {
  return layout.words_below(shadow.kept) + gap_words;
}

std::uint64_t piece_words(const Layout& layout) {
  return layout.outer == 1 ? layout.block_words : layout.piece * layout.words_below(layout.cut);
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
      blocked_(piece_words(layout), budget),
      scratch_(stored_words(plan, layout, false), budget),
      origin_(layout.sides.size()),
      levels_(layout.outer),
      steps_per_block_(1 + static_cast<std::uint64_t>(cost(plan, layout).steps) /
                               layout.slab_blocks()) {
  for (std::size_t axis = 0; axis < layout.outer; ++axis) {
    levels_[axis].blockers = compile(plan.blockers[axis], axis);
  }
  for (std::size_t index = 0; index < plan.shadows.size(); ++index) {
    const Shadow& shadow = plan.shadows[index];
    stores_.push_back({nullptr, shadow.kept, shadow.ring - 1, slot_words(shadow, layout)});
    const Pass out = compile(index, origin_, shadow.axis);
    if (index < plan.sieved) {
      sieved_.push_back(out);
    } else {
      levels_[shadow.axis].updates.push_back({out, compile(shadow.feeds, shadow.axis)});
    }
  }
  row_.sieved.resize(sieved_.size());
  row_.updates.resize(levels_.back().updates.size());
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
  const std::uint64_t held = piece_words(layout) + stored_words(plan, layout, false) +
                             BlockSieve::words_needed(plan, layout) + masks * layout.block_words;
  return {static_cast<double>(held) * sizeof(Word), steps};
}

SlabSolver::Pass SlabSolver::compile(std::size_t shadow, View vector, std::size_t axis) {
  Pass pass{.shadow = shadow, .vector = vector, .deepest = layout_.outer - 1};
  for (std::size_t below = plan_.shadows[shadow].kept + 1; below <= axis; ++below) {
    pass.back_words += vector[below] * layout_.words_below(below);
  }
  while (pass.deepest > axis && vector[pass.deepest] == 0) --pass.deepest;
  if (const std::uint64_t bits = layout_.bit_in_block(vector); bits > 0) {
    if (!masks_.contains(bits)) masks_.emplace(bits, layout_.orthant(vector, budget_));
    pass.shift = {bits, masks_.at(bits).data()};
  }
  pass.moved = pass.deepest > axis || pass.shift.bits > 0;
  return pass;
}

std::vector<SlabSolver::Pass> SlabSolver::compile(const std::vector<Feed>& feeds,
                                                  std::size_t axis) {
  std::vector<Pass> passes;
  for (const Feed& feed : feeds) passes.push_back(compile(feed.shadow, feed.vector, axis));
  // Plain unions first: they can fill the output without clearing it. The partition is stable, so
  // a shadow that is updated in place is still read before it is written.
  std::stable_partition(passes.begin(), passes.end(), [](const Pass& pass) { return !pass.moved; });
  return passes;
}

void SlabSolver::start(std::int64_t slab, Word* history, const Word* excluded) {
  Word* scratch = scratch_.data();
  for (std::size_t index = 0; index < stores_.size(); ++index) {
    const Shadow& shadow = plan_.shadows[index];
    Word*& next = shadow.lasting ? history : scratch;
    stores_[index].words = next;
    next += shadow.ring * stores_[index].pitch;
  }
  levels_[0].at = slab;
  excluded_ = excluded;
  counts_steps_ = false;
  count_ = 0;
}

SlabSolver::Found SlabSolver::solve(std::int64_t slab, Word* history, const Word* excluded) {
  start(slab, history, excluded);
  counts_steps_ = true;
  if (layout_.outer > 1) {
    solve_part(0, layout_.sides[1]);
    return found();
  }
  // The slab is one block, and the first axis is the row.
  solve_row({slab, slab + 1}, excluded, blocked_.data());
  finish_piece(layout_.block_words);
  return {row_.sieved[0].at(slab), count_};
}

inline void SlabSolver::enter(std::size_t axis, std::int64_t value) {
  levels_[axis].at = value;
  levels_[axis].offset = levels_[axis - 1].offset + value * layout_.words_below(axis);
}

// Whether a pass stays in the box, as far down as `axis`.
inline bool SlabSolver::reaches(const Pass& pass, std::size_t axis) const {
  for (std::size_t above = stores_[pass.shadow].kept; above <= axis; ++above) {
    if (levels_[above].at < pass.vector[above]) return false;
  }
  return true;
}

// The cells that a pass reads for those below the present value of `axis`.
inline Word* SlabSolver::locate(const Pass& pass, std::size_t axis) const {
  const Store& store = stores_[pass.shadow];
  const Level& kept = levels_[store.kept];
  return store.words + ((kept.at - pass.vector[store.kept]) & store.ring_mask) * store.pitch +
         (levels_[axis].offset - kept.offset - pass.back_words);
}

// The same for every value of the last outer axis. Such a pass moves on no axis above it.
inline Track SlabSolver::track(const Pass& pass) const {
  const std::size_t last = layout_.outer - 1;
  const Store& store = stores_[pass.shadow];
  if (store.kept == last) return {store.words, pass.vector[last], store.ring_mask, store.pitch};
  const Level& kept = levels_[store.kept];
  return {store.words + (kept.at & store.ring_mask) * store.pitch +
              (levels_[last - 1].offset - kept.offset),
          pass.vector[last], UINT64_MAX, layout_.block_words};
}

// Goes down to the cut, and along it.
void SlabSolver::solve_pieces(std::size_t axis, Stretch stretch) {
  if (axis < layout_.cut) {
    for (std::int64_t value = stretch.first; value < stretch.end; ++value) {
      enter(axis, value);
      solve_pieces(axis + 1, {0, layout_.sides[axis + 1]});
    }
    return;
  }
  const std::uint64_t words = layout_.words_below(axis);
  for (std::int64_t first = stretch.first; first < stretch.end; first += layout_.piece) {
    const std::int64_t end = std::min(stretch.end, first + layout_.piece);
    const Word* const excluded =
        excluded_ == nullptr ? nullptr : excluded_ + levels_[axis - 1].offset + first * words;
    solve_below(axis - 1, {first, end}, excluded, blocked_.data());
    finish_piece((end - first) * words);
  }
}

void SlabSolver::finish_piece(std::uint64_t words) {
  if (counts_steps_) return budget_.step(steps_for(words));
  if ((unchecked_words_ += words) < words_per_check) return;
  unchecked_words_ = 0;
  budget_.check();
}

// Solves a stretch of the next axis, below the present value of `axis`. `excluded` and `blocked`
// start where the stretch does.
void SlabSolver::solve_below(std::size_t axis, Stretch stretch, const Word* excluded,
                             Word* blocked) {
  const std::size_t inner = axis + 1;
  const std::uint64_t words = layout_.words_below(inner);
  gather(blocked, excluded, levels_[axis].blockers, axis, stretch);
  if (inner + 1 == layout_.outer) {
    solve_row(stretch, blocked, blocked);
  } else {
    for (std::int64_t value = stretch.first; value < stretch.end; ++value, blocked += words) {
      enter(inner, value);
      solve_below(inner, {0, layout_.sides[inner + 1]}, blocked, blocked);
    }
  }
  for (const Union& update : levels_[axis].updates) {
    gather(locate(update.out, axis) + stretch.first * words, nullptr, update.passes, axis, stretch);
  }
}

// Along the last outer axis a call would cost as much as a union, so one kernel does it all.
void SlabSolver::solve_row(Stretch stretch, const Word* excluded, Word* blocked) {
  const auto aim = [&](RowUnion& sum, const Track& out, const std::vector<Pass>& passes) {
    sum.out = out;
    sum.sources.resize(passes.size());
    for (std::size_t i = 0; i < passes.size(); ++i)
      sum.sources[i] = {track(passes[i]), passes[i].shift};
  };
  const Level& level = levels_.back();
  row_.excluded = excluded;
  aim(row_.blocked, {blocked, stretch.first, UINT64_MAX, layout_.block_words}, level.blockers);
  for (std::size_t i = 0; i < sieved_.size(); ++i) row_.sieved[i] = track(sieved_[i]);
  for (std::size_t i = 0; i < level.updates.size(); ++i) {
    aim(row_.updates[i], track(level.updates[i].out), level.updates[i].passes);
  }
  count_ += kernels_.solve_row(sieve_.task(), row_, stretch.first, stretch.end);
}

// Sets `out` to the union of `start`, unless that is null, and the passes, over a stretch of the
// axis after `axis`.
void SlabSolver::gather(Word* out, const Word* start, const std::vector<Pass>& passes,
                        std::size_t axis, Stretch stretch) const {
  const std::uint64_t words = layout_.words_below(axis + 1);
  std::array<const Word*, max_united> pending = {start};
  std::size_t count = start == nullptr ? 0 : 1;
  const auto settle = [&] {
    kernels_.unite_all(out, {pending.data(), count}, (stretch.end - stretch.first) * words);
    pending[0] = out;
    count = 1;
  };
  auto pass = passes.begin();
  for (; pass != passes.end() && !pass->moved; ++pass) {
    if (!reaches(*pass, axis)) continue;
    if (count == max_united) settle();
    pending[count++] = locate(*pass, axis) + stretch.first * words;
  }
  settle();
  for (; pass != passes.end(); ++pass) {
    if (reaches(*pass, axis)) add_moved(out, locate(*pass, axis), *pass, axis + 1, stretch);
  }
}

// Adds the moved source to `out`, which starts where the stretch does.
void SlabSolver::add_moved(Word* out, const Word* source, const Pass& pass, std::size_t axis,
                           Stretch stretch) const {
  const std::uint64_t words = layout_.words_below(axis);
  std::int64_t first = std::max(stretch.first, pass.vector[axis]);
  if (first >= stretch.end) return;
  out += (first - stretch.first) * words;
  source += (first - pass.vector[axis]) * words;
  if (axis < pass.deepest) {
    for (; first < stretch.end; ++first, out += words, source += words) {
      add_moved(out, source, pass, axis + 1, {0, layout_.sides[axis + 1]});
    }
  } else if (pass.shift.bits == 0) {
    kernels_.unite(out, out, source, (stretch.end - first) * words);
  } else {
    kernels_.add_shifted(out, source, (stretch.end - first) * words, layout_.block_words,
                         pass.shift);
  }
}

}  // namespace bouton

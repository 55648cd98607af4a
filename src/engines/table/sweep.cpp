#include "engines/table/sweep.h"

#include <algorithm>

#include "core/checkpoint.h"

namespace bouton {

Sweep::Sweep(const ConeGame& game, std::int64_t last_value, Budget& budget)
    : game_(game),
      last_value_(last_value),
      budget_(budget),
      layout_(game.sides),
      plan_(game.cones, layout_),
      wavefront_(plan_, layout_, budget),
      terminal_(game.play.plain() ? 0 : layout_.slab_words(), budget),
      excluded_(game.play.pass ? layout_.slab_words() : 0, budget) {
  for (int variant = game.play.pass ? 2 : 1; variant > 0; --variant) {
    variants_.push_back({{}, Words(last_value > 0 ? layout_.slab_words() : 0, budget)});
  }
  if (game.play.plain()) return;
  std::fill_n(terminal_.data(), terminal_.size(), ~Word{0});
  for (const Cone& cone : game.cones) offsets_.push_back(cone.offset);
  std::sort(offsets_.begin(), offsets_.end(), std::greater<>());
  offsets_.erase(std::unique(offsets_.begin(), offsets_.end()), offsets_.end());
}

Cost Sweep::cost(const ConeGame& game, std::int64_t last_value) {
  const Layout layout(game.sides);
  const Plan plan(game.cones, layout);
  const Cost slab = SlabSolver::cost(plan, layout);
  const double variants = game.play.pass ? 2 : 1;
  const double layers =
      variants * static_cast<double>(std::min(last_value, game.value_bound()) + 1);
  const double extra_slabs = (game.play.plain() ? 0 : variants) + (last_value > 0 ? variants : 0);
  const double words = layers * static_cast<double>(SlabSolver::history_words(plan, layout)) +
                       extra_slabs * static_cast<double>(layout.slab_words());
  // A cell that is found is stamped, for about two steps. Values share the cells about evenly.
  const double values = variants * static_cast<double>(game.value_bound() + 1);
  const double stamping = 2 * variants * game.cells() * layers / values;
  return {slab.bytes + words * sizeof(Word),
          layers * slab.steps * static_cast<double>(game.sides[0]) + stamping};
}

void Sweep::advance(const Visitor& visit) {
  budget_.progress("solving the table", slab_, game_.sides[0]);
  update_terminal();
  const auto slab_cells = layout_.slab_blocks() * layout_.block_bits;
  for (Variant& variant : variants_) {
    variant.unvalued = slab_cells;
    std::fill_n(variant.valued.data(), variant.valued.size(), 0);
  }
  Variant& plain = variants_.front();
  Variant& asked = variants_.back();
  for (std::size_t value = 0; static_cast<std::int64_t>(value) <= last_value_; ++value) {
    // A layer that has begun must go on, because its shadows move.
    if (value >= plain.layers.size() && plain.unvalued == 0 && asked.unvalued == 0) break;
    const Word* excluded = game_.play.misere ? terminal_.data() : nullptr;
    SlabSolver::Found found = solve_layer(plain, value, value > 0 ? plain.valued.data() : excluded);
    if (game_.play.pass) found = solve_layer(asked, value, excluded_by_pass(found.cells, value));
    visit(static_cast<std::int64_t>(value), found.cells, found.count);
  }
  ++slab_;
}

void Sweep::advance_some(const Visitor& visit) {
  // The slabs of a wavefront share one history, and one set of excluded cells.
  const bool alike = last_value_ == 0 && !game_.play.pass && offsets_.empty();
  const std::int64_t slabs = alike ? std::min(wavefront_.lanes(), game_.sides[0] - slab_) : 1;
  if (slabs == 1) return advance(visit);
  budget_.progress("solving the table", slab_, game_.sides[0]);
  const Word* const excluded = game_.play.misere ? terminal_.data() : nullptr;
  for (const SlabSolver::Found& found :
       wavefront_.solve(slab_, slabs, history(variants_[0], 0), excluded)) {
    visit(0, found.cells, found.count);
    ++slab_;
  }
}

void Sweep::run(Keeper* keeper, const Resumable& results, const std::function<bool()>& step) {
  const Resumable all{[&](Snapshot& state) {
                        save(state);
                        results.save(state);
                      },
                      [&](std::string_view& state) {
                        restore(state);
                        results.restore(state);
                      },
                      signature() + results.layout};
  if (keeper != nullptr) keeper->resume(all);
  while (!finished() && step()) {
    if (keeper != nullptr) keeper->offer(all, finished());
  }
}

// A position has a move exactly when it is at or beyond some offset.
void Sweep::update_terminal() {
  for (; !offsets_.empty() && offsets_.back()[0] <= slab_; offsets_.pop_back()) {
    const State& offset = offsets_.back();
    const Words movable = layout_.orthant(offset, budget_);
    State block(layout_.outer);
    Word* cells = terminal_.data();
    do {
      if (std::equal(block.begin() + 1, block.end(), offset.begin() + 1, std::greater_equal<>())) {
        kernels_.subtract(cells, cells, movable.data(), movable.size());
      }
      cells += movable.size();
      budget_.step();
    } while (next_cell(block, layout_.sides, 1));
  }
}

Word* Sweep::history(Variant& variant, std::size_t value) {
  if (value == variant.layers.size()) {
    variant.layers.emplace_back(SlabSolver::history_words(plan_, layout_), budget_);
  }
  return variant.layers[value].data();
}

SlabSolver::Found Sweep::solve_layer(Variant& variant, std::size_t value, const Word* excluded) {
  const SlabSolver::Found found =
      wavefront_.leader().solve(slab_, history(variant, value), excluded);
  variant.unvalued -= found.count;
  Word* const valued = variant.valued.data();
  if (found.count > 0) kernels_.unite(valued, valued, found.cells, variant.valued.size());
  return found;
}

// Passing leads to the same cell without the pass, except from a position that has no move.
const Word* Sweep::excluded_by_pass(const Word* without_pass, std::size_t value) {
  Word* const excluded = excluded_.data();
  const std::size_t words = terminal_.size();
  (game_.play.misere ? kernels_.unite : kernels_.subtract)(excluded, without_pass, terminal_.data(),
                                                           words);
  if (value > 0) kernels_.unite(excluded, excluded, variants_.back().valued.data(), words);
  return excluded;
}

// Everything that the histories depend on. The first side is not part of it, so that it can grow.
std::string Sweep::signature() const {
  std::string text = "sweep";
  append_number(text, SlabSolver::history_words(plan_, layout_));
  for (const std::size_t heap : game_.order) append_number(text, heap);
  for (const std::int64_t side : View(game_.sides).subspan(1)) append_number(text, side);
  return text + signature_of(game_.cones);
}

void Sweep::save(Snapshot& state) const {
  state.add_number(slab_);
  state.add_number(variants_.front().layers.size());
  for (const Variant& variant : variants_) {
    for (const Words& layer : variant.layers) state.refer_to(layer.data(), layer.size());
  }
}

void Sweep::restore(std::string_view& state) {
  const std::uint64_t slab = take_number(state);
  if (slab > static_cast<std::uint64_t>(game_.sides[0])) refuse_longer_checkpoint();
  slab_ = static_cast<std::int64_t>(slab);
  const std::uint64_t layers = take_number(state);
  if (layers > static_cast<std::uint64_t>(last_value_) + 1) refuse_damaged_checkpoint();
  for (Variant& variant : variants_) {
    for (std::size_t value = 0; value < layers; ++value) {
      take_array(state, history(variant, value), SlabSolver::history_words(plan_, layout_));
    }
  }
}

}  // namespace bouton

#include "engines/table/sweep.h"

#include <algorithm>
#include <cstring>

#include "bouton/error.h"
#include "core/checkpoint.h"

namespace bouton {

Sweep::Sweep(const ConeGame& game, std::int64_t last_value, Budget& budget)
    : game_(game),
      last_value_(last_value),
      budget_(budget),
      layout_(game.sides),
      plan_(game.cones, layout_),
      solver_(plan_, layout_, budget),
      terminal_(game.play.plain() ? 0 : layout_.slab_words(), budget) {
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
  const double extra_slabs = (game.play.plain() ? 0 : 1) + (last_value > 0 ? variants : 0);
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

SlabSolver::Found Sweep::solve_layer(Variant& variant, std::size_t value, const Word* excluded) {
  if (value == variant.layers.size()) {
    variant.layers.emplace_back(SlabSolver::history_words(plan_, layout_), budget_);
  }
  const SlabSolver::Found found = solver_.solve(slab_, variant.layers[value].data(), excluded);
  variant.unvalued -= found.count;
  Word* const valued = variant.valued.data();
  if (found.count > 0) kernels_.unite(valued, valued, found.cells, variant.valued.size());
  return found;
}

// Passing leads to the same cell without the pass, except from a position that has no move.
const Word* Sweep::excluded_by_pass(const Word* without_pass, std::size_t value) {
  Word* const excluded = solver_.workspace();
  const std::size_t words = terminal_.size();
  (game_.play.misere ? kernels_.unite : kernels_.subtract)(excluded, without_pass, terminal_.data(),
                                                           words);
  if (value > 0) kernels_.unite(excluded, excluded, variants_.back().valued.data(), words);
  return excluded;
}

// Everything that the histories depend on. The first side is not part of it, so that it can grow.
std::string Sweep::signature() const {
  std::string text;
  append_number(text, SlabSolver::history_words(plan_, layout_));
  const auto append = [&](View numbers) {
    for (const std::int64_t number : numbers) append_number(text, number);
  };
  append(View(layout_.strides));
  for (const Cone& cone : game_.cones) {
    append_number(text, cone.generators.size() + 1);
    append(cone.offset);
    for (const State& generator : cone.generators) append(generator);
  }
  append_number(text, 0);
  return text;
}

void Sweep::save(std::string& state) const {
  state += signature();
  append_number(state, slab_);
  append_number(state, variants_.front().layers.size());
  for (const Variant& variant : variants_) {
    for (const Words& layer : variant.layers) {
      state.append(reinterpret_cast<const char*>(layer.data()), layer.size() * sizeof(Word));
    }
  }
}

void Sweep::restore(std::string_view& state) {
  const std::string expected = signature();
  if (!state.starts_with(expected)) {
    throw InputError("the checkpoint is for a game with other moves; it was left as it is");
  }
  state.remove_prefix(expected.size());
  slab_ = static_cast<std::int64_t>(take_number(state));
  if (slab_ > game_.sides[0]) {
    throw InputError("the checkpoint has gone beyond the first range; it was left as it is");
  }
  const std::uint64_t layers = take_number(state);
  for (Variant& variant : variants_) {
    while (variant.layers.size() < layers) {
      const Words& layer =
          variant.layers.emplace_back(SlabSolver::history_words(plan_, layout_), budget_);
      const std::size_t bytes = layer.size() * sizeof(Word);
      if (state.size() < bytes) throw IoError("the checkpoint is damaged: it ends too early");
      std::memcpy(layer.data(), state.data(), bytes);
      state.remove_prefix(bytes);
    }
  }
}

}  // namespace bouton

#include "engines/table/block_sieve.h"

#include <algorithm>
#include <bit>

namespace bouton {
namespace {

// The time is checked after stamping about this many words.
constexpr std::uint64_t words_per_check = 1 << 22;

std::uint64_t stencil_words(const Layout& layout) {
  return layout.strides[layout.outer] * (layout.block_words + vector_words);
}

std::uint64_t highest_bit(const Word* cells, std::uint64_t words) {
  while (cells[words - 1] == 0) --words;
  return words * word_bits - 1 - std::countl_zero(cells[words - 1]);
}

}  // namespace

BlockSieve::BlockSieve(const Plan& plan, const Layout& layout, Budget& budget)
    : layout_(layout), budget_(budget) {
  std::vector<Cone> moves = plan.block_moves;
  moves.push_back({State(layout.sides.size()), {}});
  task_ = {.block_bits = layout.block_bits,
           .block_words = static_cast<std::size_t>(layout.block_words),
           .copies = static_cast<std::uint32_t>(layout.strides[layout.outer]),
           .moves = make_stencil(moves),
           .dense = plan.dense,
           .budget = &budget,
           .check_mask = std::bit_floor(words_per_check / layout.block_words + 1) - 1};
  for (std::size_t shadow = 1; shadow < plan.sieved; ++shadow) {
    task_.shadows.push_back(make_stencil(plan.shadows[shadow].stencil));
  }
  if (!plan.dense) return;
  // A dense sieve counts words, which cost little unless they are stamped.
  if (task_.shadows.empty()) task_.check_mask = words_per_check - 1;
  for (const Cone& move : plan.block_moves) {
    storage_.push_back(layout.orthant(move.offset, budget));
    task_.offsets.push_back({layout.bit_in_block(move.offset), storage_.back().data()});
  }
}

std::uint64_t BlockSieve::words_needed(const Plan& plan, const Layout& layout) {
  constexpr std::uint64_t blocks_while_building = 3;
  const std::uint64_t masks = plan.dense ? plan.block_moves.size() : 0;
  return plan.sieved * stencil_words(layout) + (blocks_while_building + masks) * layout.block_words;
}

Stencil BlockSieve::make_stencil(const std::vector<Cone>& cones) {
  Word* const copies = storage_.emplace_back(stencil_words(layout_), budget_).data();
  for (const Cone& cone : cones) add_cone(copies, cone);

  // Each copy is an earlier one, moved one step along one axis.
  const std::uint64_t pitch = layout_.block_words + vector_words;
  for (std::size_t axis = layout_.sides.size() - 1; axis > layout_.outer; --axis) {
    State step(layout_.sides.size());
    step[axis] = 1;
    const Words mask = layout_.orthant(step, budget_);
    const auto stride = static_cast<std::uint64_t>(layout_.strides[axis]);
    for (std::uint64_t copy = stride; copy < stride * layout_.sides[axis]; ++copy) {
      kernels_.add_shifted(copies + copy * pitch, copies + (copy - stride) * pitch,
                           layout_.block_words, layout_.block_words, {stride, mask.data()});
    }
  }
  const bool closed = cones.size() == 1 && test_bit(copies, 0);
  return {copies, highest_bit(copies, layout_.block_words), closed};
}

// Adding g, 2g, 4g and so on in turn adds every multiple of g.
void BlockSieve::add_cone(Word* cells, const Cone& cone) {
  if (cone.generators.empty()) return set_bit(cells, layout_.bit_in_block(cone.offset));
  const Words members(layout_.block_words, budget_);
  const Words before(layout_.block_words, budget_);
  set_bit(members.data(), layout_.bit_in_block(cone.offset));
  for (State multiple : cone.generators) {
    while (std::equal(multiple.begin(), multiple.end(), layout_.sides.begin(), std::less<>())) {
      std::copy_n(members.data(), members.size(), before.data());
      add_moved(members.data(), before.data(), multiple);
      for (std::int64_t& entry : multiple) entry *= 2;
    }
  }
  kernels_.unite(cells, cells, members.data(), members.size());
}

void BlockSieve::add_moved(Word* out, const Word* cells, View vector) {
  budget_.step(layout_.block_words / vector_words);
  const Words mask = layout_.orthant(vector, budget_);
  kernels_.add_shifted(out, cells, mask.size(), mask.size(),
                       {layout_.bit_in_block(vector), mask.data()});
}

}  // namespace bouton

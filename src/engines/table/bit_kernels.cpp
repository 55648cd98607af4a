#include "engines/table/bit_kernels.h"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/table/bit_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<Word, vector_words> word_tag;

template <typename... Sources>
HWY_INLINE void unite_these(Word* out, std::size_t words, const Sources*... sources) {
  for (std::size_t i = 0; i < words; i += hn::Lanes(word_tag)) {
    auto all = hn::Zero(word_tag);
    ((all = hn::Or(all, hn::LoadU(word_tag, sources + i))), ...);
    hn::StoreU(all, word_tag, out + i);
    HWY_FENCE;  // or else this becomes a call to memset, which costs more than a short block does
  }
}

void unite(Word* out, const Word* a, const Word* b, std::size_t words) {
  unite_these(out, words, a, b);
}

void unite_all(Word* out, std::span<const Word* const> sources, std::size_t words) {
  static_assert(max_united == 4);
  switch (sources.size()) {
    case 0:
      return unite_these(out, words);
    case 1:
      if (sources[0] != out) unite_these(out, words, sources[0]);
      return;
    case 2:
      return unite_these(out, words, sources[0], sources[1]);
    case 3:
      return unite_these(out, words, sources[0], sources[1], sources[2]);
    default:
      return unite_these(out, words, sources[0], sources[1], sources[2], sources[3]);
  }
}

void subtract(Word* out, const Word* a, const Word* b, std::size_t words) {
  for (std::size_t i = 0; i < words; i += hn::Lanes(word_tag)) {
    hn::StoreU(hn::AndNot(hn::LoadU(word_tag, b + i), hn::LoadU(word_tag, a + i)), word_tag,
               out + i);
  }
}

// The words at `source`, moved up by 0 to 63 bits. The carry takes two shifts, since one of 64
// bits is undefined.
HWY_INLINE auto shifted(const Word* source, int bits) {
  const auto carry =
      hn::ShiftRightSame(hn::ShiftRight<1>(hn::LoadU(word_tag, source - 1)), 63 - bits);
  return hn::Or(hn::ShiftLeftSame(hn::LoadU(word_tag, source), bits), carry);
}

// The start of the vector that holds a bit.
HWY_INLINE std::size_t vector_at(std::uint64_t bit) {
  return static_cast<std::size_t>(bit / word_bits / vector_words * vector_words);
}

void add_shifted(Word* out, const Word* source, std::size_t words, std::size_t block_words,
                 BlockShift shift) {
  const std::size_t whole = shift.bits / word_bits;
  const int bits = static_cast<int>(shift.bits % word_bits);
  for (const Word* end = out + words; out < end; out += block_words, source += block_words) {
    for (std::size_t i = vector_at(shift.bits); i < block_words; i += hn::Lanes(word_tag)) {
      const auto moved =
          hn::And(shifted(source + i - whole, bits), hn::LoadU(word_tag, shift.mask + i));
      hn::StoreU(hn::Or(hn::LoadU(word_tag, out + i), moved), word_tag, out + i);
    }
  }
}

// Adds a stencil to `out` at the cell `bit`, whose copy of the stencil is number `copy`.
HWY_INLINE void stamp(Word* out, const Stencil& stencil, std::uint64_t bit, std::uint32_t copy,
                      std::size_t block_words) {
  const std::size_t whole = (bit - copy) / word_bits;
  const int bits = static_cast<int>((bit - copy) % word_bits);
  const Word* source = stencil.copies + copy * (block_words + vector_words);
  const std::size_t end =
      std::min<std::uint64_t>(block_words, (bit + stencil.reach) / word_bits + 1);
  for (std::size_t i = vector_at(bit); i < end; i += hn::Lanes(word_tag)) {
    hn::StoreU(hn::Or(hn::LoadU(word_tag, out + i), shifted(source + i - whole, bits)), word_tag,
               out + i);
  }
}

// One block, and where its results go.
struct Block {
  const SieveTask& task;
  const Track* sieved;
  std::int64_t at;
  Word* blocked;
  Word* found;
};

// Only short blocks have several copies of a stencil, so the high bits of `bit` do not matter.
HWY_INLINE std::uint32_t copy_at(const SieveTask& task, std::uint64_t bit) {
  return static_cast<std::uint32_t>(bit) % task.copies;
}

HWY_INLINE void cast_shadows(const Block& block, std::uint64_t bit, std::uint32_t copy) {
  const Track* track = block.sieved;
  for (const Stencil& stencil : block.task.shadows) {
    Word* const shadow = (++track)->at(block.at);
    // A closure that already holds a cell holds everything that the cell would add.
    if (stencil.closed && test_bit(shadow, bit)) continue;
    stamp(shadow, stencil, bit, copy, block.task.block_words);
  }
}

// A sieve: the first cell that is not blocked is P, and blocks every cell that can move to it.
HWY_INLINE std::uint64_t solve_block(const Block& block) {
  const SieveTask& task = block.task;
  const std::size_t words = task.block_words;
  Word* const blocked = block.blocked;
  const auto full = hn::Set(word_tag, ~Word{0});
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < words; i += hn::Lanes(word_tag)) {
    for (;;) {
      const auto lane = hn::FindFirstTrue(word_tag, hn::Ne(hn::LoadU(word_tag, blocked + i), full));
      if (lane < 0) break;
      const std::size_t word = i + lane;
      const std::uint64_t bit = std::uint64_t{word} * word_bits + std::countr_one(blocked[word]);
      if (bit >= task.block_bits) return count;
      if ((++count & task.check_mask) == 0) task.budget->check();
      set_bit(block.found, bit);
      const std::uint32_t copy = copy_at(task, bit);
      stamp(blocked, task.moves, bit, copy, words);
      cast_shadows(block, bit, copy);
    }
  }
  return count;
}

// The cells of a word that have a move to one of `cells`, in the same word.
HWY_INLINE Word movers(const SieveTask& task, std::size_t word, Word cells) {
  Word result = 0;
  for (const BlockShift& offset : task.offsets) {
    if (offset.bits < word_bits) result |= cells << offset.bits & offset.mask[word];
  }
  return result;
}

// A word at a time: the open cells that have no move to an open cell are all P at once.
std::uint64_t solve_dense_block(const Block& block) {
  const SieveTask& task = block.task;
  std::uint64_t count = 0;
  for (std::size_t word = 0; std::uint64_t{word} * word_bits < task.block_bits; ++word) {
    if (((word + 1) & task.check_mask) == 0) task.budget->check();
    Word open = ~block.blocked[word];
    const std::uint64_t first = std::uint64_t{word} * word_bits;
    if (task.block_bits - first < word_bits) open &= (Word{1} << (task.block_bits - first)) - 1;
    for (const BlockShift& offset : task.offsets) {
      if (offset.bits >= first + word_bits) continue;
      const Word* source = block.found + word - offset.bits / word_bits;
      const auto bits = static_cast<int>(offset.bits % word_bits);
      open &= ~((source[0] << bits | source[-1] >> 1 >> (63 - bits)) & offset.mask[word]);
    }
    Word found = 0;
    while (open != 0) {
      const Word settled = open & ~movers(task, word, open);
      found |= settled;
      open &= ~(settled | movers(task, word, settled));
    }
    block.found[word] = found;
    count += std::popcount(found);
    for (; found != 0 && !task.shadows.empty(); found &= found - 1) {
      const std::uint64_t bit = first + std::countr_zero(found);
      cast_shadows(block, bit, copy_at(task, bit));
    }
  }
  return count;
}

// Sets a block to the union of its sources and of `so_far`, unless that is null.
HWY_INLINE void gather(const RowUnion& sum, const Word* so_far, std::int64_t at,
                       std::size_t words) {
  Word* const out = sum.out.at(at);
  const auto settle = [&] {
    if (so_far == out) return;
    so_far == nullptr ? unite_these(out, words) : unite_these(out, words, so_far);
    so_far = out;
  };
  for (const RowUnion::Source& source : sum.sources) {
    if (at < source.track.back) continue;
    const Word* const cells = source.track.at(at);
    if (source.shift.bits > 0) {
      settle();
      add_shifted(out, cells, words, words, source.shift);
    } else if (so_far == nullptr) {
      so_far = cells;
    } else {
      unite_these(out, words, so_far, cells);
      so_far = out;
    }
  }
  settle();
}

std::uint64_t solve_row(const SieveTask& sieve, const RowTask& row, std::int64_t first,
                        std::int64_t end) {
  const std::size_t words = sieve.block_words;
  const Word* excluded = row.excluded;
  std::uint64_t count = 0;
  for (std::int64_t at = first; at < end; ++at) {
    const Block block{sieve, row.sieved.data(), at, row.blocked.out.at(at), row.sieved[0].at(at)};
    gather(row.blocked, excluded, at, words);
    if (excluded != nullptr) excluded += words;
    for (const Track& track : row.sieved) unite_these(track.at(at), words);
    count += sieve.dense ? solve_dense_block(block) : solve_block(block);
    for (const RowUnion& update : row.updates) gather(update, nullptr, at, words);
  }
  return count;
}

}  // namespace

BitKernels target_bit_kernels() { return {unite, unite_all, subtract, add_shifted, solve_row}; }

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

HWY_EXPORT(target_bit_kernels);

BitKernels bit_kernels() { return HWY_DYNAMIC_DISPATCH(target_bit_kernels)(); }

}  // namespace bouton
#endif

#include "engines/table/line_kernel.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/table/line_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<Word, vector_words> word_tag;
constexpr std::int64_t band_rows = 16;

// A bit for each lane that is all ones.
HWY_INLINE unsigned full_lanes(hn::Vec<decltype(word_tag)> words) {
  std::uint8_t bits[8];
  hn::StoreMaskBits(word_tag, hn::Eq(words, hn::Set(word_tag, ~Word{0})), bits);
  return bits[0];
}

// The least value in none of the sets, given that there is none before word `start`.
HWY_INLINE std::size_t mex(const Word* const* sets, std::size_t count, std::size_t start) {
  const std::size_t lanes = hn::Lanes(word_tag);
  for (std::size_t word = start / vector_words * vector_words;; word += 4 * lanes) {
    auto a = hn::Zero(word_tag), b = a, c = a, d = a;
    for (std::size_t i = 0; i < count; ++i) {
      const Word* set = sets[i] + word;
      a = hn::Or(a, hn::LoadU(word_tag, set));
      b = hn::Or(b, hn::LoadU(word_tag, set + lanes));
      c = hn::Or(c, hn::LoadU(word_tag, set + 2 * lanes));
      d = hn::Or(d, hn::LoadU(word_tag, set + 3 * lanes));
    }
    if (hn::AllTrue(word_tag,
                    hn::Eq(hn::And(hn::And(a, b), hn::And(c, d)), hn::Set(word_tag, ~Word{0})))) {
      continue;
    }
    word += std::countr_one(full_lanes(a) | full_lanes(b) << lanes | full_lanes(c) << 2 * lanes |
                            full_lanes(d) << 3 * lanes);
    Word seen = 0;
    for (std::size_t i = 0; i < count; ++i) seen |= sets[i][word];
    return word * word_bits + std::countr_one(seen);
  }
}

template <typename Value>
class TileSolver {
 public:
  explicit TileSolver(const Plane& plane)
      : plane_(plane),
        values_(static_cast<Value*>(plane.values)),
        slots_(plane.lines.size()),
        sets_(plane.lines.size()) {
    if (plane.single_moves.empty() && plane.without_pass == nullptr) return;
    loose_.resize(plane.set_words + scan_words);
    sets_.push_back(loose_.data());
  }

  void solve(const Tile& tile) {
    // Short sets all fit the first-level cache anyway.
    const std::int64_t rows =
        plane_.set_words <= line_words ? tile.end_x - tile.first_x : band_rows;
    for (std::int64_t x = tile.first_x; x < tile.end_x; x += rows) {
      solve_band({x, std::min(tile.end_x, x + rows), tile.first_y, tile.end_y}, x == tile.first_x);
    }
  }

 private:
  void solve_band(const Tile& tile, bool first_band) {
    std::vector<std::uint64_t> top;
    for (const PlaneLines& lines : plane_.lines)
      top.push_back(lines.slot_at(tile.first_x, tile.first_y));
    for (std::int64_t y = tile.first_y; y < tile.end_y; ++y) {
      for (std::size_t i = 0; i < top.size(); ++i) {
        slots_[i] = top[i];
        top[i] = add_modulo(top[i], plane_.lines[i].per_column, plane_.lines[i].slots);
      }
      if (first_band) prefetch_lines(top);
      for (std::int64_t x = tile.first_x; x < tile.end_x; ++x) {
        const std::int64_t cell = x * plane_.columns + y;
        values_[cell] = last_ = value_at(x, y, cell, extend_lines(x, y, cell));
      }
    }
  }

  static std::uint64_t add_modulo(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
    return a + b >= modulus ? a + b - modulus : a + b;
  }

  // The next column's sets were last used a tile ago. Its values will be near those of this one.
  HWY_INLINE void prefetch_lines(const std::vector<std::uint64_t>& slots) const {
    const std::size_t end = std::min(plane_.set_words, last_ / word_bits + scan_words);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const Word* set = plane_.lines[i].sets + slots[i] * plane_.set_words;
      for (std::size_t word = start_; word < end; word += line_words) hwy::Prefetch(set + word);
    }
  }

  // Adds to each line through a cell its newest option. Returns how many words some line fills.
  HWY_INLINE std::size_t extend_lines(std::int64_t x, std::int64_t y, std::int64_t cell) {
    std::uint32_t start = 0;
    std::size_t i = 0;
    for (const PlaneLines& lines : plane_.lines) {
      const std::uint64_t slot = slots_[i];
      Word* const set = lines.sets + slot * plane_.set_words;
      std::uint32_t& full = lines.full_words[slot];
      slots_[i] = add_modulo(slot, lines.per_row, lines.slots);
      sets_[i++] = set;
      if (HWY_UNLIKELY(!lines.continued.holds(x, y))) {
        std::fill_n(set, plane_.set_words, 0);
        full = 0;
      }
      if (HWY_LIKELY(lines.offset.from.holds(x, y))) {
        const auto value = static_cast<std::size_t>(values_[cell - lines.offset.distance]);
        if ((set[value / word_bits] |= Word{1} << value % word_bits) == ~Word{0}) {
          while (set[full] == ~Word{0}) ++full;
        }
      }
      start = std::max(start, full);
    }
    return start_ = start;
  }

  HWY_INLINE Value value_at(std::int64_t x, std::int64_t y, std::int64_t cell, std::size_t start) {
    if (loose_.empty()) return static_cast<Value>(mex(sets_.data(), sets_.size(), start));
    for_each_loose(x, y, cell, [&](Value value) { set_bit(loose_.data(), value); });
    const std::size_t least = mex(sets_.data(), sets_.size(), start);
    for_each_loose(x, y, cell, [&](Value value) { loose_[value / word_bits] = 0; });
    return static_cast<Value>(least);
  }

  // The values of the options that lie on no line.
  template <typename Visit>
  HWY_INLINE void for_each_loose(std::int64_t x, std::int64_t y, std::int64_t cell,
                                 Visit visit) const {
    for (const PlaneMove& move : plane_.single_moves) {
      if (move.from.holds(x, y)) visit(values_[cell - move.distance]);
    }
    for (const Quadrant& quadrant : plane_.movable) {
      if (quadrant.holds(x, y)) return visit(static_cast<const Value*>(plane_.without_pass)[cell]);
    }
  }

  const Plane& plane_;
  Value* values_;
  std::vector<std::uint64_t> slots_;
  std::vector<const Word*> sets_;
  std::vector<Word> loose_;
  // The value of the last cell, and the word at which the search for it began.
  Value last_ = 0;
  std::size_t start_ = 0;
};

}  // namespace

void target_solve_tile(const Plane& plane, const Tile& tile) {
  if (plane.width == sizeof(std::int16_t)) {
    TileSolver<std::int16_t>(plane).solve(tile);
  } else {
    TileSolver<std::int32_t>(plane).solve(tile);
  }
}

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

HWY_EXPORT(target_solve_tile);

void solve_tile(const Plane& plane, const Tile& tile) {
  HWY_DYNAMIC_DISPATCH(target_solve_tile)(plane, tile);
}

}  // namespace bouton
#endif

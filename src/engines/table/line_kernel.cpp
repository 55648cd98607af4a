#include "engines/table/line_kernel.h"

#include <algorithm>
#include <array>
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

// Solves a band of rows an antidiagonal at a time. Its cells share no line, so the processor can
// overlap them, and no set is read just after a word of it was written, which would stall.
template <typename Value>
class TileSolver {
 public:
  explicit TileSolver(const Plane& plane)
      : plane_(plane),
        values_(static_cast<Value*>(plane.values)),
        set_count_(plane.lines.size()),
        slots_(plane.lines.size() * band_rows) {
    if (!plane.single_moves.empty() || plane.without_pass != nullptr) {
      loose_.resize(plane.set_words + scan_words);
      ++set_count_;
    }
    sets_.assign(set_count_ * band_rows, loose_.data());
  }

  void solve(const Tile& tile) {
    for (std::int64_t x = tile.first_x; x < tile.end_x; x += band_rows) {
      solve_band({x, std::min(tile.end_x, x + band_rows), tile.first_y, tile.end_y});
    }
  }

 private:
  // Rows `first` to before `end` of a band. Row r has the cell (x + r, y - r).
  struct Antidiagonal {
    std::int64_t x, y, first, end;
  };

  void solve_band(const Tile& band) {
    const std::int64_t rows = band.end_x - band.first_x;
    for (std::size_t i = 0; i < plane_.lines.size(); ++i) {
      const PlaneLines& lines = plane_.lines[i];
      std::uint64_t slot = lines.slot_at(band.first_x, band.first_y);
      for (std::int64_t row = 0; row < rows; ++row) {
        slots_[i * band_rows + row] = slot;
        slot = add_modulo(slot, lines.per_row, lines.slots);
      }
    }
    for (std::int64_t y = band.first_y; y < band.end_y + rows - 1; ++y) {
      const Antidiagonal cells{band.first_x, y, std::max<std::int64_t>(0, y - band.end_y + 1),
                               std::min(rows, y - band.first_y + 1)};
      starts_.fill(0);
      for (std::size_t i = 0; i < plane_.lines.size(); ++i) extend_lines(i, cells);
      for (std::int64_t row = cells.first; row < cells.end; ++row) solve_cell(cells, row);
    }
  }

  static std::uint64_t add_modulo(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
    return a + b >= modulus ? a + b - modulus : a + b;
  }

  // Adds to one cone's line through each cell its newest option.
  HWY_INLINE void extend_lines(std::size_t cone, const Antidiagonal& cells) {
    // Local copies, since a store to a set could otherwise alias any member.
    const PlaneLines lines = plane_.lines[cone];
    const std::size_t set_words = plane_.set_words;
    const std::int64_t columns = plane_.columns;
    std::uint64_t* const slots = &slots_[cone * band_rows];
    for (std::int64_t row = cells.first; row < cells.end; ++row) {
      const std::int64_t x = cells.x + row;
      const std::int64_t y = cells.y - row;
      Word* const set = lines.sets + slots[row] * set_words;
      std::uint32_t& full = lines.full_words[slots[row]];
      slots[row] = add_modulo(slots[row], lines.per_column, lines.slots);
      sets_[row * set_count_ + cone] = set;
      if (HWY_UNLIKELY(!lines.continued.holds(x, y))) {
        std::fill_n(set, set_words, 0);
        full = 0;
      }
      if (HWY_LIKELY(lines.offset.from.holds(x, y))) {
        const auto value =
            static_cast<std::size_t>(values_[x * columns + y - lines.offset.distance]);
        if ((set[value / word_bits] |= Word{1} << value % word_bits) == ~Word{0}) {
          while (set[full] == ~Word{0}) ++full;
        }
      }
      starts_[row] = std::max(starts_[row], full);
    }
  }

  HWY_INLINE void solve_cell(const Antidiagonal& cells, std::int64_t row) {
    const std::int64_t x = cells.x + row;
    const std::int64_t y = cells.y - row;
    const std::int64_t cell = x * plane_.columns + y;
    const bool any_loose = !loose_.empty();
    if (any_loose) for_each_loose(x, y, cell, [&](Value value) { set_bit(loose_.data(), value); });
    values_[cell] =
        static_cast<Value>(mex(sets_.data() + row * set_count_, set_count_, starts_[row]));
    if (any_loose) for_each_loose(x, y, cell, [&](Value value) { loose_[value / word_bits] = 0; });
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
  std::vector<Word> loose_;
  std::size_t set_count_;
  // For each row of the band: each cone's next slot, the sets of its cell, and how many words one
  // of them fills.
  std::vector<std::uint64_t> slots_;
  std::vector<const Word*> sets_;
  std::array<std::uint32_t, band_rows> starts_ = {};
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

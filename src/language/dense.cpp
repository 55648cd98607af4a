#include "language/dense.h"

#include <algorithm>

#include "bouton/error.h"

namespace bouton::language {
namespace {

constexpr std::uint64_t max_cells = 1 << 27;
constexpr std::int64_t small_step = 16;

// Looks for a small step down each heap alone, as a sign that most smaller positions are reached.
class SmallSteps final : public Sink {
 public:
  explicit SmallSteps(View position) : from_(position) {
    for (std::size_t heap = 0; heap < from_.size(); ++heap) {
      if (from_[heap] > small_step) missing_ |= std::uint64_t{1} << heap;
    }
  }
  bool found() const { return missing_ == 0; }

  bool option(std::span<const Piece> pieces, Turn /*turn*/) override {
    for (const Piece& piece : pieces) {
      const auto [to, from] = std::mismatch(piece.state.begin(), piece.state.end(), from_.begin());
      if (to != piece.state.end() && *to < *from && *from - *to <= small_step &&
          std::equal(to + 1, piece.state.end(), from + 1)) {
        missing_ &= ~(std::uint64_t{1} << (to - piece.state.begin()));
      }
    }
    return !found();
  }

 private:
  View from_;
  std::uint64_t missing_ = 0;
};

// Anything beyond max_cells counts as just beyond it.
std::uint64_t cells_of(View sides) {
  std::uint64_t cells = 1;
  for (const std::int64_t side : sides) {
    cells = std::min(cells * std::clamp<std::uint64_t>(side, 1, max_cells + 1), max_cells + 1);
  }
  return cells;
}

std::size_t index_of(View position, View sides) {
  std::int64_t index = 0;
  for (std::size_t heap = 0; heap < sides.size(); ++heap) {
    if (position[heap] >= sides[heap]) return SIZE_MAX;
    index = index * sides[heap] + position[heap];
  }
  return static_cast<std::size_t>(index);
}

// The next position in row-major order with no heap above the corner's; false after the last.
bool next_cell(State& position, View corner) {
  for (std::size_t heap = position.size(); heap-- > 0; position[heap] = 0) {
    if (++position[heap] <= corner[heap]) return true;
  }
  return false;
}

}  // namespace

std::optional<std::uint32_t> DenseTable::value(const Ruleset& rules, State position) {
  sorted_ = rules.traits().interchangeable && position.size() > 1;
  rules.canonicalize(position);
  sides_.resize(position.size());
  if (known(position) == unknown && !failed_ && cells_of(position) <= max_cells) {
    SmallSteps steps(position);
    if (!steps.found()) rules.moves(position, steps);
    if (steps.found() && make_room(position)) fill(rules, position);
  }
  return known(position) == unknown ? std::nullopt : std::optional(known(position));
}

std::optional<Buffer<std::int64_t>> DenseTable::sequence(const Ruleset& rules,
                                                         std::uint64_t count) {
  const State last = {static_cast<std::int64_t>(count) - 1};
  sides_.resize(1);
  if (count == 0 || count > max_cells || !make_room(last)) return std::nullopt;
  if (known(last) == unknown && !failed_) fill(rules, last);
  if (known(last) == unknown) return std::nullopt;
  return Buffer<std::int64_t>(values_.begin(), values_.begin() + last[0] + 1, budget_);
}

std::uint32_t DenseTable::known(View position) const {
  const std::size_t index = index_of(position, sides_);
  return index == SIZE_MAX ? unknown : values_[index];
}

bool DenseTable::make_room(View position) {
  State sides = sides_;
  for (std::size_t heap = 0; heap < sides.size(); ++heap) {
    if (position[heap] >= sides[heap])
      sides[heap] = std::max(position[heap] + 1, sides[heap] * 5 / 4);
  }
  if (sides == sides_) return true;
  const std::uint64_t cells = cells_of(sides);
  if (cells > max_cells || cells * sizeof(std::uint32_t) > budget_.bytes_free() / 2) return false;
  budget_.step(cells / 8);

  Buffer<std::uint32_t> values(static_cast<std::size_t>(cells), unknown, budget_);
  State corner = sides_;
  for (std::int64_t& last : corner) --last;
  State cell(sides.size());
  for (const std::uint32_t value : values_) {
    values[index_of(cell, sides)] = value;
    next_cell(cell, corner);
  }
  values_ = std::move(values);
  sides_ = std::move(sides);
  return true;
}

void DenseTable::fill(const Ruleset& rules, View corner) {
  State cell(corner.size());
  if (cell.size() == 1) cell[0] = first_open_;
  do {
    budget_.step();
    std::uint32_t& value = values_[index_of(cell, sides_)];
    if (value != unknown || (sorted_ && !std::is_sorted(cell.begin(), cell.end()))) continue;
    solve(rules, cell, value);
    if (!failed_) first_open_ = cell[0] + 1;
  } while (!failed_ && next_cell(cell, corner));
}

void DenseTable::solve(const Ruleset& rules, View position, std::uint32_t& value) {
  ++stamp_;
  try {
    rules.moves(position, *this);
  } catch (const InputError&) {
    failed_ = true;  // perhaps where play never goes: search will tell
  }
  if (failed_) return;
  std::uint32_t mex = 0;
  while (mex < seen_at_.size() && seen_at_[mex] == stamp_) ++mex;
  // Its size stays a power of two above every value, and so above their Nim-sums.
  if (mex == seen_at_.size()) seen_at_.resize(2 * seen_at_.size());
  value = mex;
}

bool DenseTable::option(std::span<const Piece> pieces, Turn /*turn*/) {
  std::uint32_t sum = 0;
  for (const Piece& piece : pieces) {
    View position = piece.state;
    if (sorted_) {
      scratch_.assign(position.begin(), position.end());
      std::sort(scratch_.begin(), scratch_.end());
      position = scratch_;
    }
    const std::uint32_t value = known(position);
    if (value == unknown) {
      failed_ = true;
      return false;
    }
    sum ^= value;
  }
  seen_at_[sum] = stamp_;
  return true;
}

}  // namespace bouton::language

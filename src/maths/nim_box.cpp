#include "maths/nim_box.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace bouton {
namespace {

constexpr std::int64_t most_cells = std::int64_t{1} << 27;

// The sets of values seen on the lines through the current cell and through those still to come.
class Lines {
 public:
  Lines(const State& corner, Budget& budget)
      : words_(static_cast<std::size_t>(
            std::accumulate(corner.begin(), corner.end(), std::int64_t{0}) / 64 + 1)),
        axes_(corner.size()),
        sets_(budget) {
    // The lines along an axis are told apart by the later coordinates alone: when an earlier one
    // changes, they have ended and their sets are used again.
    std::size_t lines = 1;
    std::size_t size = 0;
    for (std::size_t axis = corner.size(); axis-- > 0;) {
      axes_[axis] = {size, size, size + lines * words_};
      size = axes_[axis].end;
      lines *= static_cast<std::size_t>(corner[axis]) + 1;
    }
    sets_.resize(size);
  }

  std::size_t words() const { return words_; }
  void start_line(std::size_t axis) {
    std::fill_n(&sets_[axes_[axis].current], words_, 0);
    if (axis + 1 == axes_.size()) full_words_ = 0;
  }

  std::int64_t mex() {
    while (~sets_[full_words_] == 0) ++full_words_;  // the last axis's set comes first
    for (std::size_t word = full_words_;; ++word) {
      std::uint64_t seen = 0;
      for (const Axis& axis : axes_) seen |= sets_[axis.current + word];
      if (~seen != 0) return static_cast<std::int64_t>(word * 64) + std::countr_one(seen);
    }
  }

  // A value too large for the sets exceeds the number of options, so it can affect no mex.
  void record_and_advance(std::int64_t value) {
    const auto word = static_cast<std::uint64_t>(value) / 64;
    for (Axis& axis : axes_) {
      if (word < words_) {
        sets_[axis.current + static_cast<std::size_t>(word)] |= std::uint64_t{1} << (value % 64);
      }
      axis.current += words_;
      if (axis.current == axis.end) axis.current = axis.first;
    }
  }

 private:
  struct Axis {
    std::size_t first;
    std::size_t current;
    std::size_t end;
  };

  std::size_t words_;
  std::vector<Axis> axes_;
  Buffer<std::uint64_t> sets_;
  std::size_t full_words_ = 0;
};

}  // namespace

bool NimBox::fits(View corner) {
  std::int64_t cells = 1;
  std::int64_t options = 0;
  for (const std::int64_t side : corner) {
    if (side >= UINT16_MAX - options || side + 1 > most_cells / cells) return false;
    cells *= side + 1;
    options += side;
  }
  return true;
}

NimBox::NimBox(State corner, const std::function<std::int64_t(View)>& face, Budget& budget)
    : corner_(std::move(corner)), values_(budget) {
  std::size_t cells = 1;
  for (const std::int64_t side : corner_) cells *= static_cast<std::size_t>(side) + 1;
  Lines lines(corner_, budget);
  const std::uint64_t steps = 1 + corner_.size() * lines.words() / 24;
  budget.expect_steps(cells * steps);
  values_.resize(cells);
  State cell(corner_.size());
  for (std::uint16_t& stored : values_) {
    budget.step(steps);
    bool on_face = false;
    for (std::size_t axis = 0; axis < cell.size(); ++axis) {
      if (cell[axis] != 0) continue;
      lines.start_line(axis);
      on_face = true;
    }
    if (on_face) budget.step(10);
    const std::int64_t value = on_face ? face(cell) : lines.mex();
    if (!on_face) stored = static_cast<std::uint16_t>(value);
    lines.record_and_advance(value);
    for (std::size_t axis = cell.size(); axis-- > 0 && ++cell[axis] > corner_[axis];)
      cell[axis] = 0;
  }
}

std::int64_t NimBox::at(View cell) const {
  std::int64_t index = 0;
  for (std::size_t axis = 0; axis < cell.size(); ++axis) {
    index = index * (corner_[axis] + 1) + cell[axis];
  }
  return values_[static_cast<std::size_t>(index)];
}

}  // namespace bouton

#include "rulesets/shared/give_back_table.h"

#include <algorithm>

namespace bouton {
namespace {

std::size_t index(std::int64_t total, std::int64_t smaller) {
  return static_cast<std::size_t>((total + 1) * (total + 1) / 4 + smaller);
}

}  // namespace

GiveBackTable::GiveBackTable(const GiveBackRule& rule, bool misere, Budget& budget)
    : rule_(rule),
      misere_(misere),
      budget_(budget),
      values_(budget),
      settled_(budget),
      highest_(budget),
      seen_(budget) {}

std::uint64_t GiveBackTable::estimated_steps(std::int64_t total) const {
  std::int64_t options = rule_.gives_exactly ? total : 0;
  if (rule_.twist) {
    options +=
        total / 4 *
        (rule_.ratio > 1 ? total / 4 : std::clamp<std::int64_t>(2 * rule_.diff + 1, 0, total));
  }
  return std::uint64_t{index(total, 0)} * static_cast<std::uint64_t>(1 + options / 3);
}

std::int64_t GiveBackTable::value(std::int64_t x, std::int64_t y) {
  if (totals_ <= x + y) budget_.expect_steps(estimated_steps(x + y) - estimated_steps(totals_));
  while (totals_ <= x + y) add_total();
  return values_[index(x + y, x)];
}

bool GiveBackTable::option(std::span<const Piece> pieces, Turn /*turn*/) {
  const View left = pieces[0].state;
  seen_[values_[index(left[0] + left[1], std::min(left[0], left[1]))]] = stamp_;
  ++listed_;
  return true;
}

// A move that lowers the total by d gives at least max(give, take - d), to the smaller heap.
void GiveBackTable::find_highest_givers() {
  const auto note = [&](Buffer<std::int64_t>& highest, std::int64_t drop) {
    const std::int64_t total = totals_ - drop;
    budget_.step(static_cast<std::uint64_t>(totals_ / 8));
    for (std::int64_t smaller = 0; 2 * smaller <= total; ++smaller) {
      std::int64_t& best = highest[values_[index(total, smaller)]];
      best = std::max(best, total - smaller - (rule_.take - drop));
    }
  };
  const std::int64_t stride = rule_.take - rule_.give;
  note(settled_, stride);
  highest_ = settled_;
  for (std::int64_t drop = 1; drop < stride && drop <= totals_; ++drop) note(highest_, drop);
}

void GiveBackTable::add_total() {
  // Every move lowers the total, so no value exceeds it by more than the misère 1.
  const std::size_t bound = static_cast<std::size_t>(totals_) + 3;
  values_.resize(index(totals_ + 1, 0));
  settled_.resize(bound, -1);
  highest_.resize(bound, -1);
  seen_.resize(bound);
  if (!rule_.gives_exactly) find_highest_givers();

  std::size_t unreached = 0;
  for (std::int64_t x = totals_ / 2; x >= 0; --x) {
    const std::int64_t heaps[] = {x, totals_ - x};
    ++stamp_;
    listed_ = 0;
    if (rule_.gives_exactly) rule_.give_moves(heaps, *this);
    rule_.twist_moves(heaps, *this);
    while (highest_[unreached] >= x) ++unreached;
    std::size_t value = unreached;
    while (seen_[value] == stamp_ || highest_[value] >= x) ++value;
    budget_.step(1 + listed_ / 3 + (value - unreached) / 8);
    if (misere_ && listed_ == 0 && heaps[1] < rule_.take) value = 1;
    values_[index(totals_, x)] = static_cast<std::int32_t>(value);
  }
  ++totals_;
}

}  // namespace bouton

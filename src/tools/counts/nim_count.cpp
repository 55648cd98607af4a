// The P-positions of Nim, and the positions of any value, in boxes of any size.
#include <algorithm>

#include "tools/counts/closed_counts.h"
#include "tools/counts/xor_counts.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

// The recursions hold a row of Pascal's triangle.
constexpr std::size_t max_fractal_heaps = 10'000;

bool is_nim(const Family& family) {
  return std::all_of(family.corner.begin(), family.corner.end(), [](const Component& component) {
    return !component.pass && component.terms[0].rules->traits().nim_heaps;
  });
}

// Misère play differs only where no heap exceeds 1: there an odd number of ones loses, not an even
// number. So the count falls by the sum of (-1)^ones over those positions, their *balance*.
int balance(const Range& range) {
  return (range.first == 0 ? 1 : 0) - (range.first <= 1 && range.last >= 1 ? 1 : 0);
}

class NimCounter {
 public:
  NimCounter(const Selection& selection, Budget& budget)
      : misere_(selection.family.misere),
        unordered_(selection.unordered),
        target_(selection.value.value_or(0)),
        budget_(budget) {
    FlatFamily flat(selection.family);
    for (const std::size_t heap : flat.axes)
      ranges_.push_back(std::exchange(flat.ranges[heap], {0, 0}));
    for (const Range& fixed : flat.ranges) {
      target_ ^= fixed.first;
      fixed_balance_ *= balance(fixed);
    }
    const bool cube = std::all_of(ranges_.begin(), ranges_.end(), [&](const Range& range) {
      return range.first == 0 && range.last == ranges_[0].last;
    });
    if (cube && target_.is_zero() && !unordered_ && ranges_.size() <= max_fractal_heaps)
      fractal_.emplace(ranges_.size(), budget);
  }

  // The recursion knows no bound on a heap, but no heap of a P-position exceeds half the total.
  bool counts_totals_to(const BigInt& total) const {
    return fractal_ &&
           (total <= ranges_[0].last || (ranges_[0].last > 0 && total / 2 <= ranges_[0].last));
  }
  bool by_recursion() const { return fractal_.has_value(); }

  BigInt with_total(const BigInt& bound) {
    BigInt count = fractal_->with_total(bound);
    for (std::size_t ones = 0; misere_ && ones <= ranges_.size() && ones <= bound; ++ones) {
      count -= fractal_->choose(ones) * (ones % 2 == 0 ? fixed_balance_ : -fixed_balance_);
    }
    return count;
  }

  BigInt with_max(const std::optional<BigInt>& bound) const {
    std::vector<Range> ranges = ranges_;
    for (Range& range : ranges) {
      if (bound) range.last = std::min(range.last, *bound);
      if (range.last < range.first) return 0;
    }
    return normal_count(ranges) - (misere_ ? fixed_balance_ * balance_of(ranges) : 0);
  }

 private:
  BigInt normal_count(const std::vector<Range>& ranges) const {
    if (fractal_) return fractal_->with_max(ranges[0].last);
    if (!unordered_) return count_in_ranges(ranges, target_, budget_);
    const auto ordered = [&](std::size_t heaps) {
      return count_in_ranges(std::vector(heaps, ranges[0]), target_, budget_);
    };
    return count_unordered(ranges.size(), size_of(ranges[0]), ordered, budget_);
  }

  int balance_of(const std::vector<Range>& ranges) const {
    // Without order there is one position for each number of ones.
    if (unordered_ && ranges[0].first == 0 && ranges[0].last > 0)
      return ranges.size() % 2 == 0 ? 1 : 0;
    int product = 1;
    for (const Range& range : ranges) product *= balance(range);
    return product;
  }

  bool misere_;
  bool unordered_;
  BigInt target_;  // for the Nim-sum of the ranges
  Budget& budget_;
  std::vector<Range> ranges_;
  int fixed_balance_ = 1;
  std::optional<NimFractal> fractal_;
};

}  // namespace

std::optional<ClosedCount> nim_count(const CountQuery& query, Budget& budget) {
  if (!is_nim(query.selection.family)) return std::nullopt;
  const auto counter = std::make_shared<NimCounter>(query.selection, budget);
  const Method method{counter->by_recursion() ? "Khovanova and Xiong (2014)"
                                              : "Bouton (1901), bit by bit"};
  if (!query.by)
    return ClosedCount{[=](const BigInt&) { return counter->with_max(std::nullopt); }, method};
  if (query.by->of == Bounds::Of::max)
    return ClosedCount{[=](const BigInt& bound) { return counter->with_max(bound); }, method};
  if (!counter->counts_totals_to(query.by->at->last)) return std::nullopt;
  return ClosedCount{[=](const BigInt& bound) { return counter->with_total(bound); }, method};
}

}  // namespace bouton

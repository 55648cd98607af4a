// The values of a subtraction game, in either convention, with or without a pass.
//
// A few amounts make a mask of the values seen. Ranges are never expanded: the options through a
// range are a window that slides along the sequence, gaining and losing one heap at each step. An
// infinite set is listed as far as it is needed.
#include <algorithm>
#include <bit>

#include "engines/sequence/multiset.h"
#include "engines/sequence/recurrence.h"
#include "engines/sequence/scattered_amounts.h"
#include "maths/heap_rules.h"

namespace bouton {
namespace {

constexpr std::uint64_t mask_amounts = 62;  // with the pass and the mex, the values fit one word
constexpr std::size_t restored_at_once = 65536;

template <typename Value>
class Subtraction final : public StoredRecurrence<Value> {
  using StoredRecurrence<Value>::values_;

 public:
  Subtraction(const SubtractionSet& set, Play play, Budget& budget)
      : StoredRecurrence<Value>(budget),
        budget_(budget),
        set_(set),
        misere_(play.misere),
        window_(budget),
        scattered_(budget) {
    if (!set.members) amounts_ = amounts_up_to(set, UINT64_MAX);
    if (play.pass) after_pass_ = std::make_unique<Subtraction>(set, Play{play.misere}, budget);
  }

  void reserve(std::size_t count) override {
    values_.reserve(count);
    if (after_pass_) after_pass_->reserve(count);
  }

  void extend(std::size_t count) override {
    if (after_pass_) after_pass_->extend(count);
    if (set_.members && count > listed_) list_amounts(count + count / 4);
    std::size_t first = values_.size();
    values_.resize(count);
    for (; first < count && (amounts_.empty() || first < amounts_[0].first); ++first) {
      values_[first] = misere_ ? 1 : 0;  // play has ended, and so there is no pass either
    }
    if (first == count) return;
    if (fits_mask()) {
      by_mask(first);
    } else if (set_.members && count_members(amounts_) < 4 * amounts_.size()) {
      by_marks(first);
    } else {
      by_windows(first);
    }
  }

  std::uint64_t steps_per_heap(std::uint64_t heap) const override {
    const std::uint64_t games = after_pass_ ? 2 : 1;
    if (!set_.members) return games * (1 + amounts_.size() / (fits_mask() ? 8 : 2));
    // The amounts are taken to go on growing as they did over the last two doublings.
    std::uint64_t amounts = amounts_.size() + 1;
    const auto earlier = static_cast<std::uint64_t>(
        std::lower_bound(amounts_.begin(), amounts_.end(), RangeSet::value_type(listed_ / 4, 0)) -
        amounts_.begin());
    for (std::uint64_t bound = 2 * listed_; bound > 0 && bound < heap; bound *= 4) {
      amounts = std::min(heap, amounts * (amounts_.size() + 1) / (earlier + 1));
    }
    return games * (3 + amounts / (scattered_.uses_bits() ? 256 : 16));
  }

  bool has_period_test() const override {
    return !set_.members && !(set_.complement && after_pass_);
  }

  std::optional<PeriodProof> prove_period(bool /*thorough*/) const override {
    const std::uint64_t largest = set_.ranges.empty() ? 1 : set_.ranges.back().second;
    if (largest >= values_.size()) return std::nullopt;
    const auto repetition = set_.complement ? repeating_rises(static_cast<std::size_t>(largest))
                                            : repeating_window(static_cast<std::size_t>(largest));
    if (!repetition) return std::nullopt;
    return PeriodProof{*repetition, "the window test"};
  }

  // Tells apart infinite sets that share a name.
  std::uint64_t summary() const override {
    std::uint64_t hash = 0;
    if (!set_.members) return hash;
    for (const std::uint64_t amount : set_.members(values_.size())) hash = hash * 1000003 + amount;
    return hash;
  }

  bool restore(std::string_view bytes, std::uint64_t saved_summary) override {
    StoredRecurrence<Value>::restore(bytes, saved_summary);
    // A value is at most the number of moves, the pass included. Tables are sized by the values.
    for (std::size_t heap = 0; heap < values_.size(); ++heap) {
      if (values_[heap] > heap + 1) return false;
    }
    while (after_pass_ && after_pass_->values_.size() < values_.size()) {
      budget_.check();
      after_pass_->extend(std::min(values_.size(), after_pass_->values_.size() + restored_at_once));
    }
    return saved_summary == summary();
  }

 private:
  void list_amounts(std::size_t bound) {
    amounts_ = amounts_up_to(set_, bound);
    listed_ = bound;
  }

  bool fits_mask() const {
    return is_finite(set_) &&
           count_members(amounts_) <= std::min(mask_amounts, std::uint64_t{8} * amounts_.size());
  }

  std::vector<std::size_t> members() const {
    std::vector<std::size_t> members;
    for (const auto& [least, most] : amounts_) {
      for (std::uint64_t amount = least; amount <= most && amount < values_.size(); ++amount) {
        members.push_back(static_cast<std::size_t>(amount));
      }
    }
    return members;
  }

  void by_mask(std::size_t first) {
    const std::vector<std::size_t> amounts = members();
    std::size_t usable = 0;
    for (std::size_t heap = first; heap < values_.size(); ++heap) {
      while (usable < amounts.size() && amounts[usable] <= heap) ++usable;
      std::uint64_t seen = after_pass_ ? std::uint64_t{1} << after_pass_->values_[heap] : 0;
      for (std::size_t i = usable; i-- > 0;) seen |= std::uint64_t{1} << values_[heap - amounts[i]];
      values_[heap] = static_cast<Value>(std::countr_one(seen));
    }
  }

  void by_marks(std::size_t first) {
    // Only an infinite set comes here, and those have wide values.
    if constexpr (std::is_same_v<Value, std::uint32_t>) {
      scattered_.extend(values_, first, members(),
                        after_pass_ ? std::span(after_pass_->values_) : std::span<Value>());
    }
  }

  void by_windows(std::size_t first) {
    for (; windows_at_ < values_.size(); ++windows_at_) {
      const std::size_t heap = windows_at_;
      for (const auto& [least, most] : amounts_) {
        if (least > heap) break;
        window_.add(values_[heap - static_cast<std::size_t>(least)]);
        if (most < heap) window_.remove(values_[heap - static_cast<std::size_t>(most) - 1]);
      }
      if (heap < first) continue;  // catching up with values that came from elsewhere
      if (after_pass_) window_.add(after_pass_->values_[heap]);
      values_[heap] = static_cast<Value>(window_.mex());
      if (after_pass_) window_.remove(after_pass_->values_[heap]);
    }
  }

  // Once every amount can be taken, a value is one fixed function of the `largest` values before
  // it, and under a pass of those without the pass too. So one repeated window repeats for ever.
  std::optional<Repetition> repeating_window(std::size_t largest) const {
    if (!after_pass_) return this->recurring(largest);
    const auto pair = [&](std::size_t heap) {
      return std::uint64_t{values_[heap]} << 32 | after_pass_->values_[heap];
    };
    const auto period = least_recurrence(pair, values_.size(), largest);
    if (!period) return std::nullopt;
    return Repetition{*period, values_.size() - largest - *period};
  }

  // When all amounts but a few are allowed, each value is first held later than the one before,
  // and its holders span at most `largest` heaps. What follows a value's first holder thus depends
  // only on which of the next `largest` heaps hold smaller values, and three such spans of equal
  // rises contain that pattern twice. The first two spans are left out, where misère play swaps
  // the values 0 and 1.
  std::optional<Repetition> repeating_rises(std::size_t largest) const {
    const std::size_t span = largest + 1;
    if (values_.size() / 5 <= span) return std::nullopt;
    const std::size_t rises = values_.size() - 1;
    const auto rise = [&](std::size_t heap) {
      return std::int64_t{values_[heap + 1]} - values_[heap];
    };
    const auto period = least_recurrence(rise, rises, 3 * span, rises - 5 * span);
    if (!period) return std::nullopt;
    const std::size_t start = rises - 3 * span - *period;
    return Repetition{*period, start, std::int64_t{values_[start + *period]} - values_[start]};
  }

  Budget& budget_;
  SubtractionSet set_;
  bool misere_;
  std::unique_ptr<Subtraction> after_pass_;
  RangeSet amounts_;
  std::uint64_t listed_ = 0;  // how far an infinite set has been listed

  MexMultiset window_;  // the options of the heap before windows_at_
  std::size_t windows_at_ = 0;
  ScatteredAmounts scattered_;
};

}  // namespace

std::unique_ptr<Recurrence> subtraction_recurrence(const SubtractionSet& set, Play play,
                                                   Budget& budget) {
  // A value is at most the number of options.
  if (is_finite(set) && count_members(set.ranges) < UINT16_MAX) {
    return std::make_unique<Subtraction<std::uint16_t>>(set, play, budget);
  }
  return std::make_unique<Subtraction<std::uint32_t>>(set, play, budget);
}

}  // namespace bouton

// Counts in a sum of independent games, from how often each of them takes each value.
#include <algorithm>
#include <map>

#include "core/text.h"
#include "planner/sequences.h"
#include "planner/units.h"
#include "tools/counts/closed_counts.h"
#include "tools/counts/xor_counts.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

// A period is looked for once a heap may be larger than this.
constexpr std::int64_t long_range = std::int64_t{1} << 22;

// Thrown for a value that no histogram holds.
struct ValueTooLarge {};

void record(Histogram& histogram, std::int64_t value, const BigInt& times) {
  if (value >= max_histogram_value || value <= first_spelt_cell) throw ValueTooLarge();
  if (value < 0) return;
  if (value >= std::ssize(histogram.counts)) histogram.counts.resize(value + 1);
  histogram.counts[value] += times;
}

// One of the games, as its range grows.
class Factor {
 public:
  Factor(Family family, Planner& planner) : family_(std::move(family)), planner_(planner) {
    const Term* term = only_term(family_);
    if (term == nullptr || term->heaps.size() != 1 || range().last <= long_range) return;
    const Play play = play_of(family_);
    std::optional<Periodicity> period = sequence_period(*term->rules, play, std::nullopt, planner);
    if (!period || period->status != Periodicity::Status::proved || period->saltus != 0) return;
    preperiod_ = period->preperiod;
    const std::uint64_t count = preperiod_ + period->period;
    std::visit([&](auto values) { cycle_.assign(values.begin(), values.begin() + count); },
               *sequence_values(*term->rules, play, count, planner));
    method_ = {fmt::format("period {} from heap {}", period->period, preperiod_),
               MethodKind::period};
  }

  bool periodic() const { return !cycle_.empty(); }
  const Range& range() const { return family_.axes[0].range; }
  const std::optional<Method>& method() const { return method_; }

  // Adds the positions whose first range lies in `part`.
  void record_part(Histogram& histogram, const Range& part) {
    if (part.first > part.last) return;
    if (periodic()) return record_by_period(histogram, part);
    merge_method(method_, visit_cells(with_range(family_, 0, part), Quantity::grundy, planner_,
                                      [&](View /*steps*/, std::span<const std::int64_t> cells) {
                                        for (const std::int64_t cell : cells)
                                          record(histogram, cell, 1);
                                        return true;
                                      }));
  }

  // The values of the heaps in `part`, for a game of one range.
  Cells values(const Range& part) {
    if (!periodic()) {
      Table table = tabulate(with_range(family_, 0, part), Quantity::grundy, planner_);
      merge_method(method_, table.method);
      return std::move(table.cells);
    }
    Cells cells(size_of(part).small(), 1, planner_.budget());
    for (std::uint64_t step = 0; step < cells.size(); ++step) {
      const BigInt heap = part.first + step;
      const BigInt place = heap < preperiod_ ? heap : (heap - preperiod_) % period() + preperiod_;
      cells.set(step, cycle_[place.small()]);
    }
    return cells;
  }

 private:
  std::uint64_t period() const { return cycle_.size() - preperiod_; }

  void record_by_period(Histogram& histogram, const Range& part) const {
    for (std::size_t heap = 0; heap < cycle_.size(); ++heap) {
      planner_.budget().step();
      const auto times_below = [&](const BigInt& end) -> BigInt {
        if (end <= heap) return 0;
        return heap < preperiod_ ? 1 : (end - heap - 1) / period() + 1;
      };
      record(histogram, cycle_[heap], times_below(part.last + 1) - times_below(part.first));
    }
  }

  Family family_;
  Planner& planner_;
  Buffer<std::uint32_t> cycle_{planner_.budget()};  // the values to the end of the first period
  std::uint64_t preperiod_ = 0;
  std::optional<Method> method_;
};

class HistogramCounter {
 public:
  HistogramCounter(const Selection& selection, const std::vector<Family>& factors, Planner& planner)
      : unordered_(selection.unordered), target_(selection.value.value_or(0)), planner_(planner) {
    std::map<std::string, std::size_t> places;
    for (const Family& factor : factors) {
      if (factor.axes.empty()) {
        fixed_position_ = factor.corner;
        continue;
      }
      const auto [place, added] = places.emplace(to_string(factor), factors_.size());
      if (added) {
        factors_.emplace_back(factor, planner);
        histograms_.push_back({Buffer<BigInt>(planner.budget()), 0});
      }
      ++histograms_[place->second].copies;
    }
  }

  // A single game is streamed at least as fast, unless it repeats.
  bool pays() const {
    return factors_.size() > 1 || histograms_[0].copies > 1 || factors_[0].periodic();
  }

  void solve_fixed() {
    if (!fixed_position_.empty())
      fixed_ = measure_of(Quantity::grundy, false, planner_)(fixed_position_);
  }

  void record_all() {
    for (std::size_t i = 0; i < factors_.size(); ++i)
      factors_[i].record_part(histograms_[i], factors_[i].range());
  }

  // Records the heaps below these bounds, and gets ready for those within them.
  void prepare(const Range& bounds) {
    for (std::size_t i = 0; i < factors_.size(); ++i) {
      const Range& range = factors_[i].range();
      const Range within{std::max(range.first, bounds.first), range.last};
      const bool empty = within.first > within.last;
      Cells values = empty ? Cells(0, 1, planner_.budget()) : factors_[i].values(within);
      if (!empty && (values.bounds().first <= first_spelt_cell ||
                     values.bounds().second >= max_histogram_value))
        throw ValueTooLarge();
      largest_ = std::max(largest_, empty ? 0 : values.bounds().second);
      pending_.push_back({within.first, std::move(values)});
      factors_[i].record_part(histograms_[i],
                              {range.first, std::min(range.last, bounds.first - 1)});
    }
    next_bound_ = bounds.first;
  }
  std::int64_t largest_pending() const { return largest_; }

  BigInt count_within(const BigInt& bound) {
    for (; !pending_.empty() && next_bound_ <= bound; ++next_bound_) {
      for (std::size_t i = 0; i < pending_.size(); ++i) {
        const BigInt step = next_bound_ - pending_[i].first;
        if (step >= 0 && step < pending_[i].values.size())
          record(histograms_[i], pending_[i].values[step.small()], 1);
      }
    }
    if (fixed_ && fixed_->value.number < 0) return 0;
    const BigInt target = target_ ^ (fixed_ ? fixed_->value.number : 0);
    Budget& budget = planner_.budget();
    if (!unordered_) return count_in_histograms(histograms_, target, budget);
    BigInt items;
    for (const BigInt& count : histograms_[0].counts) items += count;
    const auto ordered = [&](std::size_t heaps) {
      return count_in_histograms({{histograms_[0].counts, heaps}}, target, budget);
    };
    return count_unordered(histograms_[0].copies, items, ordered, budget);
  }

  Method method() const {
    std::vector<Method> methods;
    for (const Factor& factor : factors_) methods.push_back(method_or_rules(factor.method()));
    if (fixed_) methods.push_back(fixed_->method);
    const Method all = combined(methods);
    return {"histograms of values, from " + all.name, all.kind};
  }

 private:
  struct Pending {
    BigInt first;
    Cells values;
  };

  bool unordered_;
  BigInt target_;
  Planner& planner_;
  Position fixed_position_;  // the games without ranges
  std::optional<Proved<Entry>> fixed_;
  std::vector<Factor> factors_;
  std::vector<Histogram> histograms_;
  std::vector<Pending> pending_;
  std::int64_t largest_ = 0;
  BigInt next_bound_;
};

// Each bound costs a transform. Where values are many, listing the matches is quicker.
bool rows_pay(const Family& family, const Range& bounds, std::int64_t largest_value) {
  constexpr double steps_per_value = 20;
  const auto values = static_cast<double>(largest_value + 1);
  const auto rows = static_cast<double>(size_of(bounds).small());
  return rows * values * steps_per_value < cost_per_cell(family, {0, 1 / values}).steps;
}

}  // namespace

std::optional<ClosedCount> histogram_count(const CountQuery& query, Planner& planner) {
  const Family& family = query.selection.family;
  const std::vector<Family> factors = family.misere ? std::vector{family} : factors_of(family);
  const bool one_range_each = std::all_of(
      factors.begin(), factors.end(), [](const Family& factor) { return factor.axes.size() <= 1; });
  if (!one_range_each && (query.by || query.selection.unordered)) return std::nullopt;
  if (query.by && query.by->of == Bounds::Of::total && family.axes.size() > 1) return std::nullopt;

  const auto counter = std::make_shared<HistogramCounter>(query.selection, factors, planner);
  if (!counter->pays()) return std::nullopt;
  try {
    if (query.by) {
      counter->prepare(*query.by->at);
      if (!rows_pay(family, *query.by->at, counter->largest_pending())) return std::nullopt;
    } else {
      counter->record_all();
    }
  } catch (const ValueTooLarge&) {
    return std::nullopt;
  }
  counter->solve_fixed();
  return ClosedCount{[=](const BigInt& bound) { return counter->count_within(bound); },
                     counter->method()};
}

}  // namespace bouton

#include "tools/count.h"

#include <algorithm>
#include <numeric>

#include "bouton/error.h"
#include "core/checkpoint.h"
#include "core/text.h"
#include "tools/counts/closed_counts.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

// The bounds that the positions of a selection reach.
Range reach_of(const Selection& selection, Bounds::Of of) {
  if (selection.sizes) return *selection.sizes;
  if (selection.family.axes.empty()) throw InputError("--by needs a range, as in `nim 3x0..15`");
  Range reach;
  for (const Axis& axis : selection.family.axes) {
    const Range& range = axis.range;
    reach = of == Bounds::Of::total
                ? Range{reach.first + range.first, reach.last + range.last}
                : Range{std::max(reach.first, range.first), std::max(reach.last, range.last)};
  }
  return reach;
}

// No heap need go beyond the last bound. A range that starts beyond it keeps one value.
void clip(Selection& selection, const BigInt& bound) {
  const auto clip_range = [&](Range& range) {
    range.last = std::max(range.first, std::min(range.last, bound));
  };
  if (selection.sizes) clip_range(*selection.sizes);
  for (Axis& axis : selection.family.axes) clip_range(axis.range);
}

std::string job_of(const CountQuery& query, const Budget& budget) {
  const Selection& selection = query.selection;
  std::string job = "count of " + selection.describe();
  if (query.sum) job += ", summing " + query.sum->text();
  if (query.by) {
    job += fmt::format(", by {} from {}", query.by->of == Bounds::Of::max ? "max" : "total",
                       query.by->at->first);
    if (query.by->at->last < reach_of(selection, query.by->of).last)
      job += " to " + query.by->at->last.str();
  }
  return selection.job(job, budget);
}

// The totals of the positions seen so far: those below the first bound, then those at each bound.
class Tally {
 public:
  explicit Tally(const CountQuery& query)
      : query_(query), totals_(query.by ? size_of(*query.by->at).small() + 1 : 1) {}

  void add_many(std::uint64_t count) { totals_[0].count += count; }

  void add(const Match& match) {
    const BigInt place =
        query_.by ? std::max<BigInt>(0, bound_of(match) - query_.by->at->first + 1) : 0;
    if (place >= totals_.size()) return;
    Total& total = totals_[place.small()];
    ++total.count;
    if (query_.sum) total.sum += match.evaluate(*query_.sum);
  }

  void save(Snapshot& state) const {
    state.add_number(totals_.size());
    std::string text;
    for (const Total& total : totals_) text += fmt::format("{} {} ", total.count, total.sum);
    state.add_text(std::move(text));
  }

  void restore(std::string_view& state) {
    const auto take = [&] {
      const std::string_view digits = state.substr(0, state.find(' '));
      state.remove_prefix(std::min(state.size(), digits.size() + 1));
      return BigInt::parse(digits);
    };
    const std::uint64_t saved = std::min<std::uint64_t>(take_number(state), totals_.size());
    for (std::size_t i = 0; i < saved; ++i) totals_[i] = {take(), take()};
  }

  std::vector<Total> rows() && {
    if (!query_.by) return std::move(totals_);
    for (std::size_t i = 1; !query_.by->exactly && i < totals_.size(); ++i) {
      totals_[i].count += totals_[i - 1].count;
      totals_[i].sum += totals_[i - 1].sum;
    }
    totals_.erase(totals_.begin());
    return std::move(totals_);
  }

 private:
  BigInt bound_of(const Match& match) const {
    const auto bound = [&](const auto& heaps) -> BigInt {
      if (query_.by->of == Bounds::Of::max) return *std::max_element(heaps.begin(), heaps.end());
      return std::accumulate(heaps.begin(), heaps.end(), BigInt());
    };
    return match.is_small() ? bound(match.small()) : bound(match.coordinates());
  }

  const CountQuery& query_;
  std::vector<Total> totals_;
};

Counts count_streamed(const CountQuery& query, Planner& planner) {
  Tally tally(query);
  MatchVisitor extras{.results = {[&](Snapshot& state) { tally.save(state); },
                                  [&](std::string_view& state) { tally.restore(state); }}};
  if (!query.by && !query.sum) extras.many = [&](std::uint64_t count) { tally.add_many(count); };
  const auto add = [&](const Match& match) {
    tally.add(match);
    return true;
  };
  const Method method =
      visit_selected(query.selection, planner, add, job_of(query, planner.budget()), extras);
  return {.rows = std::move(tally).rows(), .method = method};
}

std::optional<ClosedCount> closed_count(const CountQuery& query, Planner& planner) {
  const Selection& selection = query.selection;
  if (query.sum || selection.where || selection.distinct || selection.family.axes.empty())
    return std::nullopt;
  if (std::optional<ClosedCount> nim = nim_count(query, planner.budget())) return nim;
  return histogram_count(query, planner);
}

Counts count_closed(const ClosedCount& closed, const std::optional<Bounds>& by, Budget& budget) {
  Counts counts{.method = closed.method};
  if (!by) {
    counts.rows.push_back({closed.within(0)});
    return counts;
  }
  const Range& at = *by->at;
  counts.rows.reserve(size_of(at).small());
  BigInt before = by->exactly && at.first > 0 ? closed.within(at.first - 1) : 0;
  std::uint64_t bytes = 0;
  for (BigInt bound = at.first; bound <= at.last; ++bound) {
    budget.progress("counting", counts.rows.size(), size_of(at).small());
    const BigInt within = closed.within(bound);
    counts.rows.push_back({by->exactly ? within - before : within});
    before = within;
    bytes += sizeof(Total) + within.bit_length() / 8;
    budget.expect_bytes(bytes, "the counts");
  }
  return counts;
}

}  // namespace

Counts count(CountQuery query, Planner& planner) {
  validate(query.selection);
  if (query.by) {
    const Range reach = reach_of(query.selection, query.by->of);
    const Range at = *(query.by->at = query.by->at.value_or(reach));
    if (size_of(at) > max_count_rows) {
      throw LimitError(fmt::format(
          "that is {} bounds, and at most {} are listed; choose some with --at, as in --at {}..{}",
          brief(size_of(at)), max_count_rows, brief(at.first), brief(at.first + 100)));
    }
    planner.budget().expect_bytes(size_of(at).small() * sizeof(Total), "the counts");
    clip(query.selection, at.last);
  }
  const std::optional<ClosedCount> closed = closed_count(query, planner);
  Counts counts =
      closed ? count_closed(*closed, query.by, planner.budget()) : count_streamed(query, planner);
  if (query.by) counts.first_bound = query.by->at->first;
  return counts;
}

}  // namespace bouton

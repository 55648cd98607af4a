// The cells of a sum of independent games: the Nim-sums of the cells of their tables.
#include <algorithm>
#include <map>
#include <numeric>

#include "planner/units.h"
#include "tools/tables/family.h"
#include "tools/tables/source.h"

namespace bouton {
namespace {

// A Nim-sum, in which either mark swallows any value.
std::int64_t add_values(std::int64_t a, std::int64_t b) {
  return (a | b) >= 0 ? a ^ b : std::min(a, b);
}

class SumSource final : public Source {
 public:
  SumSource(const Family& family, const Demand& demand, std::vector<Family> factors,
            Planner& planner)
      : Source(family, demand, planner), factors_(std::move(factors)) {}

  // Makes the tables of the factors. False if some value is too large for a cell.
  bool prepare() {
    if (factors_.back().axes.empty()) {
      // Beside fixed games, a game of several heaps may keep its box in the checkpoint.
      std::optional<ReservedCheckpoint> reserved;
      if (factors_.size() == 2 && !demand_.job.empty() &&
          FlatFamily(factors_[0]).ranges.size() > 1) {
        job_ = demand_.job;
        reserved.emplace(budget());
      }
      fixed_ = table_of(factors_.back()).cells[0];
      factors_.pop_back();
    }
    if (fixed_ <= first_spelt_cell) return false;
    // Beside fixed games, a game's matches are its own matches for another value.
    if (demand_.form == Demand::Form::matches && factors_.size() == 1 && fixed_ >= 0) {
      Demand shifted = Demand::matching(demand_.match ^ fixed_);
      shifted.job = job_;
      only_factor_ = source_for(factors_[0], shifted, planner_);
      return true;
    }
    for (const Family& factor : factors_) {
      tables_.push_back(&table_of(factor));
      if (!tables_.back()->spelt.empty()) return false;
    }
    return true;
  }

  Method visit_cells(const RunVisitor& visit) override {
    const Table& last = *tables_.back();
    const State strides = row_major_strides(last.box.sides);
    visit_runs(State(box_.sides.size()), 0, visit, [&](View steps, std::span<std::int64_t> run) {
      const std::int64_t others = sum_before_last(steps);
      last.cells.read(dot(steps.last(strides.size()), strides), run);
      for (std::int64_t& cell : run) cell = as_demanded(add_values(cell, others));
    });
    return combined(methods_);
  }

  Method visit_matches(const MatchVisitor& visitor) override {
    if (only_factor_) {
      methods_.push_back(only_factor_->visit_matches(visitor));
    } else if (demand_.match.fits()) {
      look_up_matches(visitor);
    }
    return combined(methods_);
  }

  bool keeps_job() const override { return only_factor_ && only_factor_->keeps_job(); }

 private:
  const Table& table_of(const Family& factor) {
    const std::string name = to_string(factor);
    const Demand values{.job = demand_.form == Demand::Form::table ? job_ : ""};
    if (!made_.contains(name)) made_.emplace(name, source_for(factor, values, planner_)->table());
    methods_.push_back(made_.at(name).method);
    return made_.at(name);
  }

  std::int64_t sum_before_last(View steps) const {
    std::int64_t sum = fixed_;
    auto step = steps.begin();
    for (std::size_t factor = 0; factor + 1 < tables_.size(); ++factor) {
      std::int64_t cell = 0;
      for (const std::int64_t side : tables_[factor]->box.sides) cell = cell * side + *step++;
      sum = add_values(sum, tables_[factor]->cells[cell]);
    }
    return sum;
  }

  // The other factors fix the value that the last must have, so its cells are sorted by value.
  void look_up_matches(const MatchVisitor& visitor) {
    const Table& last = *tables_.back();
    Buffer<std::pair<std::int64_t, std::uint64_t>> by_value(budget());
    by_value.reserve(last.box.cells);
    for (std::uint64_t cell = 0; cell < last.box.cells; ++cell) {
      budget().step();
      by_value.push_back({last.cells[cell], cell});
    }
    std::sort(by_value.begin(), by_value.end(), [&budget = budget()](const auto& a, const auto& b) {
      budget.step();
      return a < b;
    });

    State steps(box_.sides.size());
    const std::size_t leading = steps.size() - last.box.sides.size();
    const State strides = row_major_strides(last.box.sides);
    std::uint64_t done = 0;
    do {
      if (++done % max_run == 0)
        budget().progress("adding values", done, box_.cells / last.box.cells);
      const std::int64_t wanted = add_values(sum_before_last(steps), demand_.match.small());
      if (wanted < 0) continue;
      auto match =
          std::lower_bound(by_value.begin(), by_value.end(), std::pair(wanted, std::uint64_t{0}));
      for (; match != by_value.end() && match->first == wanted; ++match) {
        budget().step();
        for (std::size_t axis = 0; axis < strides.size(); ++axis) {
          steps[leading + axis] =
              static_cast<std::int64_t>(match->second) / strides[axis] % last.box.sides[axis];
        }
        if (!visitor.each(steps)) return;
      }
    } while (next_cell(std::span(steps).first(leading), box_.sides));
  }

  std::vector<Family> factors_;
  std::map<std::string, Table> made_;
  std::vector<const Table*> tables_;
  std::int64_t fixed_ = 0;
  SourcePtr only_factor_;
  std::string job_;
  std::vector<Method> methods_;  // each covers one of the games, so all are named
};

Cost cost_of(const Family& family, Demand::Form form) {
  constexpr double steps_per_cell = 0.2;
  constexpr double steps_per_look_up = 5;
  if (form != Demand::Form::matches) {
    return cost_per_cell(family, {form == Demand::Form::table ? 1.0 : 0.0, steps_per_cell});
  }
  Family leading = family;
  std::vector<Family> factors = factors_of(family);
  if (factors.back().axes.empty()) factors.pop_back();
  leading.axes.resize(family.axes.size() - factors.back().axes.size());
  return cost_per_cell(leading, {0, steps_per_look_up});
}

}  // namespace

SourcePtr sum_source(const Family& family, const Demand& demand, Planner& planner) {
  if (family.misere) return nullptr;
  std::vector<Family> factors = factors_of(family);
  if (factors.size() == 1) return nullptr;
  expect_affordable(family, planner.budget(),
                    [&](const Family& part) { return cost_of(part, demand.form); });
  auto source = std::make_unique<SumSource>(family, demand, std::move(factors), planner);
  if (source->prepare()) return source;
  return cell_source(family, demand, measure_of(demand.quantity, false, planner), planner);
}

}  // namespace bouton

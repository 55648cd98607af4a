#include "tools/tables/source.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"
#include "planner/optional_work.h"
#include "tools/tables/family.h"

namespace bouton {
namespace {

// Asking the planner about a cell that a theorem answers takes about this many steps.
constexpr double steps_per_theorem = 50;
// A cell that takes more than this is not answered by a formula.
constexpr std::uint64_t steps_per_probe = 20'000;
constexpr std::size_t probe_count = 4;
// Where a table of cones is too large, search may still manage this many cells, by symmetry.
constexpr double max_cells_searched = 1e4;
// How many cells are tried before a family is said to hold no position.
constexpr std::uint64_t cells_sampled = 2000;

// The far corner, and then cells spread over the box, the same on every run.
Position sample(const Family& family, std::uint64_t index) {
  Position position = family.corner;
  std::uint64_t scatter = index;
  for (const Axis& axis : family.axes) {
    scatter = scatter * 6364136223846793005U + 1442695040888963407U;
    const BigInt back = index == 0 ? 0 : BigInt(scatter >> 24) % size_of(axis.range);
    heap_at(position, axis) = axis.range.last - back;
  }
  return position;
}

// Up to probe_count positions of the family. Refuses one in which none turns up.
std::vector<Position> probes_of(const Family& family) {
  std::vector<Position> probes;
  for (std::uint64_t index = 0; index < cells_sampled && probes.size() < probe_count; ++index) {
    Position position = sample(family, index);
    if (objection_to(position).empty()) probes.push_back(std::move(position));
  }
  const std::string objection = objection_to(family.corner);
  if (probes.empty() && !objection.empty()) {
    throw InputError(
        fmt::format("found no position in {}: {}", quote(to_string(family)), objection));
  }
  return probes;
}

bool answered_by_formula(const std::vector<Position>& probes, const Measure& measure,
                         Budget& budget) {
  bool quick = false;
  attempt(budget, [&] {
    quick = std::all_of(probes.begin(), probes.end(), [&](const Position& position) {
      const Allowance allowance(budget, steps_per_probe);
      return measure(position).method.kind <= MethodKind::period;
    });
  });
  return quick;
}

}  // namespace

Demand Demand::matching(const std::optional<BigInt>& value) {
  const bool by_value = value && !value->is_zero();
  return {Form::matches, by_value ? Quantity::grundy : Quantity::outcome, value.value_or(0)};
}

bool Source::visit_runs(State steps, std::size_t from, const RunVisitor& visit,
                        const std::function<void(View, std::span<std::int64_t>)>& read) const {
  if (from >= steps.size()) {
    std::int64_t cell = 0;
    read(steps, {&cell, 1});
    return visit(steps, {&cell, 1});
  }
  const std::int64_t side = box_.sides.back();
  std::vector<std::int64_t> cells(std::min(side, max_run));
  do {
    for (steps.back() = 0; steps.back() < side; steps.back() += max_run) {
      const std::span run = std::span(cells).first(std::min(side - steps.back(), max_run));
      budget().step(1 + run.size() / 8);
      read(steps, run);
      if (!visit(steps, run)) return false;
    }
  } while (next_cell(std::span(steps).first(steps.size() - 1), box_.sides, from));
  return true;
}

Method Source::visit_matches(const MatchVisitor& visitor) {
  State steps;
  return visit_cells([&](View first, std::span<const std::int64_t> cells) {
    if (!demand_.match.fits()) return false;
    const std::int64_t match = demand_.match.small();
    if (visitor.many) {
      visitor.many(std::count(cells.begin(), cells.end(), match));
      return true;
    }
    steps.assign(first.begin(), first.end());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i] != match) continue;
      if (i > 0) steps.back() = first.back() + static_cast<std::int64_t>(i);
      if (!visitor.each(steps)) return false;
    }
    return true;
  });
}

Table Source::table() {
  Table table{box_, Cells(box_.cells, 1, budget())};
  table.method = visit_cells(writer(table.cells));
  return table;
}

RunVisitor Source::writer(Cells& cells, std::uint64_t first) {
  return [&cells, filled = first](View /*steps*/, std::span<const std::int64_t> run) mutable {
    cells.write(filled, run);
    filled += run.size();
    return true;
  };
}

Method StoredSource::visit_cells(const RunVisitor& visit) {
  const State strides = row_major_strides(box_.sides);
  visit_runs(State(strides.size()), 0, visit, [&](View steps, std::span<std::int64_t> run) {
    cells_.read(dot(steps, strides), run);
  });
  return method_;
}

SourcePtr source_for(const Family& family, const Demand& demand, Planner& planner) {
  const std::vector<Position> probes = probes_of(family);
  const Measure measure = measure_of(demand.quantity, family.misere, planner);
  if (family.axes.empty()) return cell_source(family, demand, measure, planner);
  if (SourcePtr sum = sum_source(family, demand, planner)) return sum;
  if (SourcePtr sequence = sequence_source(family, demand, planner)) return sequence;

  Budget& budget = planner.budget();
  const auto by_cones = [&](const Family& part) { return *cone_cost(part, demand, budget); };
  const auto by_cell = [&](const Family& part) {
    return cost_per_cell(part, {demand.form == Demand::Form::table ? 1.0 : 0.0, steps_per_theorem});
  };
  const std::optional<Cost> cones = cone_cost(family, demand, budget);
  const bool cones_fit = cones && cones->fits(budget);
  if (cones_fit && cones->steps <= by_cell(family).steps)
    return cone_source(family, demand, planner);

  const bool kept = cones && !demand.job.empty();
  const bool by_formula = [&] {
    std::optional<ReservedCheckpoint> reserved;
    if (kept) reserved.emplace(budget);
    return answered_by_formula(probes, measure, budget);
  }();
  if (cones_fit && !by_formula) return cone_source(family, demand, planner);
  const bool searchable = !by_formula && cost_per_cell(family, {0, 1}).steps <= max_cells_searched;
  if (cones && !searchable && !(by_formula && by_cell(family).fits(budget))) {
    // With a checkpoint, a run that stops at the time limit is not wasted.
    if (kept && cones->fits_memory(budget)) return cone_source(family, demand, planner);
    expect_affordable(family, budget, by_cones);
  }
  expect_affordable(family, budget, by_cell);
  SourcePtr moves = by_formula ? nullptr : moves_source(family, demand, planner);
  return moves ? std::move(moves) : cell_source(family, demand, measure, planner);
}

std::int64_t cell_for(const Entry& entry, std::vector<std::string>& spelt) {
  if (entry.symbol.empty() && entry.number.fits()) return entry.number.small();
  spelt.push_back(entry.symbol.empty() ? entry.number.str() : entry.symbol);
  return first_spelt_cell + 1 - std::ssize(spelt);
}

void merge_method(std::optional<Method>& method, const Method& other) {
  if (!method || other.kind >= method->kind) method = other;
}

}  // namespace bouton

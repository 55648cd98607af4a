// The cells of a family whose moves are cones: a window on a box that the table engine solves from
// the origin. A sum of such games is one too, with each game's cones on its own heaps.
#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "engines/table/values.h"
#include "tools/tables/family.h"
#include "tools/tables/source.h"

namespace bouton {
namespace {

std::optional<std::vector<Cone>> cones_of(const Family& family, std::size_t heaps) {
  if (heaps > max_cone_heaps) return std::nullopt;
  std::vector<Cone> all;
  std::size_t before = 0;
  const auto place = [&](State& vector) {
    vector.insert(vector.begin(), before, 0);
    vector.resize(heaps);
  };
  for (const Component& component : family.corner) {
    if (component.pass && family.corner.size() > 1) return std::nullopt;
    for (const Term& term : component.terms) {
      if (!term.rules->traits().plain_heaps) return std::nullopt;
      std::optional<std::vector<Cone>> cones = term.rules->cones(term.heaps.size());
      if (!cones) return std::nullopt;
      for (Cone& cone : *cones) {
        place(cone.offset);
        std::for_each(cone.generators.begin(), cone.generators.end(), place);
        all.push_back(std::move(cone));
      }
      before += term.heaps.size();
    }
  }
  return all;
}

// The first range, the fixed heaps, the other ranges: slabs then come in the family's order, and
// are as small as that allows.
std::vector<std::size_t> streaming_order(const FlatFamily& flat) {
  std::vector<std::size_t> order = {flat.axes[0]};
  for (std::size_t heap = 0; heap < flat.ranges.size(); ++heap) {
    if (std::count(flat.axes.begin(), flat.axes.end(), heap) == 0) order.push_back(heap);
  }
  order.insert(order.end(), flat.axes.begin() + 1, flat.axes.end());
  return order;
}

// How the engine will be run.
struct Scheme {
  ConeGame game;
  bool whole = false;  // every Grundy value at once, rather than a sweep
  std::int64_t last_value = 0;
  Cost cost;
};

Scheme sweep_scheme(ConeGame game, const Demand& demand) {
  const bool matches = demand.form == Demand::Form::matches;
  const std::int64_t bound = demand.quantity == Quantity::grundy ? game.value_bound() : 0;
  // Nothing matches a value beyond the bound, and the cheapest sweep will find as much.
  const std::int64_t last_value = !matches                ? bound
                                  : demand.match <= bound ? demand.match.small()
                                                          : 0;
  Cost cost = Sweep::cost(game, last_value);
  if (!matches) {
    constexpr double steps_per_cell_read = 0.1;
    cost.bytes += game.cells() / static_cast<double>(game.sides[0]) * Cells::width_for(bound);
    cost.steps += game.cells() * steps_per_cell_read;
  }
  return {std::move(game), false, last_value, cost};
}

Scheme best_scheme(const Family& family, const std::vector<Cone>& cones, const State& extents,
                   const Demand& demand, const Budget& budget) {
  const FlatFamily flat(family);
  std::vector<std::size_t> order = streaming_order(flat);
  std::vector<Scheme> schemes = {sweep_scheme({cones, extents, order, play_of(family)}, demand)};
  const auto add_whole = [&] {
    ConeGame game(cones, extents, order, play_of(family));
    const Cost cost = cost_of_values(game, budget);
    schemes.insert(schemes.end() - 1, {std::move(game), true, 0, cost});
  };
  if (demand.quantity == Quantity::grundy && demand.form != Demand::Form::matches) {
    add_whole();
    // The engine keeps least when the longest side comes first.
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return extents[a] > extents[b]; });
    add_whole();
  }
  for (Scheme& scheme : schemes) {
    if (demand.form != Demand::Form::table) break;
    const bool in_place = scheme.whole && scheme.game.order == flat.axes &&
                          cost_per_cell(family, {1, 0}).bytes == scheme.game.cells();
    const double width =
        demand.quantity == Quantity::grundy ? Cells::width_for(scheme.game.value_bound()) : 1;
    if (!in_place) scheme.cost.bytes += cost_per_cell(family, {width, 0}).bytes;
  }
  return *std::min_element(schemes.begin(), schemes.end(), [&](const Scheme& a, const Scheme& b) {
    if (a.cost.fits_memory(budget) != b.cost.fits_memory(budget)) return a.cost.fits_memory(budget);
    return a.cost.steps < b.cost.steps;
  });
}

class ConeSource final : public Source {
 public:
  ConeSource(const Family& family, const Demand& demand, Scheme scheme, Planner& planner)
      : Source(family, demand, planner), scheme_(std::move(scheme)), game_(scheme_.game) {
    const FlatFamily flat(family);
    State firsts;
    for (const Range& range : flat.ranges) firsts.push_back(range.first.small());
    corner_ = game_.cell_of(firsts);
    for (const std::size_t heap : flat.axes) {
      State step(firsts.size());
      step[heap] = 1;
      axes_.push_back(leading_axis(game_.cell_of(step)));
    }
  }

  Method visit_cells(const RunVisitor& visit) override {
    if (scheme_.whole) {
      visit_window(grundy_values(game_, budget()), 0, State(axes_.size()), 0, visit);
      return cone_method();
    }
    Sweep sweep(game_, scheme_.last_value, budget());
    Cells slab = empty_slab();
    sweep.run(nullptr, {}, [&] { return visit_next_slab(sweep, slab, visit); });
    return cone_method();
  }

  Method visit_matches(const MatchVisitor& visitor) override {
    if (demand_.match != scheme_.last_value) return {"no Grundy value in the box is that large"};
    Sweep sweep(game_, scheme_.last_value, budget());
    sweep.run(keeper().get(), visitor.results, [&] {
      bool wanted = !(visitor.satisfied && visitor.satisfied());
      if (!wanted) return false;
      sweep.advance_some([&](std::int64_t value, const Word* cells, std::uint64_t count) {
        if (value < scheme_.last_value || count == 0 || sweep.slab() < corner_[0]) return;
        wanted = wanted && visit_slab(sweep, cells, count, visitor);
      });
      return wanted;
    });
    return cone_method();
  }

  Table table() override {
    return {box_, scheme_.whole ? cut_cells() : swept_cells(), cone_method()};
  }

  bool keeps_job() const override { return !demand_.job.empty(); }

 private:
  std::unique_ptr<Keeper> keeper() const {
    if (!keeps_job()) return nullptr;
    return std::make_unique<Keeper>(budget(), demand_.job, *cones_of(family_, game_.order.size()),
                                    game_.sides[axes_[0]]);
  }

  // The window, cut from the values of the whole box.
  Cells cut_cells() const {
    Cells all = grundy_values(game_, budget(), keeper().get());
    if (box_.cells == all.size() && std::is_sorted(axes_.begin(), axes_.end())) return all;
    Cells cells(box_.cells, 1, budget());
    visit_window(all, 0, State(axes_.size()), 0, writer(cells));
    return cells;
  }

  // The window, filled a slab at a time.
  Cells swept_cells() const {
    Cells cells(box_.cells, 1, budget());
    Sweep sweep(game_, scheme_.last_value, budget());
    Cells slab = empty_slab();
    const auto filled = [&] {
      const std::uint64_t per_slab = box_.cells / (game_.sides[0] - corner_[0]);
      return per_slab * std::max<std::int64_t>(0, sweep.slab() - corner_[0]);
    };
    Resumable results = first_cells(cells, filled, std::max<std::int64_t>(1, scheme_.last_value));
    results.layout = "window";
    sweep.run(keeper().get(), results,
              [&] { return visit_next_slab(sweep, slab, writer(cells, filled())); });
    return cells;
  }

  Cells empty_slab() const {
    return {static_cast<std::uint64_t>(strides_[0]), Cells::width_for(scheme_.last_value),
            budget()};
  }

  bool visit_next_slab(Sweep& sweep, Cells& slab, const RunVisitor& visit) const {
    const std::int64_t at = sweep.slab();
    if (demand_.quantity == Quantity::outcome) std::memset(slab.data(), 1, slab.size());
    advance_into(sweep, slab, 0);
    State steps(axes_.size());
    steps[0] = at - corner_[0];
    // A game of one heap is all one slab.
    const std::size_t from = axes_[0] == 0 ? 1 : 0;
    return steps[0] < 0 || visit_window(slab, at * strides_[0], steps, from, visit);
  }

  // `values` holds the cells of the game's box from number `first` on.
  bool visit_window(const Cells& values, std::int64_t first, const State& steps, std::size_t from,
                    const RunVisitor& visit) const {
    const std::int64_t start = dot(corner_, strides_) - first;
    const std::int64_t stride = strides_[axes_.back()];
    return visit_runs(steps, from, visit, [&](View at, std::span<std::int64_t> run) {
      std::int64_t index = start;
      for (std::size_t axis = 0; axis < at.size(); ++axis)
        index += at[axis] * strides_[axes_[axis]];
      if (stride == 1) return values.read(index, run);
      for (std::int64_t& cell : run) cell = values[std::exchange(index, index + stride)];
    });
  }

  bool visit_slab(const Sweep& sweep, const Word* cells, std::uint64_t count,
                  const MatchVisitor& visitor) const {
    const bool whole_slab = leading_axis(View(corner_).subspan(1)) + 1 == corner_.size();
    if (visitor.many && whole_slab) {
      visitor.many(count);
      return true;
    }
    State cell(corner_.size(), sweep.slab());
    State steps(axes_.size());
    return sweep.layout().for_each_cell(cells, cell, [&] {
      budget().step();
      if (!whole_slab &&
          !std::equal(cell.begin(), cell.end(), corner_.begin(), std::greater_equal<>()))
        return true;
      for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = cell[axes_[i]] - corner_[axes_[i]];
      return visitor.each(steps);
    });
  }

  Scheme scheme_;
  const ConeGame& game_;
  State strides_ = row_major_strides(game_.sides);
  State corner_;                   // of the window, as a cell of the game
  std::vector<std::size_t> axes_;  // the game's axis for each of the family's
};

}  // namespace

std::optional<Cost> cone_cost(const Family& family, const Demand& demand, const Budget& budget) {
  const FlatFamily flat(family);
  const std::optional<std::vector<Cone>> cones = cones_of(family, flat.ranges.size());
  if (!cones) return std::nullopt;
  const std::optional<State> extents = flat.extents();
  if (!extents || volume(*extents) > max_cone_cells) return beyond_reach;
  return best_scheme(family, *cones, *extents, demand, budget).cost;
}

SourcePtr cone_source(const Family& family, const Demand& demand, Planner& planner) {
  const FlatFamily flat(family);
  Scheme scheme = best_scheme(family, *cones_of(family, flat.ranges.size()), *flat.extents(),
                              demand, planner.budget());
  return std::make_unique<ConeSource>(family, demand, std::move(scheme), planner);
}

}  // namespace bouton

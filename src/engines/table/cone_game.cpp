#include "engines/table/cone_game.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace bouton {
namespace {

// Looking for cones inside others is quadratic, and only saves time.
constexpr std::size_t max_cones_compared = 1500;

bool fits(View vector, View sides) {
  return std::equal(vector.begin(), vector.end(), sides.begin(), std::less<>());
}

void add(State& vector, View other, std::int64_t times) {
  for (std::size_t axis = 0; axis < vector.size(); ++axis) vector[axis] += times * other[axis];
}

bool is_unit(View vector) {
  return std::accumulate(vector.begin(), vector.end(), std::int64_t{0}) == 1;
}

// A quick test that implies, but is not implied by, `inner` being a subset of `outer`.
bool plainly_inside(const Cone& inner, const Cone& outer) {
  const std::vector<State>& generators = outer.generators;
  if (generators.empty() || !std::includes(generators.begin(), generators.end(),
                                           inner.generators.begin(), inner.generators.end())) {
    return false;
  }
  State gap = inner.offset;
  add(gap, outer.offset, -1);
  if (std::binary_search(generators.begin(), generators.end(), gap)) return true;
  for (const State& generator : generators) {
    if (!is_unit(generator)) continue;
    std::int64_t& entry = gap[leading_axis(generator)];
    entry = std::min<std::int64_t>(entry, 0);
  }
  return leading_axis(gap) == gap.size();
}

void drop_redundant(std::vector<Cone>& cones) {
  if (cones.size() > max_cones_compared) return;
  for (std::size_t i = cones.size(); i-- > 0;) {
    const auto covers = [&](const Cone& other) {
      return &other != &cones[i] && plainly_inside(cones[i], other);
    };
    if (std::any_of(cones.begin(), cones.end(), covers)) cones.erase(cones.begin() + i);
  }
}

// Splits by cone(o; ..., g) = cone(o; ...) + cone(o + g; ..., g) until each offset leads.
std::vector<Cone> simplified(std::vector<Cone> cones, View sides) {
  std::set<std::pair<State, std::vector<State>>> pieces;
  for (Cone& cone : cones) {
    if (!fits(cone.offset, sides)) continue;
    std::vector<State>& generators = cone.generators;
    std::erase_if(generators, [&](const State& generator) { return !fits(generator, sides); });
    std::sort(generators.begin(), generators.end());
    generators.erase(std::unique(generators.begin(), generators.end()), generators.end());
    while (!generators.empty() && leading_axis(generators.back()) < leading_axis(cone.offset)) {
      State further = cone.offset;
      add(further, generators.back(), 1);
      if (fits(further, sides)) pieces.emplace(further, generators);
      generators.pop_back();
    }
    pieces.emplace(cone.offset, generators);
  }
  cones.clear();
  for (const auto& [offset, generators] : pieces) cones.push_back({offset, generators});
  drop_redundant(cones);
  return cones;
}

// How many times `vector` can be taken from `cell`.
std::int64_t times_within(View vector, View cell) {
  std::int64_t times = INT64_MAX;
  for (std::size_t axis = 0; axis < cell.size(); ++axis) {
    if (vector[axis] > 0) times = std::min(times, cell[axis] / vector[axis]);
  }
  return times;
}

// Subtracts multiples of the generators from `cell`, the last and outermost first.
void descend(std::span<const State> generators, State& cell, std::int64_t slab, Budget& budget,
             const std::function<void(View)>& visit) {
  budget.step();
  if (generators.empty() || generators.back()[0] == 0) {
    if (cell[0] != slab) return;
    if (generators.empty()) return visit(cell);
  }
  const State& generator = generators.back();
  const std::span<const State> rest = generators.first(generators.size() - 1);
  std::int64_t least = 0;
  std::int64_t most = times_within(generator, cell);
  if (generator[0] > 0) {
    const std::int64_t to_slab = (cell[0] - slab) / generator[0];
    most = std::min(most, to_slab);
    if (rest.empty() || rest.back()[0] == 0) least = to_slab;
  }
  for (std::int64_t times = least; times <= most; ++times) {
    add(cell, generator, -times);
    descend(rest, cell, slab, budget, visit);
    add(cell, generator, times);
  }
}

}  // namespace

std::size_t leading_axis(View vector) {
  std::size_t axis = 0;
  while (axis < vector.size() && vector[axis] == 0) ++axis;
  return axis;
}

bool next_cell(std::span<std::int64_t> cell, View sides, std::size_t from) {
  for (std::size_t axis = cell.size(); axis-- > from;) {
    if (++cell[axis] < sides[axis]) return true;
    cell[axis] = 0;
  }
  return false;
}

State row_major_strides(View sides) {
  State strides(sides.size(), 1);
  for (std::size_t axis = sides.size(); axis-- > 1;)
    strides[axis - 1] = strides[axis] * sides[axis];
  return strides;
}

double volume(View sides) {
  return std::accumulate(sides.begin(), sides.end(), 1.0, std::multiplies<double>());
}

ConeGame::ConeGame(const std::vector<Cone>& moves, View extents, std::vector<std::size_t> heaps,
                   Play play)
    : order(std::move(heaps)), sides(cell_of(extents)), cones(moves), play(play) {
  if (order.size() == 1) sides[0] = 1;
  for (Cone& cone : cones) {
    cone.offset = cell_of(cone.offset);
    for (State& generator : cone.generators) generator = cell_of(generator);
  }
  cones = simplified(std::move(cones), sides);
}

State ConeGame::cell_of(View heaps) const {
  State cell(order.size() == 1 ? 1 : 0);
  for (const std::size_t heap : order) cell.push_back(heaps[heap]);
  return cell;
}

State ConeGame::heaps_of(View cell) const {
  State heaps(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) heaps[order[i]] = cell.last(order.size())[i];
  return heaps;
}

// A value exceeds neither the length of the longest game nor the number of options.
std::int64_t ConeGame::value_bound() const {
  std::int64_t total = 0;
  for (const std::int64_t side : sides) total += side - 1;
  std::int64_t longest = 0;
  for (const Cone& cone : cones) {
    const std::int64_t least =
        std::accumulate(cone.offset.begin(), cone.offset.end(), std::int64_t{0});
    longest = std::max(longest, total / least);
  }
  const bool finite = std::all_of(cones.begin(), cones.end(),
                                  [](const Cone& cone) { return cone.generators.empty(); });
  if (finite) longest = std::min(longest, static_cast<std::int64_t>(cones.size()));
  return longest + (play.pass ? 1 : 0);
}

void ConeGame::for_each_option(View cell, std::int64_t slab, Budget& budget,
                               const std::function<void(View)>& visit) const {
  State option;
  for (const Cone& cone : cones) {
    if (times_within(cone.offset, cell) == 0 || cell[0] - cone.offset[0] < slab) continue;
    option.assign(cell.begin(), cell.end());
    add(option, cone.offset, -1);
    descend(cone.generators, option, slab, budget, visit);
  }
}

}  // namespace bouton

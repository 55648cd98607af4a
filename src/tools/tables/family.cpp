#include "tools/tables/family.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

// The axes of one component, as they are once it stands alone.
std::vector<Axis> axes_of(const Family& family, std::size_t component) {
  std::vector<Axis> axes = family.axes;
  std::erase_if(axes, [&](const Axis& axis) { return axis.component != component; });
  for (Axis& axis : axes) axis.component = 0;
  return axes;
}

// Each range cut to at most `side` values.
Family trimmed(Family family, std::int64_t side) {
  for (Axis& axis : family.axes) {
    axis.range.last = std::min(axis.range.last, axis.range.first + (side - 1));
  }
  return family;
}

}  // namespace

BigInt size_of(const Range& range) { return range.last - range.first + 1; }

BigInt& heap_at(Position& position, const Axis& axis) {
  return position[axis.component].terms[axis.term].heaps[axis.heap];
}

std::string objection_to(const Position& position) {
  for (const Component& component : position) {
    for (const Term& term : component.terms) {
      std::string objection = term.rules->objection(term.heaps);
      if (!objection.empty()) return objection;
    }
  }
  return {};
}

const Term* only_term(const Family& family) {
  const bool single = family.corner.size() == 1 && family.corner[0].terms.size() == 1;
  return single ? family.corner[0].terms.data() : nullptr;
}

Play play_of(const Family& family) { return {family.misere, family.corner[0].pass}; }

FlatFamily::FlatFamily(const Family& family) {
  std::vector<std::vector<std::size_t>> starts;
  for (const Component& component : family.corner) {
    starts.emplace_back();
    for (const Term& term : component.terms) {
      starts.back().push_back(ranges.size());
      for (const BigInt& heap : term.heaps) ranges.push_back({heap, heap});
    }
  }
  for (const Axis& axis : family.axes) {
    axes.push_back(starts[axis.component][axis.term] + axis.heap);
    ranges[axes.back()] = axis.range;
  }
}

std::optional<State> FlatFamily::extents() const {
  Heaps ends;
  for (const Range& range : ranges) ends.push_back(range.last + 1);
  return to_state(ends);
}

std::vector<Family> factors_of(const Family& family) {
  std::vector<Family> factors;
  Family fixed;
  const auto add = [&](Component part, std::vector<Axis> axes) {
    if (axes.empty()) return fixed.corner.push_back(std::move(part));
    factors.push_back({{std::move(part)}, std::move(axes)});
  };
  for (std::size_t index = 0; index < family.corner.size(); ++index) {
    const Component& component = family.corner[index];
    const Term& term = component.terms[0];
    std::vector<Axis> axes = axes_of(family, index);
    if (axes.empty() || component.pass || !term.rules->traits().additive) {
      add(component, std::move(axes));
      continue;
    }
    auto axis = axes.begin();
    for (std::size_t heap = 0; heap < term.heaps.size(); ++heap) {
      std::vector<Axis> own;
      if (axis != axes.end() && axis->heap == heap) own.push_back({(axis++)->range});
      add({{term.rules->term({term.heaps[heap]})}}, std::move(own));
    }
  }
  if (!fixed.corner.empty()) factors.push_back(std::move(fixed));
  return factors;
}

Family with_range(Family family, std::size_t axis, const Range& range) {
  family.axes[axis].range = range;
  heap_at(family.corner, family.axes[axis]) = range.first;
  return family;
}

void expect_affordable(const Family& family, const Budget& budget,
                       const std::function<Cost(const Family&)>& cost_of) {
  const Cost cost = cost_of(family);
  if (cost.fits(budget)) return;
  std::int64_t side = 0;
  for (std::int64_t bit = std::int64_t{1} << 61; bit > 0; bit /= 2) {
    budget.check();
    Cost part = cost_of(trimmed(family, side + bit));
    part.steps *= Cost::leeway;
    if (part.fits(budget)) side += bit;
  }
  const Limits& limits = budget.limits();
  const std::string reason =
      cost.fits_memory(budget)
          ? fmt::format(
                "would take far longer than the time limit of {} s; raise it with --time-limit",
                limits.seconds)
          : fmt::format("would not fit the memory limit of {}; raise it with --memory-limit",
                        bytes_in_words(limits.bytes));
  const std::string largest =
      side == 0 ? "" : ". The largest that may fit is " + to_string(trimmed(family, side));
  throw LimitError(fmt::format("{} {}{}", quote(to_string(family)), reason, largest));
}

Cost cost_per_cell(const Family& family, Cost each) {
  constexpr double countless = 1e30;
  double cells = 1;
  for (const Axis& axis : family.axes) {
    const BigInt side = size_of(axis.range);
    cells =
        std::min(countless, cells * (side.fits() ? static_cast<double>(side.small()) : countless));
  }
  return {cells * each.bytes, cells * each.steps};
}

}  // namespace bouton

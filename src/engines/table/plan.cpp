#include "engines/table/plan.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace bouton {
namespace {

constexpr std::size_t max_dense_offsets = 24;

// The generators that stay within a block. They are sorted, so these come first.
std::vector<State> block_span(const Cone& cone, const Layout& layout) {
  std::vector<State> span = cone.generators;
  std::erase_if(span, [&](const State& vector) { return leading_axis(vector) < layout.outer; });
  return span;
}

class Builder {
 public:
  Builder(Plan& plan, const Layout& layout) : plan_(plan), layout_(layout) {}

  std::size_t sieved_shadow(const std::vector<State>& span) {
    const auto [place, added] = sieved_.emplace(span, plan_.shadows.size());
    const Cone closure{State(layout_.sides.size()), span};
    if (added) plan_.shadows.push_back({.axis = layout_.outer - 1, .stencil = {closure}});
    return place->second;
  }

  void add(const Cone& cone) {
    const std::size_t axis = leading_axis(cone.offset);
    const std::vector<State> span = block_span(cone, layout_);
    std::size_t shadow = sieved_shadow(span);
    const State* last = nullptr;
    for (std::size_t i = span.size(); i < cone.generators.size(); ++i) {
      const State& generator = cone.generators[i];
      if (last == nullptr && leading_axis(generator) == axis) {
        last = &generator;
      } else {
        shadow = extended(shadow, generator);
      }
    }
    if (last == nullptr) {
      plan_.blockers[level(axis)].push_back({shadow, cone.offset});
      return;
    }
    // All of the offset but one step goes in before the last generator, so that cones can share it.
    State early = cone.offset;
    --early[axis];
    endings_[*last].push_back({shadow, early});
  }

  void finish() {
    for (const auto& [generator, feeds] : endings_) {
      const std::size_t axis = leading_axis(generator);
      State step(generator.size());
      step[axis] = 1;
      plan_.blockers[level(axis)].push_back({cast(feeds, generator), step});
    }
  }

 private:
  std::size_t level(std::size_t axis) const { return std::max(axis, layout_.cut - 1); }

  // A new shadow: that of the union of `feeds` along `generator`.
  std::size_t cast(std::vector<Feed> feeds, const State& generator) {
    const std::size_t shadow = plan_.shadows.size();
    feeds.insert(feeds.begin(), {shadow, generator});
    plan_.shadows.push_back({.axis = level(leading_axis(generator)), .feeds = std::move(feeds)});
    return shadow;
  }

  std::size_t extended(std::size_t source, const State& generator) {
    const auto [place, added] = extended_.emplace(std::pair(source, generator), 0);
    if (added) place->second = cast({{source, State(generator.size())}}, generator);
    return place->second;
  }

  Plan& plan_;
  const Layout& layout_;
  std::map<std::vector<State>, std::size_t> sieved_;
  std::map<std::pair<std::size_t, State>, std::size_t> extended_;
  std::map<State, std::vector<Feed>> endings_;
};

template <typename Visit>
void for_each_union(Plan& plan, Visit visit) {
  for (Shadow& shadow : plan.shadows) visit(shadow.feeds);
  for (std::vector<Feed>& feeds : plan.blockers) visit(feeds);
}

// Sieved shadows, each with the vector that moves it within a block.
using Blend = std::vector<std::pair<std::size_t, State>>;

// Takes the feeds that stencils make out of a union, and groups them by their outer vectors.
std::map<State, Blend> take_blends(std::vector<Feed>& feeds, const Plan& plan,
                                   const Layout& layout) {
  std::map<State, Blend> blends;
  for (Feed& feed : std::exchange(feeds, {})) {
    if (feed.shadow == 0 || feed.shadow >= plan.sieved) {
      feeds.push_back(std::move(feed));
      continue;
    }
    State inner = feed.vector;
    std::fill_n(inner.begin(), layout.outer, 0);
    std::fill(feed.vector.begin() + layout.outer, feed.vector.end(), 0);
    Blend& blend = blends[feed.vector];
    blend.emplace_back(feed.shadow, inner);
    std::sort(blend.begin(), blend.end());
  }
  return blends;
}

// The union of several moved stencils is one stencil. If that leaves fewer to stamp, as it does
// when they always occur together, it saves their shifts as well.
void blend_stencils(Plan& plan, const Layout& layout) {
  Plan blended = plan;
  std::map<Blend, std::size_t> numbers;
  for_each_union(blended, [&](std::vector<Feed>& feeds) {
    for (const auto& [vector, blend] : take_blends(feeds, plan, layout)) {
      feeds.push_back({numbers.emplace(blend, numbers.size() + 1).first->second, vector});
    }
  });
  blended.sieved = numbers.size() + 1;
  if (blended.sieved >= plan.sieved) return;

  for (const auto& [blend, number] : numbers) {
    blended.shadows[number].stencil.clear();
    for (const auto& [shadow, offset] : blend) {
      blended.shadows[number].stencil.push_back(
          {offset, plan.shadows[shadow].stencil[0].generators});
    }
  }
  blended.shadows.erase(blended.shadows.begin() + blended.sieved,
                        blended.shadows.begin() + plan.sieved);
  for_each_union(blended, [&](std::vector<Feed>& feeds) {
    for (Feed& feed : feeds) {
      if (feed.shadow >= plan.sieved) feed.shadow -= plan.sieved - blended.sieved;
    }
  });
  plan = std::move(blended);
}

// Whether a vector is 0 from just after its leading axis up to, but not including, axis `end`.
bool straight_until(View vector, std::size_t end) {
  for (std::size_t axis = leading_axis(vector) + 1; axis < end; ++axis) {
    if (vector[axis] != 0) return false;
  }
  return true;
}

// Calls read(feed, axis, overwrites) for every feed, with the outermost axis on which it looks
// back or is read. `overwrites` says that the cells are read before their places are next written,
// or in place, so that the two may share storage.
template <typename Read>
void for_each_read(const Plan& plan, const Layout& layout, Read read) {
  for (std::size_t index = 0; index < plan.shadows.size(); ++index) {
    for (const Feed& feed : plan.shadows[index].feeds) {
      read(feed, std::min(plan.shadows[index].axis, leading_axis(feed.vector)),
           feed.shadow == index && straight_until(feed.vector, feed.vector.size()));
    }
  }
  for (const std::vector<Feed>& feeds : plan.blockers) {
    for (const Feed& feed : feeds) {
      read(feed, leading_axis(feed.vector),
           straight_until(feed.vector, std::min(layout.cut + 1, layout.outer)));
    }
  }
}

void size_shadows(Plan& plan, const Layout& layout) {
  for (Shadow& shadow : plan.shadows) shadow.kept = shadow.axis;
  plan.shadows[0].kept = 0;
  for_each_read(plan, layout, [&](const Feed& feed, std::size_t axis, bool /*overwrites*/) {
    plan.shadows[feed.shadow].kept = std::min(plan.shadows[feed.shadow].kept, axis);
  });
  for_each_read(plan, layout, [&](const Feed& feed, std::size_t axis, bool overwrites) {
    Shadow& shadow = plan.shadows[feed.shadow];
    // One more, because a shift reads a little before its block.
    if (shadow.kept == 0) plan.trail = std::max(plan.trail, feed.vector[1] + 1);
    const auto back = static_cast<std::uint64_t>(feed.vector[axis]);
    if (axis != shadow.kept || back == 0) return;
    shadow.ring = std::max(shadow.ring, std::bit_ceil(overwrites ? back : back + 1));
    shadow.lasting = axis == 0;
  });
}

}  // namespace

Plan::Plan(const std::vector<Cone>& cones, const Layout& layout) : blockers(layout.outer) {
  Builder builder(*this, layout);
  builder.sieved_shadow({});
  std::vector<const Cone*> outer_cones;
  for (const Cone& cone : cones) {
    if (leading_axis(cone.offset) >= layout.outer) {
      block_moves.push_back(cone);
    } else {
      outer_cones.push_back(&cone);
      builder.sieved_shadow(block_span(cone, layout));
    }
  }
  sieved = shadows.size();
  for (const Cone* cone : outer_cones) builder.add(*cone);
  builder.finish();

  dense = block_moves.size() <= max_dense_offsets &&
          std::all_of(block_moves.begin(), block_moves.end(),
                      [](const Cone& cone) { return cone.generators.empty(); });
  if (!dense && sieved > 2) blend_stencils(*this, layout);
  size_shadows(*this, layout);

  // In a wavefront the next slab overwrites a lasting shadow before this one has been visited.
  if (shadows[0].lasting && layout.outer > 1) {
    result = shadows.size();
    shadows.push_back({.axis = layout.cut - 1, .feeds = {{0, State(layout.sides.size())}}});
  }
}

}  // namespace bouton

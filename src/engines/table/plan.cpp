#include "engines/table/plan.h"

#include <algorithm>
#include <bit>
#include <map>

namespace bouton {
namespace {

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
    if (added) plan_.shadows.push_back({.axis = layout_.outer - 1, .span = span});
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
      plan_.blockers[axis].push_back({shadow, cone.offset});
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
      plan_.blockers[axis].push_back({cast(feeds, generator), step});
    }
  }

 private:
  // A new shadow: that of the union of `feeds` along `generator`.
  std::size_t cast(std::vector<Feed> feeds, const State& generator) {
    const std::size_t shadow = plan_.shadows.size();
    feeds.insert(feeds.begin(), {shadow, generator});
    plan_.shadows.push_back({.axis = leading_axis(generator), .feeds = std::move(feeds)});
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

bool along_one_axis(View vector) {
  return std::count(vector.begin(), vector.end(), 0) + 1 == std::ssize(vector);
}

// Calls read(feed, axis, overwrites) for every feed; `overwrites` says that the feed is read
// before its shadow is next written, or in place, so that the two may share storage.
template <typename Read>
void for_each_read(const Plan& plan, Read read) {
  for (std::size_t index = 0; index < plan.shadows.size(); ++index) {
    for (const Feed& feed : plan.shadows[index].feeds) {
      read(feed, plan.shadows[index].axis, feed.shadow == index && along_one_axis(feed.vector));
    }
  }
  for (std::size_t axis = 0; axis < plan.blockers.size(); ++axis) {
    for (const Feed& feed : plan.blockers[axis]) read(feed, axis, true);
  }
}

void size_shadows(Plan& plan) {
  for (Shadow& shadow : plan.shadows) shadow.kept = shadow.axis;
  plan.shadows[0].kept = 0;
  for_each_read(plan, [&](const Feed& feed, std::size_t axis, bool /*overwrites*/) {
    plan.shadows[feed.shadow].kept = std::min(plan.shadows[feed.shadow].kept, axis);
  });
  for_each_read(plan, [&](const Feed& feed, std::size_t axis, bool overwrites) {
    Shadow& shadow = plan.shadows[feed.shadow];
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
  size_shadows(*this);
}

}  // namespace bouton

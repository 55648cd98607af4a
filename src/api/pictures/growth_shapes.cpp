#include <cmath>

#include "api/pictures/growth.h"
#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

using namespace growth;

constexpr std::int64_t max_shape_stage = 256;
constexpr std::int64_t max_shape_side = 128;  // every smaller bar is listed too

void push_point(const Pattern& pattern, Site site, Json& numbers) {
  for (const double coordinate : pattern.in_plane(site)) {
    numbers.push(pattern.triangular ? Json(std::round(coordinate * 1000) / 1000)
                                    : Json(std::lround(coordinate)));
  }
}

Json shapes_of(const Pattern& pattern, std::span<const Placed> pieces) {
  Json numbers = Json::array();
  for (const Placed& piece : pieces) {
    if (pattern.shape != Shape::segment) {
      push_point(pattern, piece.at, numbers);
      continue;
    }
    for (const Site tip : tips_of(piece)) {
      push_point(pattern, piece.at, numbers);
      push_point(pattern, tip, numbers);
    }
  }
  return numbers;
}

Json shapes_of(const Bar& bar) {
  Json numbers = Json::array();
  for (std::int64_t column = 1; column <= bar.side(); ++column) {
    for (std::int64_t row = 1; row <= bar.side(); ++row) {
      if (bar.lost(column, row)) numbers.push(column).push(row);
    }
  }
  return numbers;
}

}  // namespace

void add_shapes(const Growth& asked, Budget& budget, Json& answer) {
  constexpr std::array<const char*, 3> shape_names{"square", "hexagon", "segment"};
  const Pattern& pattern = asked.pattern;
  const std::int64_t most = pattern.automaton ? max_shape_stage : max_shape_side;
  if (asked.stages.last > most)
    throw LimitError(fmt::format("--shapes goes up to stage {} of {}", most, pattern.name));
  const std::int64_t last = asked.stages.last.small();
  Json stages = Json::array();
  if (pattern.automaton) {
    simulate(*pattern.automaton, last, budget, [&](std::int64_t, std::span<const Placed> pieces) {
      stages.push(shapes_of(pattern, pieces));
    });
  } else {
    for (std::int64_t side = 1; side <= last; ++side)
      stages.push(shapes_of(build_bar(side, construction_of(asked.method), budget)));
  }
  answer.set("shape", shape_names[static_cast<std::size_t>(pattern.shape)])
      .set("cumulative", pattern.automaton.has_value())
      .set("stages", std::move(stages));
}

}  // namespace bouton

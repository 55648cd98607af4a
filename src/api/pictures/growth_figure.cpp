// A growth pattern is drawn piece by piece while the pieces can be told apart, and beyond that as
// an image with a pixel for each lattice point.
#include <algorithm>
#include <cmath>

#include "api/pictures/growth.h"
#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

using namespace growth;
using namespace picture;

constexpr std::int64_t max_drawn_stage = 4096;
constexpr std::uint64_t max_separate_pieces = 60'000;
constexpr std::int64_t max_labelled_stage = 8;

Point point_of(const Pattern& pattern, Site site) {
  const auto [x, y] = pattern.in_plane(site);
  return {x, y};
}

// The lattice points that a pattern spans, with its rows unslanted and one to spare all round.
struct Extent {
  Extent(const Pattern& pattern, std::int64_t stages, Budget& budget) {
    simulate(*pattern.automaton, stages, budget, [&](std::int64_t, std::span<const Placed> placed) {
      pieces += placed.size();
      for (const Placed& piece : placed) {
        const Site site = unslanted(pattern, piece.at);
        least = {std::min(least.x, site.x - 1), std::min(least.y, site.y - 1)};
        most = {std::max(most.x, site.x + 1), std::max(most.y, site.y + 1)};
      }
    });
    if (pattern.triangular) ++most.x;  // every other row is shifted by half a step
  }

  static Site unslanted(const Pattern& pattern, Site site) {
    return pattern.triangular ? Site{site.x - ((site.y + 1) >> 1), site.y} : site;
  }
  std::int64_t columns() const { return most.x - least.x + 1; }
  std::int64_t rows() const { return most.y - least.y + 1; }

  Site least{-1, -1};
  Site most{1, 1};
  std::uint64_t pieces = 0;
};

class Drawing {
 public:
  Drawing(const Pattern& pattern, std::int64_t stages, Budget& budget)
      : pattern_(pattern),
        stages_(stages),
        budget_(budget),
        extent_(pattern, stages, budget),
        shades_(static_cast<double>(stages - 1)) {}

  const Extent& extent() const { return extent_; }

  void operator()(Pen& pen) const {
    const bool separate = pattern_.shape != Shape::square && extent_.pieces <= max_separate_pieces;
    separate ? draw_pieces(pen) : draw_image(pen);
    if (pattern_.name == "nim" && stages_ <= max_labelled_stage) label_positions(pen);
  }

 private:
  void draw_arms(Pen& pen, std::span<const Placed> pieces, Colour colour) const {
    std::vector<Segment> arms;
    for (const Placed& piece : pieces) {
      for (const Site tip : tips_of(piece))
        arms.push_back({point_of(pattern_, piece.at), point_of(pattern_, tip)});
    }
    pen.lines(std::move(arms), std::min(0.3 * pen.step(), 4.0), colour);
  }

  void draw_pieces(Pen& pen) const {
    const Automaton& automaton = *pattern_.automaton;
    if (!automaton.seed_counts)
      draw_arms(pen, std::array{Placed{{}, automaton.seed}}, palette::pale);
    simulate(automaton, stages_, budget_, [&](std::int64_t stage, std::span<const Placed> pieces) {
      const Colour colour = shades_.colour(static_cast<double>(stage - 1));
      if (pattern_.shape == Shape::segment) return draw_arms(pen, pieces, colour);
      std::vector<Point> centres;
      for (const Placed& piece : pieces) centres.push_back(point_of(pattern_, piece.at));
      pen.marks(std::move(centres), Mark::hexagon, pen.step(), colour);
    });
  }

  void draw_image(Pen& pen) const {
    Image image(extent_.columns(), extent_.rows(), Shades::palette(), budget_);
    simulate(*pattern_.automaton, stages_, budget_,
             [&](std::int64_t stage, std::span<const Placed> pieces) {
               const std::uint8_t shade = shades_.index(static_cast<double>(stage - 1));
               for (const Placed& piece : pieces) {
                 const Site site = Extent::unslanted(pattern_, piece.at);
                 image.at(site.x - extent_.least.x, site.y - extent_.least.y) = shade;
               }
             });
    pen.cover(image);
  }

  void label_positions(Pen& pen) const {
    for (std::int32_t a = 0; a < stages_; ++a) {
      for (std::int32_t b = 0; b < stages_; ++b) {
        if ((a | b) >= stages_) continue;
        pen.label(point_of(pattern_, site_of_nim({a, b, a ^ b})),
                  fmt::format("{},{},{}", a, b, a ^ b), std::min(0.34 * pen.step(), 14.0),
                  2 * (a | b) < stages_ ? palette::paper : palette::ink);
      }
    }
  }

  const Pattern& pattern_;
  std::int64_t stages_;
  Budget& budget_;
  Extent extent_;
  Shades shades_;
};

Figure automaton_figure(const Pattern& pattern, std::int64_t stages, std::int64_t pixels,
                        Budget& budget) {
  const Drawing drawing(pattern, stages, budget);
  const Extent& extent = drawing.extent();
  const double row_height = pattern.in_plane({0, 1})[1];
  Figure figure{.x = {"x", extent.least.x - 0.5, extent.most.x + 0.5},
                .y = {"y", (extent.least.y - 0.5) * row_height, (extent.most.y + 0.5) * row_height},
                .panels = {{.draw = drawing}}};
  if (stages > 0) figure.colour_bar = Scale::of_cells("stage", 1, stages);
  figure.fit_cells(extent.columns(), extent.rows(), pixels);
  figure.panel_width = std::llround(static_cast<double>(figure.panel_width) / row_height);
  return figure;
}

Figure bar_figure(std::int64_t side, Construction construction, std::int64_t pixels,
                  Budget& budget) {
  if (side == 0) throw InputError("a bar of side 0 has nothing to draw");
  const auto draw = [=, &budget](Pen& pen) {
    const Bar bar = build_bar(side, construction, budget);
    Image image(side, side, {palette::paper, palette::ink}, budget);
    for (std::int64_t row = 0; row < side; ++row) {
      for (std::int64_t column = 0; column < side; ++column)
        image.at(column, row) = bar.lost(column + 1, row + 1) ? 1 : 0;
    }
    pen.cover(image);
  };
  Figure figure{.x = Scale::of_cells("column of the poison", 1, side),
                .y = Scale::of_cells("row of the poison", 1, side),
                .panels = {{.draw = draw}},
                .keys = {{"the player to move loses", palette::ink}, {"wins", palette::paper}}};
  figure.fit_cells(side, side, pixels);
  return figure;
}

}  // namespace

void expect_drawable(const Growth& asked, const Budget& budget) {
  const bool bar = !asked.pattern.automaton;
  if (bar) expect_buildable(asked.stages.last, construction_of(asked.method));
  // A pattern reaches a step further each way with each stage.
  const BigInt fitting = isqrt(budget.bytes_free() / bytes_per_cell) / (bar ? 1 : 2);
  const BigInt most = std::min(fitting, BigInt(bar ? max_bar_side : max_drawn_stage));
  if (asked.stages.last <= most) return;
  throw LimitError(fmt::format("stage {} is too large to draw{}; the largest is {}",
                               brief(asked.stages.last),
                               most == fitting ? " within --memory-limit" : "", most));
}

Figure pattern_figure(const Growth& asked, std::int64_t pixels, Budget& budget) {
  const std::int64_t stage = asked.stages.last.small();
  return asked.pattern.automaton ? automaton_figure(asked.pattern, stage, pixels, budget)
                                 : bar_figure(stage, construction_of(asked.method), pixels, budget);
}

}  // namespace bouton

// The totals of a growth pattern as a curve, with Warburton's quadratics where they apply.
#include <algorithm>
#include <cmath>

#include "api/pictures/growth.h"
#include "bouton/error.h"
#include "core/text.h"
#include "tools/growth/formulas.h"

namespace bouton {
namespace {

using namespace growth;
using namespace picture;

constexpr std::int64_t max_charted_stage = 1 << 16;

struct Curve {
  Key key;
  double width = 1;
  std::vector<Segment> segments;
  std::vector<Point> marks;
};

double real(const BigInt& number) { return static_cast<double>(number.small()); }

class Chart {
 public:
  Chart(std::int64_t first, std::int64_t last, bool ratio)
      : first_(first), last_(last), ratio_(ratio) {}

  Curve totals(const Heaps& totals, const std::string& label) const {
    return {{label, palette::ink, Mark::dot}, 1.4, trace([&](std::int64_t n) {
              return real(totals[static_cast<std::size_t>(n - first_)]);
            })};
  }

  // Marked at the stages where the total lies on it.
  Curve parabola(const Quadratic& quadratic, Colour colour, Mark mark) const {
    const auto value = [&](std::int64_t n) {
      return real(quadratic.numerator * n * n) / real(quadratic.denominator) - 1.0 / 3;
    };
    const std::string label = fmt::format("m = {}: ({}/{}) n^2 - 1/3", quadratic.m,
                                          quadratic.numerator, quadratic.denominator);
    Curve curve{{label, colour, mark}, 0.8, trace(value)};
    for (std::int64_t n = quadratic.m.small(); n <= last_; n *= 2) {
      if (n >= first_) curve.marks.push_back(place(n, value(n)));
    }
    return curve;
  }

 private:
  Point place(std::int64_t stage, double total) const {
    const auto n = static_cast<double>(stage);
    return ratio_ ? Point{std::log2(n), total / (n * n)} : Point{n, total};
  }

  template <typename Value>
  std::vector<Segment> trace(Value value) const {
    std::vector<Segment> segments;
    for (std::int64_t n = first_; n < last_; ++n)
      segments.push_back({place(n, value(n)), place(n + 1, value(n + 1))});
    return segments;
  }

  std::int64_t first_;
  std::int64_t last_;
  bool ratio_;
};

Scale vertical_scale(const std::vector<Curve>& curves, const std::string& label, bool ratio) {
  Scale scale{label, HUGE_VAL, -HUGE_VAL, ratio ? Scale::Numbers::real : Scale::Numbers::whole};
  for (const Curve& curve : curves) {
    for (const Segment& segment : curve.segments) {
      scale.least = std::min({scale.least, segment.from.y, segment.to.y});
      scale.most = std::max({scale.most, segment.from.y, segment.to.y});
    }
  }
  if (scale.least == scale.most) ++scale.most;
  return scale.padded(0.04);
}

}  // namespace

Figure totals_figure(const Growth& asked, bool ratio, std::int64_t pixels, Budget& budget) {
  if (asked.stages.last > max_charted_stage)
    throw LimitError(fmt::format("a chart goes up to stage {}", max_charted_stage));
  const std::int64_t first = std::max<std::int64_t>(asked.stages.first.small(), 1);
  const std::int64_t last = asked.stages.last.small();
  if (first >= last) throw InputError("a chart needs two stages or more after stage 0");
  const Chart chart(first, last, ratio);
  const std::string label = asked.pattern.unit + (ratio ? "s / n^2" : "s");

  std::vector<Curve> curves;
  if (asked.pattern.has_quadratics()) {
    curves = {chart.parabola(quadratic_through(1, budget), palette::vermilion, Mark::dot),
              chart.parabola(quadratic_through(3, budget), palette::blue, Mark::square),
              chart.parabola(quadratic_through(5, budget), palette::orange, Mark::diamond),
              chart.parabola(quadratic_through(7, budget), palette::green, Mark::triangle)};
  }
  curves.push_back(
      chart.totals(totals(asked.pattern, {first, last}, asked.method, budget).value, label));

  const std::vector<Segment>& path = curves.back().segments;
  Figure figure{.x = Scale{ratio ? "log2 n" : "stage n", path.front().from.x, path.back().to.x,
                           ratio ? Scale::Numbers::real : Scale::Numbers::whole}
                         .padded(0.02),
                .y = vertical_scale(curves, label, ratio)};
  for (const Curve& curve : curves) figure.keys.push_back(curve.key);
  figure.panels.push_back({.draw = [curves = std::move(curves)](Pen& pen) {
    for (const Curve& curve : curves) pen.lines(curve.segments, curve.width, curve.key.colour);
    for (const Curve& curve : curves) pen.marks(curve.marks, curve.key.mark, 6, curve.key.colour);
  }});
  figure.fit_chart(pixels);
  return figure;
}

}  // namespace bouton

// Scatter plots and histograms.
#include <algorithm>
#include <cmath>

#include "api/pictures/plots.h"
#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

using namespace picture;

constexpr std::uint64_t max_separate_dots = 20'000;
constexpr std::int64_t max_plotted = std::int64_t{1} << 62;
constexpr std::int64_t max_bars = 520;
constexpr double axis_padding = 0.02;

// The series of a scatter plot, each drawn over those before it. Series 0 is the paper.
enum Series : std::uint8_t { plain = 1, zero, loony };

class Scatter {
 public:
  Scatter(const PlotData& data, const Spread& spread, Budget& budget)
      : data_(data), numbers_(data.slices[0].numbers), spread_(spread), budget_(budget) {}

  std::vector<Key> keys() const {
    return {{"", palette::paper},
            {data_.value, palette::blue, Mark::dot},
            {data_.zero, palette::vermilion, Mark::diamond},
            {"loony, with no value", palette::ink, Mark::triangle}};
  }

  void draw_dots(Pen& pen) const {
    std::array<std::vector<Point>, 4> points;
    visit([&](Series series, Point point) { points[series].push_back(point); });
    const double size = std::clamp(70 / std::sqrt(numbers_.table.box.cells), 1.5, 6.0);
    for (const Series series : {plain, zero, loony}) {
      const Key key = keys()[series];
      pen.marks(points[series], key.mark, series == plain ? size : std::max(size, 3.0), key.colour);
    }
  }

  // Dots by the million fall on one another, so they are gathered on a grid.
  void draw_cloud(Pen& pen, const Scale& x, const Scale& y) const {
    Image image(std::llround(pen.width()), std::llround(pen.height()),
                {palette::paper, palette::blue, palette::vermilion, palette::ink}, budget_);
    visit([&](Series series, Point point) {
      std::uint8_t& pixel =
          image.at(static_cast<std::int64_t>(x.share(point.x) * static_cast<double>(image.columns)),
                   static_cast<std::int64_t>(y.share(point.y) * static_cast<double>(image.rows)));
      pixel = std::max<std::uint8_t>(pixel, series);
    });
    pen.cover(image);
  }

 private:
  // Loony heaps lie along the top.
  template <typename Visit>
  void visit(Visit visit) const {
    for (std::uint64_t index = 0; index < numbers_.table.box.cells; ++index) {
      budget_.step();
      const std::int64_t cell = numbers_.table.cells[index];
      if (cell == no_position_cell) continue;
      const std::int64_t value = cell == moon_cell ? spread_.most : cell + numbers_.base;
      const Series series = cell == moon_cell                   ? loony
                            : value == 0 && !data_.zero.empty() ? zero
                                                                : plain;
      visit(series, {static_cast<double>(index), static_cast<double>(value - spread_.least)});
    }
  }

  const PlotData& data_;
  const PlotTable& numbers_;
  Spread spread_;
  Budget& budget_;
};

}  // namespace

Spread::Spread(const PlotData& data, Budget& budget) : least(INT64_MAX), most(INT64_MIN) {
  for (const PlotData::Slice& slice : data.slices) {
    const Cells& cells = slice.numbers.table.cells;
    for (std::uint64_t index = 0, size = cells.size(); index < size; ++index) {
      if (index % 4 == 0) budget.step();
      const std::int64_t cell = cells[index];
      moon |= cell == moon_cell;
      absent |= cell == no_position_cell;
      if (cell < 0) continue;
      const std::int64_t value = cell + slice.numbers.base;
      zero |= value == 0;
      least = std::min(least, value);
      most = std::max(most, value);
    }
  }
  if (least > most) least = most = 0;
  if (most > max_plotted) throw LimitError("values to be plotted must not pass 2^62");
}

Scale Spread::scale(const std::string& label) const {
  return Scale::of_cells(label, least, count());
}

Figure scatter_figure(const PlotData& data, Budget& budget) {
  Spread spread(data, budget);
  if (spread.moon) spread.most += 1 + spread.count() / 32;  // a row for the loony heaps
  const Scatter scatter(data, spread, budget);
  const Box& box = data.slices[0].numbers.table.box;
  Figure figure{
      .x = Scale::of_cells(data.axes[0], box.corner[0], box.sides[0]).padded(axis_padding),
      .y = spread.scale(data.value).padded(axis_padding)};
  figure.keys.push_back(scatter.keys()[plain]);
  if (spread.zero && !data.zero.empty()) figure.keys.push_back(scatter.keys()[zero]);
  if (spread.moon) figure.keys.push_back(scatter.keys()[loony]);
  const bool few = box.cells <= max_separate_dots;
  figure.panels.push_back({.draw = [scatter, few, x = figure.x, y = figure.y](Pen& pen) {
    few ? scatter.draw_dots(pen) : scatter.draw_cloud(pen, x, y);
  }});
  figure.fit_chart(data.pixels);
  return figure;
}

Figure histogram_figure(const PlotData& data, Budget& budget) {
  const Spread spread(data, budget);
  const PlotTable& numbers = data.slices[0].numbers;
  const std::int64_t width = (spread.count() - 1) / max_bars + 1;
  std::vector<double> heights(static_cast<std::size_t>((spread.count() - 1) / width + 1));
  for (std::uint64_t index = 0; index < numbers.table.box.cells; ++index) {
    budget.step();
    const std::int64_t cell = numbers.table.cells[index];
    if (cell >= 0)
      ++heights[static_cast<std::size_t>((cell + numbers.base - spread.least) / width)];
  }
  const double tallest = std::max(1.0, *std::max_element(heights.begin(), heights.end()));
  const bool logarithmic = data.logarithmic;
  Figure figure{.x = spread.scale(data.value).padded(axis_padding),
                .y = logarithmic ? Scale{"positions (log scale)", -0.3, std::log10(tallest) + 0.2,
                                         Scale::Numbers::powers_of_ten}
                                 : Scale{"positions", 0, tallest * 1.05}};
  figure.keys.push_back({width == 1 ? "positions with each value"
                                    : fmt::format("positions in each run of {} values", width),
                         palette::blue});
  figure.panels.push_back({.draw = [=, floor = figure.y.least](Pen& pen) {
    const auto across = static_cast<double>(width);
    const double gap = pen.step() * across > 4 ? 0.08 * across : 0;
    for (std::size_t bar = 0; bar < heights.size(); ++bar) {
      if (heights[bar] == 0) continue;
      const double left = static_cast<double>(bar) * across - 0.5;
      pen.box({left + gap, floor},
              {left + across - gap, logarithmic ? std::log10(heights[bar]) : heights[bar]},
              palette::blue);
    }
  }});
  figure.fit_chart(data.pixels);
  return figure;
}

}  // namespace bouton

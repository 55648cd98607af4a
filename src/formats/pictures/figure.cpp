// Layout. Type and margins are measured in units, of which the panels together span a fixed number,
// so that a figure looks the same however many pixels its cells need.
#include "formats/pictures/figure.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.h"
#include "core/unicode.h"
#include "formats/pictures/png_file.h"

namespace bouton::picture {
namespace {

constexpr double kPanelsSpan = 520;
constexpr double kTitleSize = 16;
constexpr double kLabelSize = 14;
constexpr double kSmallSize = 12;
constexpr double kLeading = 1.4;
constexpr double kMargin = 12;
constexpr double kTickLength = 4;
constexpr double kBarWidth = 14;
constexpr double kLeastTickGap = 48;
constexpr double kLetterWidth = 0.64;  // of the type size: a digit, and more than most letters
constexpr std::size_t kMaxTitleLines = 4;
constexpr std::int64_t kMaxElongation = 3;
constexpr int kRampSteps = 255 - Shades::specials;

double text_width(std::string_view text, double size) {
  double width = 0;
  for (; !text.empty(); take_character(text)) width += kLetterWidth * size;
  return width;
}

double widest(const std::vector<Tick>& ticks) {
  double width = 0;
  for (const Tick& tick : ticks) width = std::max(width, text_width(tick.label, kSmallSize));
  return width;
}

// Broken at spaces where there are any. What needs too many lines is cut short.
std::vector<std::string> lines_of(std::string_view text, double size, double width) {
  const auto letters = static_cast<std::size_t>(width / (0.9 * kLetterWidth * size));
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < kMaxTitleLines) {
    std::string_view rest = text;
    for (std::size_t count = 0; count < letters && !rest.empty(); ++count) take_character(rest);
    std::size_t end = text.size() - rest.size();
    const std::size_t space = rest.empty() ? std::string_view::npos : text.rfind(' ', end);
    if (space != std::string_view::npos) end = space + 1;
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  if (!text.empty()) lines.back() += "...";
  return lines;
}

class Layout {
 public:
  explicit Layout(const Figure& figure);

  Page page() const { return {pixels(width_), pixels(height_), unit_, figure_.title}; }
  void draw(Canvas& canvas, Budget& budget) const;

 private:
  void choose_ticks();
  void place_keys();
  std::int64_t pixels(double units) const { return std::llround(units * unit_); }
  // In pixels, and on whole ones.
  Rectangle snapped(Rectangle units) const;
  void write(Canvas& canvas, Point at, std::string_view text, Type type) const;
  void draw_frame(Canvas& canvas, Rectangle frame, std::vector<Segment> ticks) const;
  void draw_panel(Canvas& canvas, std::int64_t index) const;
  void draw_colour_bar(Canvas& canvas, Budget& budget) const;

  const Figure& figure_;
  std::int64_t across_;
  std::int64_t down_;
  double unit_;
  // The rest is in units.
  Point panel_;  // the size of one
  Point gap_;
  Rectangle area_;  // that the panels cover
  double width_ = 0;
  double height_ = 0;
  std::vector<Tick> x_ticks_, y_ticks_, bar_ticks_;
  std::vector<std::string> title_, subtitle_;
  std::vector<Point> key_places_;
};

Layout::Layout(const Figure& figure)
    : figure_(figure),
      across_(panels_across(figure.panels.size())),
      down_((std::ssize(figure.panels) + across_ - 1) / across_),
      unit_(
          static_cast<double>(std::max(across_ * figure.panel_width, down_ * figure.panel_height)) /
          kPanelsSpan),
      panel_{static_cast<double>(figure.panel_width) / unit_,
             static_cast<double>(figure.panel_height) / unit_} {
  const double heading = figure.panels[0].title.empty() ? 0 : kLeading * kSmallSize;
  gap_ = {1.5 * kMargin, kMargin + heading};
  area_.width = static_cast<double>(across_) * (panel_.x + gap_.x) - gap_.x;
  area_.height = static_cast<double>(down_) * (panel_.y + gap_.y) - gap_.y;
  choose_ticks();
  area_.left = kMargin + kLeading * kLabelSize + widest(y_ticks_) + 2 * kTickLength;
  const double bar =
      kMargin + kBarWidth + 2 * kTickLength + widest(bar_ticks_) + kLeading * kLabelSize;
  width_ = area_.right() + kMargin + (figure.colour_bar ? bar : widest(x_ticks_) / 2);
  width_ = std::max(width_, 0.8 * kPanelsSpan);
  title_ = lines_of(figure.title, kTitleSize, width_ - area_.left);
  subtitle_ = lines_of(figure.subtitle, kSmallSize, width_ - area_.left);
  area_.top = kMargin + gap_.y +
              kLeading * (kTitleSize * static_cast<double>(title_.size()) +
                          kSmallSize * static_cast<double>(subtitle_.size()));
  height_ = area_.bottom() + kTickLength + kLeading * (kSmallSize + kLabelSize) + kMargin;
  place_keys();
}

void Layout::choose_ticks() {
  const double label = widest(figure_.x.ticks(panel_.x / kLeastTickGap));
  x_ticks_ = figure_.x.ticks(panel_.x / std::max(kLeastTickGap, label + kMargin));
  y_ticks_ = figure_.y.ticks(panel_.y / kLeastTickGap);
  if (figure_.colour_bar) bar_ticks_ = figure_.colour_bar->ticks(area_.height / kLeastTickGap);
}

// In rows under the axis.
void Layout::place_keys() {
  double x = width_;
  for (const Key& key : figure_.keys) {
    const double width = 2 * kSmallSize + text_width(key.label, kSmallSize);
    if (x + width > width_) {
      x = area_.left;
      height_ += kLeading * kLabelSize;
    }
    key_places_.push_back({x, height_ - kMargin});
    x += width;
  }
}

Rectangle Layout::snapped(Rectangle units) const {
  const auto whole = [&](double length) { return std::round(length * unit_); };
  return {whole(units.left), whole(units.top), whole(units.width), whole(units.height)};
}

void Layout::write(Canvas& canvas, Point at, std::string_view text, Type type) const {
  type.size *= unit_;
  if (!text.empty()) canvas.text({at.x * unit_, at.y * unit_}, text, type);
}

// Just outside, so that it hides no cell.
void Layout::draw_frame(Canvas& canvas, Rectangle frame, std::vector<Segment> ticks) const {
  const double width = std::max(1.0, std::round(unit_ / 2));
  const Point least{frame.left - width / 2, frame.top - width / 2};
  const Point most{frame.right() + width / 2, frame.bottom() + width / 2};
  for (const Point corner : {Point{least.x, most.y}, Point{most.x, least.y}}) {
    ticks.push_back({least, corner});
    ticks.push_back({most, corner});
  }
  canvas.lines(ticks, width, kSoftInk);
}

void Layout::draw_panel(Canvas& canvas, std::int64_t index) const {
  const std::int64_t column = index % across_;
  const std::int64_t row = index / across_;
  const Rectangle place{area_.left + static_cast<double>(column) * (panel_.x + gap_.x),
                        area_.top + static_cast<double>(row) * (panel_.y + gap_.y), panel_.x,
                        panel_.y};
  const Rectangle frame = snapped(place);
  const Panel& panel = figure_.panels[static_cast<std::size_t>(index)];
  Pen pen(canvas, frame, unit_, figure_.x, figure_.y);
  panel.draw(pen);
  write(canvas, {place.left + place.width / 2, place.top - kTickLength}, panel.title, {kSmallSize});

  std::vector<Segment> ticks;
  const double reach = kTickLength * unit_;
  for (const Tick& tick : x_ticks_) {
    const double x = pen.on_page({tick.at, 0}).x;
    ticks.push_back({{x, frame.bottom() + reach / 4}, {x, frame.bottom() + reach}});
    if (row + 1 < down_) continue;
    write(canvas, {x / unit_, place.bottom() + kTickLength + 1.1 * kSmallSize}, tick.label,
          {kSmallSize});
  }
  for (const Tick& tick : y_ticks_) {
    const double y = pen.on_page({0, tick.at}).y;
    ticks.push_back({{frame.left - reach, y}, {frame.left - reach / 4, y}});
    if (column > 0) continue;
    write(canvas, {place.left - 2 * kTickLength, y / unit_ + kSmallSize / 3}, tick.label,
          {kSmallSize, Anchor::end});
  }
  draw_frame(canvas, frame, std::move(ticks));
}

void Layout::draw_colour_bar(Canvas& canvas, Budget& budget) const {
  const Scale& scale = *figure_.colour_bar;
  const Rectangle place{area_.right() + kMargin, area_.top, kBarWidth, area_.height};
  const Rectangle frame = snapped(place);
  // A band for each value, where they are few.
  const double bands = std::min(scale.most - scale.least, double{kRampSteps});
  Image image(1, std::llround(bands), Shades::palette(), budget);
  for (int band = 0; band < image.rows; ++band) image.at(0, band) = Shades(bands - 1).index(band);
  canvas.image(image, frame);

  std::vector<Segment> ticks;
  for (const Tick& tick : bar_ticks_) {
    const double y = frame.bottom() - frame.height * scale.share(tick.at);
    ticks.push_back({{frame.right() + unit_, y}, {frame.right() + kTickLength * unit_, y}});
    write(canvas, {place.right() + 2 * kTickLength, y / unit_ + kSmallSize / 3}, tick.label,
          {kSmallSize, Anchor::start});
  }
  draw_frame(canvas, frame, std::move(ticks));
  const double x = place.right() + 2 * kTickLength + widest(bar_ticks_) + kLeading * kLabelSize;
  write(canvas, {x, place.top + place.height / 2}, scale.label,
        {.size = kLabelSize, .upwards = true});
}

void Layout::draw(Canvas& canvas, Budget& budget) const {
  double y = kMargin / 2;
  for (const std::string& line : title_)
    write(canvas, {area_.left, y += kLeading * kTitleSize}, line, {kTitleSize, Anchor::start});
  for (const std::string& line : subtitle_)
    write(canvas, {area_.left, y += kLeading * kSmallSize}, line,
          {kSmallSize, Anchor::start, kSoftInk});

  for (std::int64_t index = 0; index < std::ssize(figure_.panels); ++index)
    draw_panel(canvas, index);
  write(canvas,
        {area_.left + area_.width / 2, area_.bottom() + kLeading * (kSmallSize + kLabelSize)},
        figure_.x.label, {kLabelSize});
  write(canvas, {kMargin + kLabelSize / 2, area_.top + area_.height / 2}, figure_.y.label,
        {.size = kLabelSize, .upwards = true});

  if (figure_.colour_bar) draw_colour_bar(canvas, budget);
  for (std::size_t index = 0; index < key_places_.size(); ++index) {
    const Key& key = figure_.keys[index];
    const Point at = key_places_[index];
    const std::array centre{
        Point{(at.x + kSmallSize / 2) * unit_, (at.y - kSmallSize / 3) * unit_}};
    if (key.mark == Mark::square)
      canvas.stamp(outline_of(key.mark, 10.5 * unit_), centre, kSoftInk);
    canvas.stamp(outline_of(key.mark, 9 * unit_), centre, key.colour);
    write(canvas, {at.x + kLeading * kSmallSize, at.y}, key.label, {kSmallSize, Anchor::start});
  }
}

}  // namespace

std::int64_t panels_across(std::size_t panels) {
  return panels <= 3 ? static_cast<std::int64_t>(panels)
                     : std::llround(std::ceil(std::sqrt(panels)));
}

void Figure::fit_cells(std::int64_t columns, std::int64_t rows, std::int64_t pixels) {
  const auto zoom = [](std::int64_t cells, std::int64_t least) {
    return (least + cells - 1) / cells;
  };
  const std::int64_t longer = std::max(columns, rows);
  const std::int64_t cell = zoom(longer, pixels / panels_across(panels.size()));
  const std::int64_t least = longer * cell / kMaxElongation;
  panel_width = columns * std::max(cell, zoom(columns, least));
  panel_height = rows * std::max(cell, zoom(rows, least));
}

void Figure::fit_chart(std::int64_t pixels) {
  panel_width = pixels;
  panel_height = pixels * 2 / 3;
}

std::vector<Colour> Shades::palette() {
  std::vector<Colour> colours{kPaper, kPale, kVermilion};
  for (int step = 0; step <= kRampSteps; ++step) colours.push_back(Shades(kRampSteps).colour(step));
  return colours;
}

std::uint8_t Shades::index(double value) const {
  return specials + static_cast<std::uint8_t>(most_ > 0 ? value / most_ * kRampSteps : 0);
}

Colour Shades::colour(double value) const { return ramp(most_ > 0 ? value / most_ : 0); }

void write_figure(const Figure& figure, FileType type, Writer& out, Budget& budget) {
  const Layout layout(figure);
  std::unique_ptr<Canvas> canvas;
  if constexpr (kDrawsPng) {
    if (type == FileType::png) canvas = png_canvas(layout.page(), out, budget);
  }
  if (!canvas) canvas = svg_canvas(layout.page(), out);
  layout.draw(*canvas, budget);
  canvas->finish();
}

}  // namespace bouton::picture

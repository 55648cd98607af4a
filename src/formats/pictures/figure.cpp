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

constexpr double panels_span = 520;
constexpr double title_size = 16;
constexpr double label_size = 14;
constexpr double small_size = 12;
constexpr double line_leading = 1.4;
constexpr double outer_margin = 12;
constexpr double tick_length = 4;
constexpr double bar_width = 14;
constexpr double least_tick_gap = 48;
constexpr double letter_width = 0.64;  // of the type size: a digit, and more than most letters
constexpr std::size_t max_title_lines = 4;
constexpr std::int64_t max_elongation = 3;
constexpr int ramp_steps = 255 - Shades::specials;

double text_width(std::string_view text, double size) {
  double width = 0;
  for (; !text.empty(); take_character(text)) width += letter_width * size;
  return width;
}

double widest(const std::vector<Tick>& ticks) {
  double width = 0;
  for (const Tick& tick : ticks) width = std::max(width, text_width(tick.label, small_size));
  return width;
}

// Broken at spaces where there are any. What needs too many lines is cut short.
std::vector<std::string> lines_of(std::string_view text, double size, double width) {
  const auto letters = static_cast<std::size_t>(width / (0.9 * letter_width * size));
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < max_title_lines) {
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
          panels_span),
      panel_{static_cast<double>(figure.panel_width) / unit_,
             static_cast<double>(figure.panel_height) / unit_} {
  const double heading = figure.panels[0].title.empty() ? 0 : line_leading * small_size;
  gap_ = {1.5 * outer_margin, outer_margin + heading};
  area_.width = static_cast<double>(across_) * (panel_.x + gap_.x) - gap_.x;
  area_.height = static_cast<double>(down_) * (panel_.y + gap_.y) - gap_.y;
  choose_ticks();
  area_.left = outer_margin + line_leading * label_size + widest(y_ticks_) + 2 * tick_length;
  const double bar =
      outer_margin + bar_width + 2 * tick_length + widest(bar_ticks_) + line_leading * label_size;
  width_ = area_.right() + outer_margin + (figure.colour_bar ? bar : widest(x_ticks_) / 2);
  width_ = std::max(width_, 0.8 * panels_span);
  title_ = lines_of(figure.title, title_size, width_ - area_.left);
  subtitle_ = lines_of(figure.subtitle, small_size, width_ - area_.left);
  area_.top = outer_margin + gap_.y +
              line_leading * (title_size * static_cast<double>(title_.size()) +
                              small_size * static_cast<double>(subtitle_.size()));
  height_ = area_.bottom() + tick_length + line_leading * (small_size + label_size) + outer_margin;
  place_keys();
}

void Layout::choose_ticks() {
  const double label = widest(figure_.x.ticks(panel_.x / least_tick_gap));
  x_ticks_ = figure_.x.ticks(panel_.x / std::max(least_tick_gap, label + outer_margin));
  y_ticks_ = figure_.y.ticks(panel_.y / least_tick_gap);
  if (figure_.colour_bar) bar_ticks_ = figure_.colour_bar->ticks(area_.height / least_tick_gap);
}

// In rows under the axis.
void Layout::place_keys() {
  double x = width_;
  for (const Key& key : figure_.keys) {
    const double width = 2 * small_size + text_width(key.label, small_size);
    if (x + width > width_) {
      x = area_.left;
      height_ += line_leading * label_size;
    }
    key_places_.push_back({x, height_ - outer_margin});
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
  canvas.lines(ticks, width, palette::soft_ink);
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
  write(canvas, {place.left + place.width / 2, place.top - tick_length}, panel.title, {small_size});

  std::vector<Segment> ticks;
  const double reach = tick_length * unit_;
  for (const Tick& tick : x_ticks_) {
    const double x = pen.on_page({tick.at, 0}).x;
    ticks.push_back({{x, frame.bottom() + reach / 4}, {x, frame.bottom() + reach}});
    if (row + 1 < down_) continue;
    write(canvas, {x / unit_, place.bottom() + tick_length + 1.1 * small_size}, tick.label,
          {small_size});
  }
  for (const Tick& tick : y_ticks_) {
    const double y = pen.on_page({0, tick.at}).y;
    ticks.push_back({{frame.left - reach, y}, {frame.left - reach / 4, y}});
    if (column > 0) continue;
    write(canvas, {place.left - 2 * tick_length, y / unit_ + small_size / 3}, tick.label,
          {small_size, Anchor::end});
  }
  draw_frame(canvas, frame, std::move(ticks));
}

void Layout::draw_colour_bar(Canvas& canvas, Budget& budget) const {
  const Scale& scale = *figure_.colour_bar;
  const Rectangle place{area_.right() + outer_margin, area_.top, bar_width, area_.height};
  const Rectangle frame = snapped(place);
  // A band for each value, where they are few.
  const double bands = std::min(scale.most - scale.least, double{ramp_steps});
  Image image(1, std::llround(bands), Shades::palette(), budget);
  for (int band = 0; band < image.rows; ++band) image.at(0, band) = Shades(bands - 1).index(band);
  canvas.image(image, frame);

  std::vector<Segment> ticks;
  for (const Tick& tick : bar_ticks_) {
    const double y = frame.bottom() - frame.height * scale.share(tick.at);
    ticks.push_back({{frame.right() + unit_, y}, {frame.right() + tick_length * unit_, y}});
    write(canvas, {place.right() + 2 * tick_length, y / unit_ + small_size / 3}, tick.label,
          {small_size, Anchor::start});
  }
  draw_frame(canvas, frame, std::move(ticks));
  const double x = place.right() + 2 * tick_length + widest(bar_ticks_) + line_leading * label_size;
  write(canvas, {x, place.top + place.height / 2}, scale.label,
        {.size = label_size, .upwards = true});
}

void Layout::draw(Canvas& canvas, Budget& budget) const {
  double y = outer_margin / 2;
  for (const std::string& line : title_)
    write(canvas, {area_.left, y += line_leading * title_size}, line, {title_size, Anchor::start});
  for (const std::string& line : subtitle_)
    write(canvas, {area_.left, y += line_leading * small_size}, line,
          {small_size, Anchor::start, palette::soft_ink});

  for (std::int64_t index = 0; index < std::ssize(figure_.panels); ++index)
    draw_panel(canvas, index);
  write(canvas,
        {area_.left + area_.width / 2, area_.bottom() + line_leading * (small_size + label_size)},
        figure_.x.label, {label_size});
  write(canvas, {outer_margin + label_size / 2, area_.top + area_.height / 2}, figure_.y.label,
        {.size = label_size, .upwards = true});

  if (figure_.colour_bar) draw_colour_bar(canvas, budget);
  for (std::size_t index = 0; index < key_places_.size(); ++index) {
    const Key& key = figure_.keys[index];
    const Point at = key_places_[index];
    const std::array centre{
        Point{(at.x + small_size / 2) * unit_, (at.y - small_size / 3) * unit_}};
    if (key.mark == Mark::square)
      canvas.stamp(outline_of(key.mark, 10.5 * unit_), centre, palette::soft_ink);
    canvas.stamp(outline_of(key.mark, 9 * unit_), centre, key.colour);
    write(canvas, {at.x + line_leading * small_size, at.y}, key.label, {small_size, Anchor::start});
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
  const std::int64_t least = longer * cell / max_elongation;
  panel_width = columns * std::max(cell, zoom(columns, least));
  panel_height = rows * std::max(cell, zoom(rows, least));
}

void Figure::fit_chart(std::int64_t pixels) {
  panel_width = pixels;
  panel_height = pixels * 2 / 3;
}

std::vector<Colour> Shades::palette() {
  std::vector<Colour> colours{palette::paper, palette::pale, palette::vermilion};
  for (int step = 0; step <= ramp_steps; ++step) colours.push_back(Shades(ramp_steps).colour(step));
  return colours;
}

std::uint8_t Shades::index(double value) const {
  return specials + static_cast<std::uint8_t>(most_ > 0 ? value / most_ * ramp_steps : 0);
}

Colour Shades::colour(double value) const { return ramp(most_ > 0 ? value / most_ : 0); }

void write_figure(const Figure& figure, FileType type, Writer& out, Budget& budget) {
  const Layout layout(figure);
  std::unique_ptr<Canvas> canvas;
  if constexpr (draws_png) {
    if (type == FileType::png) canvas = png_canvas(layout.page(), out, budget);
  }
  if (!canvas) canvas = svg_canvas(layout.page(), out);
  layout.draw(*canvas, budget);
  canvas->finish();
}

}  // namespace bouton::picture

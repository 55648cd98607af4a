// Draws into pixels. Every shape is a convex polygon, and a pixel is covered by as much as its
// centre lies inside the nearest edge.
#include "formats/pictures/png_file.h"

#if BOUTON_DRAWS_PNG

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/pictures/lettering.h"

namespace bouton::picture {
namespace {

class Polygon {
 public:
  explicit Polygon(std::span<const Point> outline) : least(outline[0]), most(outline[0]) {
    Point from = outline.back();
    for (const Point to : outline) {
      const double length = std::hypot(to.x - from.x, to.y - from.y);
      const Point inwards{(from.y - to.y) / length, (to.x - from.x) / length};
      if (length > 0) edges_.push_back({from, inwards});
      least = {std::min(least.x, to.x), std::min(least.y, to.y)};
      most = {std::max(most.x, to.x), std::max(most.y, to.y)};
      from = to;
    }
  }

  double cover(Point centre) const {
    double share = 1;
    for (const Edge& edge : edges_) {
      share = std::min(share, 0.5 + (centre.x - edge.start.x) * edge.inwards.x +
                                  (centre.y - edge.start.y) * edge.inwards.y);
    }
    return share;
  }

  Point least;
  Point most;

 private:
  struct Edge {
    Point start;
    Point inwards;
  };
  std::vector<Edge> edges_;
};

class PngCanvas final : public Canvas {
 public:
  PngCanvas(const Page& page, Writer& out, Budget& budget)
      : width_(page.width),
        height_(page.height),
        out_(out),
        budget_(budget),
        pixels_(static_cast<std::size_t>(width_ * height_), palette::paper, budget) {}

  void stamp(std::span<const Point> outline, std::span<const Point> centres,
             Colour colour) override {
    const Polygon polygon(outline);
    for (const Point centre : centres) fill(polygon, centre, colour);
  }

  void lines(std::span<const Segment> segments, double width, Colour colour) override {
    for (const auto& [from, to] : segments) {
      const double angle = std::atan2(to.y - from.y, to.x - from.x);
      const double x = std::cos(angle) * std::max(width, 1.0) / 2;
      const double y = std::sin(angle) * std::max(width, 1.0) / 2;
      const std::array<Point, 4> outline{{{from.x - x + y, from.y - y - x},
                                          {to.x + x + y, to.y + y - x},
                                          {to.x + x - y, to.y + y + x},
                                          {from.x - x - y, from.y - y + x}}};
      fill(Polygon(outline), {}, colour);
    }
  }

  void image(const Image& image, Rectangle place) override {
    const std::int64_t width = std::llround(place.width);
    const std::int64_t height = std::llround(place.height);
    std::vector<std::int64_t> columns;
    for (std::int64_t x = 0; x < width; ++x) columns.push_back(x * image.columns / width);
    for (std::int64_t y = 0; y < height; ++y) {
      budget_.step(width / 8);
      const std::uint8_t* line = image.line(y * image.rows / height);
      Colour* target = &pixel(std::llround(place.left), std::llround(place.top) + y);
      for (const std::int64_t column : columns) *target++ = image.palette[line[column]];
    }
  }

  void text(Point at, std::string_view text, const Type& type) override {
    const Stencil stencil = letter(text, type.size, font_);
    const int start = -stencil.width * static_cast<int>(type.anchor) / 2;
    const std::int64_t x = std::llround(at.x);
    const std::int64_t y = std::llround(at.y);
    const std::uint8_t* cover = stencil.cover.data();
    for (int down = -stencil.baseline; down < stencil.height - stencil.baseline; ++down) {
      for (int along = start; along < start + stencil.width; ++along) {
        blend(x + (type.upwards ? down : along), y + (type.upwards ? -along : down), type.colour,
              *cover++ / 255.0);
      }
    }
  }

  void finish() override { out_ << encode_png(pixels_, width_, budget_); }

 private:
  Colour& pixel(std::int64_t x, std::int64_t y) {
    return pixels_[static_cast<std::size_t>(y * width_ + x)];
  }

  void blend(std::int64_t x, std::int64_t y, Colour colour, double share) {
    if (share <= 0 || x < 0 || x >= width_ || y < 0 || y >= height_) return;
    pixel(x, y) = share >= 1 ? colour : mix(pixel(x, y), colour, share);
  }

  void fill(const Polygon& polygon, Point shift, Colour colour) {
    const auto below = [](double place) { return static_cast<int>(std::floor(place)); };
    const int left = below(polygon.least.x + shift.x);
    const int right = below(polygon.most.x + shift.x);
    for (int y = below(polygon.least.y + shift.y); y <= below(polygon.most.y + shift.y); ++y) {
      budget_.step(right - left + 1);
      for (int x = left; x <= right; ++x)
        blend(x, y, colour, polygon.cover({x + 0.5 - shift.x, y + 0.5 - shift.y}));
    }
  }

  std::int64_t width_;
  std::int64_t height_;
  Writer& out_;
  Budget& budget_;
  Buffer<Colour> pixels_;
  std::string font_ = system_font();
};

}  // namespace

std::unique_ptr<Canvas> png_canvas(const Page& page, Writer& out, Budget& budget) {
  return std::make_unique<PngCanvas>(page, out, budget);
}

}  // namespace bouton::picture

#endif

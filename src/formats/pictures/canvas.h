// The few things that a figure is drawn with, in pixels from the top left. SVG and PNG each
// implement them, so a figure is laid out once and looks the same in both.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "bouton/budget.h"
#include "formats/pictures/colours.h"
#include "formats/writer.h"

namespace bouton::picture {

struct Point {
  double x = 0;
  double y = 0;
};

struct Segment {
  Point from;
  Point to;
};

struct Rectangle {
  double right() const { return left + width; }
  double bottom() const { return top + height; }

  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

// A grid of indices into a palette. Row 0 is at the bottom, as in a plot.
struct Image {
  Image(std::int64_t across, std::int64_t up, std::vector<Colour> colours, Budget& budget)
      : columns(across),
        rows(up),
        palette(std::move(colours)),
        indices(static_cast<std::size_t>(across * up), 0, budget) {}

  std::uint8_t& at(std::int64_t column, std::int64_t row) {
    return indices[static_cast<std::size_t>((rows - 1 - row) * columns + column)];
  }
  // Counting from the top, as files do.
  const std::uint8_t* line(std::int64_t index) const { return indices.data() + index * columns; }

  std::int64_t columns;
  std::int64_t rows;
  std::vector<Colour> palette;
  Buffer<std::uint8_t> indices;
};

enum class Anchor : std::uint8_t { start, middle, end };

struct Type {
  double size = 12;
  Anchor anchor = Anchor::middle;
  Colour colour = palette::ink;
  bool upwards = false;  // read from bottom to top
};

struct Page {
  std::int64_t width = 0;
  std::int64_t height = 0;
  double unit = 1;  // pixels to 1/96 inch
  std::string_view title;
};

class Canvas {
 public:
  virtual ~Canvas() = default;
  // Copies of a convex outline, whose corners run clockwise round each centre.
  virtual void stamp(std::span<const Point> outline, std::span<const Point> centres,
                     Colour colour) = 0;
  // With square ends.
  virtual void lines(std::span<const Segment> segments, double width, Colour colour) = 0;
  // Stretched over the rectangle, without smoothing.
  virtual void image(const Image& image, Rectangle place) = 0;
  // `at` is on the baseline.
  virtual void text(Point at, std::string_view text, const Type& type) = 0;
  virtual void finish() = 0;
};

std::unique_ptr<Canvas> svg_canvas(const Page& page, Writer& out);
// Exists only if draws_png, in png_file.h.
std::unique_ptr<Canvas> png_canvas(const Page& page, Writer& out, Budget& budget);

}  // namespace bouton::picture

// Draws inside one panel of a figure, in the coordinates of its axes.
#pragma once

#include <vector>

#include "formats/pictures/canvas.h"
#include "formats/pictures/scale.h"

namespace bouton::picture {

// Series differ in shape as well as in colour.
enum class Mark : std::uint8_t { dot, square, diamond, triangle, hexagon };

// A regular polygon, `width` across from side to side.
std::vector<Point> outline_of(Mark mark, double width);

// Sizes are in units of 1/96 inch.
class Pen {
 public:
  Pen(Canvas& canvas, Rectangle frame, double unit, const Scale& x, const Scale& y)
      : canvas_(canvas), frame_(frame), unit_(unit), x_(x), y_(y) {}

  double width() const { return frame_.width / unit_; }
  double height() const { return frame_.height / unit_; }
  // The size of one step along the x axis.
  double step() const { return width() / (x_.most - x_.least); }
  Point on_page(Point point) const;

  void cover(const Image& image) { canvas_.image(image, frame_); }
  void marks(std::vector<Point> points, Mark mark, double size, Colour colour);
  void lines(std::vector<Segment> segments, double width, Colour colour);
  void box(Point least, Point most, Colour colour);
  // Centred on the point.
  void label(Point at, std::string_view text, double size, Colour colour);

 private:
  Canvas& canvas_;
  Rectangle frame_;
  double unit_;
  const Scale& x_;
  const Scale& y_;
};

}  // namespace bouton::picture

#include "formats/pictures/pen.h"

#include <array>
#include <cmath>
#include <numbers>

namespace bouton::picture {

std::vector<Point> outline_of(Mark mark, double width) {
  constexpr std::array corners_of_mark{10, 4, 4, 3, 6};
  const int corners = corners_of_mark[static_cast<std::size_t>(mark)];
  const double turn = 2 * std::numbers::pi / corners;
  const double radius = mark == Mark::triangle ? 0.75 * width : width / 2 / std::cos(turn / 2);
  std::vector<Point> outline;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = turn * (corner + (mark == Mark::square ? 0.5 : 0));
    outline.push_back({radius * std::sin(angle), -radius * std::cos(angle)});
  }
  return outline;
}

Point Pen::on_page(Point point) const {
  return {frame_.left + frame_.width * x_.share(point.x),
          frame_.bottom() - frame_.height * y_.share(point.y)};
}

void Pen::marks(std::vector<Point> points, Mark mark, double size, Colour colour) {
  for (Point& point : points) point = on_page(point);
  canvas_.stamp(outline_of(mark, size * unit_), points, colour);
}

void Pen::lines(std::vector<Segment> segments, double width, Colour colour) {
  for (Segment& segment : segments) segment = {on_page(segment.from), on_page(segment.to)};
  canvas_.lines(segments, width * unit_, colour);
}

void Pen::box(Point least, Point most, Colour colour) {
  const std::array outline{on_page(least), on_page({least.x, most.y}), on_page(most),
                           on_page({most.x, least.y})};
  canvas_.stamp(outline, std::array{Point{}}, colour);
}

void Pen::label(Point at, std::string_view text, double size, Colour colour) {
  const Point centre = on_page(at);
  canvas_.text({centre.x, centre.y + 0.36 * size * unit_}, text,
               {size * unit_, Anchor::middle, colour});
}

}  // namespace bouton::picture

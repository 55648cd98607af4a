// Draws as SVG: one path for each colour, and text that stays text. An image too detailed for paths
// is embedded as a PNG.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.h"
#include "core/unicode.h"
#include "formats/pictures/png_file.h"

namespace bouton::picture {
namespace {

constexpr std::int64_t max_runs_as_paths = 20'000;

double rounded(double number) { return std::round(number * 100) / 100 + 0.0; }

std::string pair(Point point) { return fmt::format("{} {}", rounded(point.x), rounded(point.y)); }

std::string offset(Point from, Point to) { return pair({to.x - from.x, to.y - from.y}); }

std::string hex(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

// XML has no way to write a control character or a broken one.
std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '&' || character == '<' || character == '>') {
      escaped += character == '&' ? "&amp;" : character == '<' ? "&lt;" : "&gt;";
    } else {
      const bool allowed = (character >= ' ' && character < 0xD800) ||
                           (character >= 0xE000 && character < 0xFFFE) || character > 0xFFFF;
      append_utf8(escaped, allowed ? character : U' ');
    }
  }
  return escaped;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view base64_digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t index = 0; index < 3; ++index)
      bits = bits << 8 | (index < group.size() ? static_cast<std::uint8_t>(group[index]) : 0U);
    for (std::size_t index = 0; index < 4; ++index)
      text += index <= group.size() ? base64_digits[bits >> (18 - 6 * index) & 63] : '=';
  }
  return text;
}

// Calls visit(x, y, length, index) for each run of one colour along a line.
template <typename Visit>
void visit_runs(const Image& image, Budget& budget, Visit visit) {
  for (std::int64_t y = 0; y < image.rows; ++y) {
    budget.step(image.columns / 8);
    const std::uint8_t* line = image.line(y);
    for (std::int64_t x = 0, end = 0; x < image.columns; x = end) {
      while (end < image.columns && line[end] == line[x]) ++end;
      visit(x, y, end - x, line[x]);
    }
  }
}

class SvgCanvas final : public Canvas {
 public:
  SvgCanvas(const Page& page, Writer& out) : out_(out) {
    const auto shown = [&](std::int64_t pixels) {
      return std::round(static_cast<double>(pixels) / page.unit);
    };
    out_ << fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
        R"(width="{0}" height="{1}" viewBox="0 0 {2} {3}" role="img" )"
        R"(font-family="DejaVu Sans, Helvetica, Arial, sans-serif">)"
        "\n<title>{4}</title>\n"
        R"(<rect width="{2}" height="{3}" fill="{5}"/>)"
        "\n",
        shown(page.width), shown(page.height), page.width, page.height, xml_text(page.title),
        hex(palette::paper));
  }

  void stamp(std::span<const Point> outline, std::span<const Point> centres,
             Colour colour) override {
    if (centres.empty()) return;
    std::string edges;
    for (std::size_t corner = 1; corner < outline.size(); ++corner)
      edges += 'l' + offset(outline[corner - 1], outline[corner]);
    out_ << fmt::format(R"(<path fill="{}" d=")", hex(colour));
    for (const Point centre : centres)
      out_ << 'M' << pair({centre.x + outline[0].x, centre.y + outline[0].y}) << edges << 'z';
    out_ << "\"/>\n";
  }

  void lines(std::span<const Segment> segments, double width, Colour colour) override {
    if (segments.empty()) return;
    out_ << fmt::format(R"(<path stroke="{}" stroke-width="{}" stroke-linecap="square" d=")",
                        hex(colour), rounded(width));
    for (const Segment& segment : segments)
      out_ << 'M' << pair(segment.from) << 'l' << offset(segment.from, segment.to);
    out_ << "\"/>\n";
  }

  void image(const Image& image, Rectangle place) override {
    out_ << fmt::format(
                R"svg(<g transform="translate({}) scale({} {})" shape-rendering="crispEdges">)svg",
                pair({place.left, place.top}), place.width / static_cast<double>(image.columns),
                place.height / static_cast<double>(image.rows))
         << '\n';
    if (!embed(image)) trace(image);
    out_ << "</g>\n";
  }

  void text(Point at, std::string_view text, const Type& type) override {
    constexpr std::array anchor_names{"start", "middle", "end"};
    out_ << fmt::format(R"(<text x="{}" y="{}" font-size="{}" text-anchor="{}" fill="{}")",
                        rounded(at.x), rounded(at.y), rounded(type.size),
                        anchor_names[static_cast<std::size_t>(type.anchor)], hex(type.colour));
    if (type.upwards) out_ << " transform=\"rotate(-90 " << pair(at) << ")\"";
    out_ << '>' << xml_text(text) << "</text>\n";
  }

  void finish() override { out_ << "</svg>\n"; }

 private:
  bool embed(const Image& image) {
    std::int64_t runs = 0;
    visit_runs(image, out_.budget(), [&](auto...) { ++runs; });
    if (!draws_png || runs <= max_runs_as_paths) return false;
    std::string file;
    if constexpr (draws_png) file = encode_png(image, out_.budget());
    out_ << fmt::format(R"(<image width="{}" height="{}" image-rendering="optimizeSpeed" )"
                        R"(style="image-rendering:pixelated" xlink:href="data:image/png;base64,)",
                        image.columns, image.rows)
         << base64(file) << "\"/>\n";
    return true;
  }

  // The page is white already.
  void trace(const Image& image) {
    std::vector<std::string> paths(image.palette.size());
    visit_runs(image, out_.budget(),
               [&](std::int64_t x, std::int64_t y, std::int64_t length, std::uint8_t index) {
                 if (image.palette[index] != palette::paper)
                   paths[index] += fmt::format("M{0} {1}h{2}v1h-{2}z", x, y, length);
               });
    for (std::size_t index = 0; index < paths.size(); ++index) {
      if (paths[index].empty()) continue;
      out_ << fmt::format(R"(<path fill="{}" d=")", hex(image.palette[index])) << paths[index]
           << "\"/>\n";
    }
  }

  Writer& out_;
};

}  // namespace

std::unique_ptr<Canvas> svg_canvas(const Page& page, Writer& out) {
  return std::make_unique<SvgCanvas>(page, out);
}

}  // namespace bouton::picture

// A figure for a paper: a title, panels that share labelled axes, and a legend.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/pictures/pen.h"

namespace bouton::picture {

// A cell never gets less than a pixel, so this is the most cells along a side of a figure.
constexpr std::int64_t max_side = 8200;
// What a picture takes for each cell at most: its image, the page with its margins, and the file.
constexpr std::uint64_t bytes_per_cell = 8;

struct Key {
  std::string label;
  Colour colour;
  Mark mark = Mark::square;
};

struct Panel {
  std::string title;
  std::function<void(Pen&)> draw;
};

struct Figure {
  // Sizes the panels, once they are added, so that together they span about `pixels`.
  // With a whole number of pixels to each cell, and square cells unless the grid is very oblong:
  void fit_cells(std::int64_t columns, std::int64_t rows, std::int64_t pixels);
  // In the proportions of a chart:
  void fit_chart(std::int64_t pixels);

  std::string title;
  std::string subtitle;
  Scale x;
  Scale y;
  std::vector<Panel> panels;
  std::int64_t panel_width = 0;  // in pixels
  std::int64_t panel_height = 0;
  std::vector<Key> keys;
  std::optional<Scale> colour_bar;  // what ramp() stands for
};

// How many of so many panels go in a row.
std::int64_t panels_across(std::size_t panels);

// The colours of an image whose cells are numbers from 0 to `most`.
class Shades {
 public:
  // The first entries of the palette, before the ramp.
  enum Special : std::uint8_t { paper, pale, vermilion, specials };

  explicit Shades(double most) : most_(most) {}

  static std::vector<Colour> palette();
  std::uint8_t index(double value) const;
  Colour colour(double value) const;

 private:
  double most_;
};

enum class FileType : std::uint8_t { svg, png };
void write_figure(const Figure& figure, FileType type, Writer& out, Budget& budget);

}  // namespace bouton::picture

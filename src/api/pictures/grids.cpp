// Heat maps and sheets: one cell of the picture for each position.
#include <algorithm>

#include "api/pictures/plots.h"
#include "core/text.h"

namespace bouton {
namespace {

using namespace picture;

constexpr std::int64_t max_values_as_keys = 8;
// A mark on a sparse sheet is at least this wide, so long as the marks leave most of it blank.
constexpr double least_mark_size = 2.2;
constexpr std::uint64_t max_enlarged_marks = 10'000;

// Where the cells of a slice go. One range is folded into rows.
class Lattice {
 public:
  explicit Lattice(const PlotData& data) : data_(data), box_(data.slices[0].numbers.table.box) {
    const std::int64_t last = box_.sides.back();
    columns_ = folded() ? std::min(data.row_length, last) : box_.sides.end()[-2];
    rows_ = folded() ? (last + columns_ - 1) / columns_ : last;
  }

  // A figure with its axes, and draw(pen, slice) for each panel.
  template <typename Draw>
  Figure figure(Draw draw) const {
    Figure figure;
    if (folded()) {
      const BigInt& first = box_.corner[0];
      const std::string heap =
          first == 0 ? data_.axes[0] : fmt::format("({} - {})", data_.axes[0], brief(first));
      figure.x = Scale::of_cells(fmt::format("{} mod {}", heap, columns_), 0, columns_);
      figure.y = Scale::of_cells(fmt::format("{} div {}", heap, columns_), 0, rows_);
    } else {
      figure.x = Scale::of_cells(data_.axes[0], box_.corner.end()[-2], columns_);
      figure.y = Scale::of_cells(data_.axes[1], box_.corner.back(), rows_);
    }
    for (const PlotData::Slice& slice : data_.slices)
      figure.panels.push_back({slice.title, [draw, &slice](Pen& pen) { draw(pen, slice); }});
    figure.fit_cells(columns_, rows_, data_.pixels);
    return figure;
  }

  // index_of(cell) picks from the palette, whose entry 1 fills out a last short row.
  template <typename IndexOf>
  Image paint(std::vector<Colour> palette, Budget& budget, IndexOf index_of) const {
    // The table runs up the columns and the image along the rows, so both are read in strips.
    constexpr std::int64_t strip_width = 64;
    Image image(columns_, rows_, std::move(palette), budget);
    for (std::int64_t left = 0; left < columns_; left += strip_width) {
      budget.step(rows_ * strip_width / 4);
      for (std::int64_t row = 0; row < rows_; ++row) {
        for (std::int64_t column = left; column < std::min(columns_, left + strip_width);
             ++column) {
          const std::uint64_t cell = folded() ? row * columns_ + column : column * rows_ + row;
          image.at(column, row) = cell < box_.cells ? index_of(cell) : 1;
        }
      }
    }
    return image;
  }

 private:
  bool folded() const { return data_.axes.size() == 1; }

  const PlotData& data_;
  const Box& box_;
  std::int64_t columns_;
  std::int64_t rows_;
};

// The palette of a sheet.
enum Spot : std::uint8_t { blank, absent, marked, first_only, second_only, spots };
constexpr std::array<Colour, spots> spot_colours{palette::paper, palette::pale, palette::ink,
                                                 palette::vermilion, palette::sky};

Spot spot_at(const PlotData::Slice& slice, std::uint64_t cell) {
  const std::int64_t first = slice.numbers.table.cells[cell];
  const std::int64_t second = slice.against ? slice.against->table.cells[cell] : first;
  if (first == 0) return second == 0 ? marked : first_only;
  if (second == 0) return second_only;
  return first == no_position_cell ? absent : blank;
}

void enlarge_marks(Image& image, Pen& pen) {
  std::array<std::vector<Point>, spots> points;
  for (std::int64_t row = 0; row < image.rows; ++row) {
    for (std::int64_t column = 0; column < image.columns; ++column) {
      const std::uint8_t spot = image.at(column, row);
      if (spot >= marked)
        points[spot].push_back({static_cast<double>(column), static_cast<double>(row)});
    }
  }
  for (const Spot spot : {marked, second_only, first_only})
    pen.marks(points[spot], Mark::square, least_mark_size, spot_colours[spot]);
}

}  // namespace

Figure heat_figure(const PlotData& data, Budget& budget) {
  const Spread spread(data, budget);
  const Shades shades(static_cast<double>(spread.most - spread.least));
  const bool few = spread.count() <= max_values_as_keys;
  const bool white_zero = !few && spread.zero && !data.zero.empty();
  const Lattice lattice(data);
  Figure figure = lattice.figure([=, &budget](Pen& pen, const PlotData::Slice& slice) {
    pen.cover(lattice.paint(Shades::palette(), budget, [&](std::uint64_t index) -> std::uint8_t {
      const std::int64_t cell = slice.numbers.table.cells[index];
      if (cell < 0) return cell == moon_cell ? Shades::vermilion : Shades::pale;
      const std::int64_t value = cell + slice.numbers.base;
      if (white_zero && value == 0) return Shades::paper;
      return shades.index(static_cast<double>(value - spread.least));
    }));
  });
  if (!few) figure.colour_bar = spread.scale(data.value);
  for (int step = 0; few && step < spread.count(); ++step) {
    const std::string name = step == 0 ? data.value + ' ' : "";
    figure.keys.push_back({name + std::to_string(spread.least + step), shades.colour(step)});
  }
  if (white_zero) figure.keys.push_back({data.zero, palette::paper});
  if (spread.moon) figure.keys.push_back({"loony", palette::vermilion});
  if (spread.absent) figure.keys.push_back({data.absent, palette::pale});
  return figure;
}

Figure sheet_figure(const PlotData& data, Budget& budget) {
  std::array<std::uint64_t, spots> counts{};
  for (const PlotData::Slice& slice : data.slices) {
    const std::uint64_t cells = slice.numbers.table.box.cells;
    budget.step(cells / 4);
    for (std::uint64_t cell = 0; cell < cells; ++cell) ++counts[spot_at(slice, cell)];
  }
  const bool sparse =
      counts[marked] + counts[first_only] + counts[second_only] <= max_enlarged_marks;
  const Lattice lattice(data);
  Figure figure = lattice.figure([=, &budget](Pen& pen, const PlotData::Slice& slice) {
    Image image =
        lattice.paint({spot_colours.begin(), spot_colours.end()}, budget,
                      [&](std::uint64_t cell) -> std::uint8_t { return spot_at(slice, cell); });
    pen.cover(image);
    if (sparse && pen.step() < least_mark_size) enlarge_marks(image, pen);
  });
  const auto add_key = [&](const std::string& label, Spot spot) {
    figure.keys.push_back({fmt::format("{} ({})", label, counts[spot]), spot_colours[spot]});
  };
  if (data.slices[0].against) {
    add_key(data.zero + " in both", marked);
    add_key("only in " + data.games[0], first_only);
    add_key("only in " + data.games[1], second_only);
  } else {
    add_key(data.zero, marked);
    add_key(data.other, blank);
  }
  if (counts[absent] > 0) add_key(data.absent, absent);
  return figure;
}

}  // namespace bouton

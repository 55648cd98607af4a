// Tables as figures. The first range runs across and the second up, from the bottom left.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/pictures/figure.h"
#include "tools/plotted.h"

namespace bouton {

// The figures refer to this, so it must outlive them.
struct PlotData {
  struct Slice {
    std::string title;
    PlotTable numbers;
    std::optional<PlotTable> against;  // a second game, to lay over a sheet
  };

  std::vector<Slice> slices;
  std::vector<std::string> axes;     // the names of the last ranges, which are drawn
  std::string value;                 // what a cell holds: "Grundy value"
  std::string zero;                  // what 0 means, if anything special: "P-position"
  std::string other;                 // and anything else, on a sheet: "N-position"
  std::string absent;                // and no_position_cell
  std::array<std::string, 2> games;  // the names of the two, if one is laid over the other
  std::int64_t row_length = 0;       // folds one range into rows
  bool logarithmic = false;          // a histogram's counts
  std::int64_t pixels = 0;
};

// The numbers that occur in all slices together, and the marks.
struct Spread {
  Spread(const PlotData& data, Budget& budget);
  std::int64_t count() const { return most - least + 1; }
  // From the least number, which lies at 0.
  picture::Scale scale(const std::string& label) const;

  std::int64_t least = 0;
  std::int64_t most = 0;
  bool zero = false;
  bool moon = false;
  bool absent = false;
};

picture::Figure scatter_figure(const PlotData& data, Budget& budget);
picture::Figure histogram_figure(const PlotData& data, Budget& budget);
picture::Figure heat_figure(const PlotData& data, Budget& budget);
picture::Figure sheet_figure(const PlotData& data, Budget& budget);

}  // namespace bouton

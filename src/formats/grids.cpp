// The formats of a table that people read: plain text and LaTeX. Both draw it as grids, one for
// each value of the axes before the last two, with the first cell at the top left.
#include <algorithm>

#include "core/text.h"
#include "engines/table/cone_game.h"
#include "formats/fields.h"
#include "formats/sheet.h"

namespace bouton {
namespace {

constexpr std::int64_t default_row_length = 10;

// One grid of a sheet. A single range is folded into rows, and a list of positions is one column.
class GridView {
 public:
  explicit GridView(const Sheet& sheet)
      : sheet_(sheet),
        axes_(sheet.sides.size()),
        outer_(axes_ < 2 ? 0 : axes_ - 2),
        size_(axes_ < 2 ? sheet.cells.size() : sheet.sides[axes_ - 2] * sheet.sides.back()) {
    if (axes_ > 1) {
      columns_ = sheet.sides.back();
    } else if (folded()) {
      columns_ = std::min(size_, sheet.row_length > 0 ? sheet.row_length : default_row_length);
    }
  }

  // Moves on to the next grid, if there is one.
  bool next() {
    first_ += size_;
    return next_cell(outer_, sheet_.sides);
  }

  std::int64_t rows() const { return (size_ + columns_ - 1) / columns_; }
  std::int64_t columns() const { return columns_; }
  std::int64_t columns_in(std::int64_t row) const {
    return std::min(columns_, size_ - row * columns_);
  }
  std::int64_t cell(std::int64_t row, std::int64_t column) const {
    return sheet_.cells[first_ + row * columns_ + column];
  }

  // "a = 3, b = 0"; empty if there is only one grid.
  std::string heading() const {
    std::vector<std::string> parts;
    for (std::size_t axis = 0; axis < outer_.size(); ++axis) {
      parts.push_back(sheet_.names[axis] + " = " + sheet_.label(axis, outer_[axis]));
    }
    return join(parts, ", ");
  }
  std::string corner() const {
    if (axes_ < 2) return join(sheet_.names, "");
    return sheet_.names[axes_ - 2] + "\\" + sheet_.names.back();
  }
  std::string row_label(std::int64_t row) const {
    if (axes_ == 0) return {};
    return axes_ == 1 ? sheet_.label(0, row * columns_) : sheet_.label(axes_ - 2, row);
  }
  std::string column_label(std::int64_t column) const {
    if (axes_ > 1) return sheet_.label(axes_ - 1, column);
    return folded() ? "+" + std::to_string(column) : sheet_.of;
  }

 private:
  bool folded() const { return axes_ == 1 && sheet_.positions.empty() && size_ > 0; }

  const Sheet& sheet_;
  std::size_t axes_;
  State outer_;
  std::int64_t size_;
  std::int64_t columns_ = 1;
  std::int64_t first_ = 0;
};

std::size_t widest_cell(const Sheet& sheet) {
  if (sheet.cells.size() == 0) return 1;
  const auto [least, greatest] = sheet.cells.bounds();
  std::size_t width = std::max<std::size_t>(1, sheet.text(greatest).size());
  for (std::uint64_t index = 0; least < 0 && index < sheet.cells.size(); ++index) {
    if (sheet.cells[index] < 0) width = std::max(width, sheet.text(sheet.cells[index]).size());
  }
  return width;
}

// A row may be far too long to build first.
void write_repeated(char letter, std::uint64_t count, Writer& out) {
  constexpr std::uint64_t at_once = 1024;
  for (; count > 0; count -= std::min(count, at_once)) {
    out << std::string(static_cast<std::size_t>(std::min(count, at_once)), letter);
  }
}

void write_aligned(std::string_view text, std::size_t width, Writer& out) {
  for (std::size_t length = text.size(); length < width; ++length) out << ' ';
  out << text;
}

void write_header(const GridView& grid, std::size_t margin, std::size_t width, Writer& out) {
  const std::string heading = grid.heading();
  out << '\n' << heading << (heading.empty() ? "" : "\n");
  write_aligned(grid.corner(), margin, out);
  out << " |";
  for (std::int64_t column = 0; column < grid.columns(); ++column)
    write_aligned(grid.column_label(column), width, out);
  out << '\n' << std::string(margin + 1, '-') << '+';
  write_repeated('-', grid.columns() * width, out);
  out << '\n';
}

std::string latex_cell(const Sheet& sheet, std::int64_t cell) {
  if (sheet.outcomes && cell >= 0) return fmt::format("$\\mathcal{{{}}}$", sheet.text(cell));
  return latex_text(sheet.text(cell));
}

}  // namespace

void write_text(const Sheet& sheet, Writer& out) {
  out << sheet.heading;
  GridView grid(sheet);
  const std::size_t width =
      1 + std::max(widest_cell(sheet), grid.column_label(grid.columns() - 1).size());
  std::size_t margin =
      std::max(grid.corner().size(), grid.rows() == 0 ? 0 : grid.row_label(grid.rows() - 1).size());
  for (const std::string& position : sheet.positions) margin = std::max(margin, position.size());

  do {
    write_header(grid, margin, width, out);
    for (std::int64_t row = 0; row < grid.rows(); ++row) {
      write_aligned(grid.row_label(row), margin, out);
      out << " |";
      for (std::int64_t column = 0; column < grid.columns_in(row); ++column) {
        const std::int64_t cell = grid.cell(row, column);
        write_aligned(cell == no_position_cell ? "." : sheet.text(cell), width, out);
      }
      out << '\n';
    }
  } while (grid.next());
}

void write_latex(const Sheet& sheet, Writer& out) {
  GridView grid(sheet);
  const auto spanning = [&](std::string_view text) {
    out << fmt::format("\\multicolumn{{{}}}{{l}}{{{}}} \\\\\n", grid.columns() + 1,
                       latex_text(text));
  };
  out << "\\begin{tabular}{r|";
  write_repeated('r', grid.columns(), out);
  out << "}\n";
  spanning(sheet.caption);
  do {
    if (!grid.heading().empty()) spanning(grid.heading());
    out << latex_text(grid.corner());
    for (std::int64_t column = 0; column < grid.columns(); ++column)
      out << " & " << latex_text(grid.column_label(column));
    out << " \\\\\n\\hline\n";
    for (std::int64_t row = 0; row < grid.rows(); ++row) {
      out << latex_text(grid.row_label(row));
      for (std::int64_t column = 0; column < grid.columns(); ++column) {
        out << " & "
            << (column < grid.columns_in(row) ? latex_cell(sheet, grid.cell(row, column)) : "");
      }
      out << " \\\\\n";
    }
  } while (grid.next());
  out << "\\end{tabular}\n";
}

}  // namespace bouton

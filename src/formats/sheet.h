// A table with everything needed to write it down, and its file formats.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/json.h"
#include "bouton/ruleset.h"
#include "engines/table/cells.h"
#include "formats/writer.h"

namespace bouton {

struct Sheet {
  // What a cell says: a number, P or N, "moon", a symbol, or nothing where there is no position.
  // The text lasts until the next call.
  std::string_view text(std::int64_t cell) const;
  // The same with outcomes as 0 and 1.
  std::string_view numeral(std::int64_t cell) const;
  // The coordinate that lies `step` along an axis.
  std::string label(std::size_t axis, std::int64_t step) const;

  // What the table is, in each format's own way.
  std::string heading;  // lines of text
  std::string caption;  // one line
  Json fields;

  std::string of;  // what the cells hold, which names their column
  bool outcomes = false;

  std::vector<std::string> names;  // of the axes
  Heaps corner;
  State sides;
  Cells cells;
  std::vector<std::string> spelt;
  // If not empty: the one axis runs through these positions rather than a range.
  std::vector<std::string> positions;
  // If not 0: a sequence is laid out in rows of this length.
  std::int64_t row_length = 0;

  mutable std::array<char, 24> digits{};  // holds the last text
};

// How the cells of a table become one sequence.
enum class Flattening : std::uint8_t { rows, antidiagonals, triangle };

struct TermOptions {
  bool bfile = false;
  std::optional<BigInt> offset;  // of a b-file; the first heap of one range unless told, else 0
  Flattening order = Flattening::rows;
};

void write_text(const Sheet& sheet, Writer& out);
void write_latex(const Sheet& sheet, Writer& out);
void write_csv(const Sheet& sheet, Writer& out);
void write_json(const Sheet& sheet, Writer& out);
// These two throw InputError, before writing anything, for a cell that the format cannot hold.
void write_npy(const Sheet& sheet, Writer& out);
void write_terms(const Sheet& sheet, const TermOptions& options, Writer& out);

}  // namespace bouton

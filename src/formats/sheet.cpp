// The formats of a table that programs read.
#include "formats/sheet.h"

#include <algorithm>
#include <bit>
#include <charconv>

#include "bouton/error.h"
#include "core/text.h"
#include "engines/table/cone_game.h"
#include "formats/fields.h"

namespace bouton {
namespace {

static_assert(std::endian::native == std::endian::little,
              "npy files are written as they lie in memory");

constexpr std::string_view npy_magic{"\x93NUMPY\x01\x00", 8};
constexpr std::size_t npy_alignment = 64;
constexpr std::size_t max_npy_axes = 32;

std::string npy_header(const Sheet& sheet, char kind, unsigned width) {
  std::string header = fmt::format(
      "{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}{}), }}", width == 1 ? '|' : '<',
      kind, width, join(View(sheet.sides), ", "), sheet.sides.size() == 1 ? "," : "");
  const std::size_t unpadded = npy_magic.size() + 2 + header.size() + 1;
  header.append((npy_alignment - unpadded % npy_alignment) % npy_alignment, ' ') += '\n';
  const std::string length = {static_cast<char>(header.size() % 256),
                              static_cast<char>(header.size() / 256)};
  return std::string(npy_magic) + length + header;
}

bool is_numeral(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

// Visits the cells in the given order. Only whole antidiagonals, or whole rows of the triangle,
// are taken, so that the terms are the start of the sequence of the endless table.
template <typename Visit>
void flatten(const Sheet& sheet, Flattening order, Visit visit) {
  if (order == Flattening::rows) {
    for (std::uint64_t cell = 0; cell < sheet.cells.size(); ++cell) visit(sheet.cells[cell]);
    return;
  }
  for (std::int64_t n = 0; n < std::min(sheet.sides[0], sheet.sides[1]); ++n) {
    for (std::int64_t k = 0; k <= n; ++k) {
      visit(sheet.cells[order == Flattening::triangle ? n * sheet.sides[1] + k
                                                      : k * sheet.sides[1] + n - k]);
    }
  }
}

}  // namespace

std::string_view Sheet::text(std::int64_t cell) const {
  if (outcomes && cell >= 0) return cell == 0 ? "P" : "N";
  return numeral(cell);
}

std::string_view Sheet::numeral(std::int64_t cell) const {
  if (cell >= 0) {
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), cell).ptr;
    return {digits.data(), static_cast<std::size_t>(end - digits.data())};
  }
  if (cell <= first_spelt_cell) return spelt[first_spelt_cell - cell];
  return cell == moon_cell ? "moon" : "";
}

std::string Sheet::label(std::size_t axis, std::int64_t step) const {
  return positions.empty() ? (corner[axis] + step).str() : positions[step];
}

void write_csv(const Sheet& sheet, Writer& out) {
  for (const std::string& name : sheet.names) out << name << ',';
  out << sheet.of << '\n';
  if (sheet.cells.size() == 0) return;
  State steps(sheet.sides.size());
  std::string outer;  // the fields before the last axis
  std::uint64_t index = 0;
  do {
    if (steps.size() > 1 && steps.back() == 0) {
      outer.clear();
      for (std::size_t axis = 0; axis + 1 < steps.size(); ++axis)
        outer += sheet.label(axis, steps[axis]) + ',';
    }
    const std::int64_t cell = sheet.cells[index++];
    if (cell == no_position_cell) continue;
    if (!steps.empty())
      out << outer << csv_field(sheet.label(steps.size() - 1, steps.back())) << ',';
    out << (cell > first_spelt_cell ? sheet.text(cell) : csv_field(sheet.text(cell))) << '\n';
  } while (next_cell(steps, sheet.sides));
}

void write_json(const Sheet& sheet, Writer& out) {
  Json axes = Json::array();
  for (std::size_t axis = 0; axis < sheet.sides.size(); ++axis) {
    const std::int64_t size = sheet.sides[axis];
    axes.push(Json()
                  .set("name", sheet.names[axis])
                  .set("first", sheet.corner[axis])
                  .set("last", sheet.corner[axis] + (size - 1))
                  .set("size", size));
  }
  Json head = sheet.fields;
  head.set("of", sheet.of).set("axes", axes).set("shape", sheet.sides);
  if (!sheet.positions.empty()) head.set("positions", sheet.positions);
  write_json_with_list(head, "values", sheet.cells.size(), out,
                       [&](std::uint64_t index, std::string& text) {
                         const std::int64_t cell = sheet.cells[index];
                         if (cell == no_position_cell) {
                           text += "null";
                         } else {
                           append_json_string(text, sheet.text(cell));
                         }
                       });
}

void write_npy(const Sheet& sheet, Writer& out) {
  if (!sheet.spelt.empty()) {
    throw InputError(fmt::format(
        "npy holds integers below 2^63, and this table has {}; use --format csv or json",
        quote(sheet.spelt[0])));
  }
  if (sheet.sides.size() > max_npy_axes)
    throw InputError(fmt::format("npy holds at most {} axes", max_npy_axes));
  const Cells& cells = sheet.cells;
  const auto [least, greatest] =
      cells.size() == 0 ? std::pair<std::int64_t, std::int64_t>() : cells.bounds();
  // An unsigned type holds twice as much.
  const unsigned width = Cells::width_for(least < 0 ? greatest : greatest / 2);
  out << npy_header(sheet, least < 0 ? 'i' : 'u', width);
  const char* bytes = reinterpret_cast<const char*>(cells.data());
  if (width == cells.width()) {
    out << std::string_view(bytes, cells.size() * width);
    return;
  }
  constexpr std::uint64_t cells_at_once = 1 << 14;
  std::string narrow;
  for (std::uint64_t first = 0; first < cells.size(); first += cells_at_once) {
    narrow.resize(std::min(cells_at_once, cells.size() - first) * width);
    for (std::size_t at = 0; at < narrow.size(); at += width, bytes += cells.width()) {
      for (unsigned byte = 0; byte < width; ++byte) narrow[at + byte] = bytes[byte];
    }
    out << narrow;
  }
}

void write_terms(const Sheet& sheet, const TermOptions& options, Writer& out) {
  // One range is indexed by its heap, so only its ends may be missing.
  const bool by_heap = sheet.sides.size() == 1 && sheet.positions.empty();
  std::int64_t missing = 0;
  std::int64_t leading = -1;
  flatten(sheet, options.order, [&](std::int64_t cell) {
    out.budget().step();
    if (cell == no_position_cell) {
      ++missing;
      return;
    }
    if (leading < 0) leading = missing;
    if (by_heap && options.bfile && missing > leading) {
      throw InputError(
          "a b-file has no gaps, but some heaps in this range are no position; use --format csv");
    }
    if (cell < 0 && !is_numeral(sheet.numeral(cell))) {
      throw InputError(
          fmt::format("a sequence holds integers, and this table has {}; use --format csv or json",
                      quote(sheet.numeral(cell))));
    }
  });
  const BigInt offset = options.offset.value_or(by_heap ? sheet.corner[0] + leading : 0);
  TermWriter terms(out, options.bfile ? std::optional(offset) : std::nullopt);
  flatten(sheet, options.order, [&](std::int64_t cell) {
    if (cell != no_position_cell) terms.add(sheet.numeral(cell));
  });
  terms.finish();
}

}  // namespace bouton

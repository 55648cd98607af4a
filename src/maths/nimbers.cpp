#include "maths/nimbers.h"

#include <algorithm>

#include "core/text.h"

namespace bouton {
namespace {

constexpr std::size_t max_rows = 64;
constexpr std::uint64_t max_columns = 64;

std::string place_value(std::uint64_t bit) {
  return bit < 10 ? std::to_string(1U << bit) : fmt::format("2^{}", bit);
}

}  // namespace

BigInt nim_sum(const Heaps& values) {
  BigInt sum;
  for (const BigInt& value : values) sum ^= value;
  return sum;
}

Grid binary_table(const std::vector<std::string>& labels, const Heaps& values,
                  std::uint64_t modulus) {
  std::uint64_t width = 1;
  for (const BigInt& value : values) width = std::max(width, value.bit_length());
  // Keep the columns that decide the move: those from the leftmost odd one down.
  const std::uint64_t top = width > max_columns && modulus == 2 && !nim_sum(values).is_zero()
                                ? std::max(nim_sum(values).bit_length(), max_columns)
                                : width;
  const std::uint64_t bottom = top - std::min(top, max_columns);
  const std::size_t shown = std::min({values.size(), labels.size(), max_rows});

  Grid grid{.title = "In binary",
            .header = {""},
            .mark = modulus == 2 ? "odd" : fmt::format("not a multiple of {}", modulus)};
  if (width > max_columns) grid.title += fmt::format(", {} of {} columns", max_columns, width);
  if (shown < values.size()) {
    grid.title +=
        fmt::format(", the first {} of {} rows (the counts cover all)", shown, values.size());
  }
  for (std::size_t row = 0; row < shown; ++row) grid.rows.push_back({labels[row]});
  grid.footer = {{"ones"}, {modulus == 2 ? "Nim-sum" : fmt::format("mod {}", modulus)}};
  for (std::uint64_t bit = top; bit-- > bottom;) {
    std::uint64_t ones = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
      const bool one = values[row].bit(bit);
      ones += one ? 1 : 0;
      if (row < shown) grid.rows[row].emplace_back(one ? "1" : "0");
    }
    if (ones % modulus != 0) grid.marked_columns.push_back(grid.header.size());
    grid.header.push_back(place_value(bit));
    grid.footer[0].push_back(std::to_string(ones));
    grid.footer[1].push_back(std::to_string(ones % modulus));
  }
  return grid;
}

}  // namespace bouton

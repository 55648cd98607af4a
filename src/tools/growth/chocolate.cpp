#include "tools/growth/chocolate.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <vector>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton::growth {
namespace {

// A bar of even side is the bar of half that side, with each cell doubled. One of odd side 2m + 1
// has bar m on its even cells and bar m + 1 on its odd ones.
bool lost_by_recursion(std::int64_t side, std::int64_t column, std::int64_t row) {
  while (side > 1) {
    if (side % 2 == 1 && column % 2 != row % 2) return false;
    side = (side + column % 2) / 2;
    column = (column + 1) / 2;
    row = (row + 1) / 2;
  }
  return true;
}

Bar by_recursion(std::int64_t side, Budget& budget) {
  Bar bar(side, budget);
  for (std::int64_t column = 1; column <= side; ++column) {
    budget.step(side);
    for (std::int64_t row = 1; row <= side; ++row)
      bar.at(column, row) = lost_by_recursion(side, column, row) ? 1 : 0;
  }
  return bar;
}

// Rule 60 along both axes, plus one cell of the bar before last.
Bar by_automaton(std::int64_t side, Budget& budget) {
  Bar now(side, budget);
  Bar before(side, budget);
  now.at(1, 1) = side > 0 ? 1 : 0;
  for (std::int64_t size = 2; size <= side; ++size) {
    budget.step(size * size / 8);
    // Going backwards lets the new bar overwrite the bar before last.
    for (std::int64_t i = size; i > 0; --i) {
      for (std::int64_t j = size; j > 0; --j) {
        before.at(i, j) = now.at(i, j) ^ now.at(i - 1, j) ^ now.at(i, j - 1) ^
                          now.at(i - 1, j - 1) ^ before.at(i - 1, j - 1);
      }
    }
    std::swap(now, before);
  }
  return now;
}

// The Sierpinski octahedron of radius 2r is six of radius r. Those that the plane at height
// radius - side misses are dropped, and the rest are the bar turned by 45 degrees.
Bar by_section(std::int64_t side, Budget& budget) {
  struct Octahedron {
    std::int64_t x, y, z, radius;
  };
  Bar bar(side, budget);
  const auto radius = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(side)));
  const std::int64_t height = radius - side;
  std::vector<Octahedron> open{{0, 0, 0, radius}};
  while (!open.empty()) {
    const auto [x, y, z, size] = open.back();
    open.pop_back();
    budget.step();
    if (std::abs(height - z) >= size) continue;
    if (size == 1) {
      bar.at((x + y + side + 1) / 2, (x - y + side + 1) / 2) = 1;
      continue;
    }
    const std::int64_t half = size / 2;
    for (const std::int64_t shift : {-half, half}) {
      open.push_back({x + shift, y, z, half});
      open.push_back({x, y + shift, z, half});
      open.push_back({x, y, z + shift, half});
    }
  }
  return bar;
}

}  // namespace

std::int64_t Bar::count() const { return std::count(cells_.begin(), cells_.end(), 1); }

std::int64_t expect_buildable(const BigInt& side, Construction construction) {
  const std::int64_t most =
      construction == Construction::automaton ? max_automaton_side : max_bar_side;
  if (side <= most) return side.small();
  throw LimitError(fmt::format("a bar of side {} is too large to build this way; the largest is {}",
                               brief(side), most));
}

Bar build_bar(std::int64_t side, Construction construction, Budget& budget) {
  expect_buildable(side, construction);
  if (construction == Construction::recursion) return by_recursion(side, budget);
  return construction == Construction::automaton ? by_automaton(side, budget)
                                                 : by_section(side, budget);
}

}  // namespace bouton::growth

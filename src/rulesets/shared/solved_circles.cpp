// Each minimum, maximum or alternative in a published condition is split into cases here, so that
// a case is a linear system. Games that are joins or Moore's Nim need no entry, unless it serves
// misère play.
#include "rulesets/shared/solved_circles.h"

#include <algorithm>

#include "core/text.h"

namespace bouton {
namespace {

std::vector<CircleCase> circle_7_3() {
  const std::string common = "a is least, b <= g, b + c + d = e + f + g, ";
  return {{common + "d <= f, a + b = e + d"}, {common + "f <= d, a + b = e + f"}};
}

std::vector<CircleCase> circle_7_4() {
  const std::string last = "a is least, a = f, b + c = d + e = g + a, a < b, a < e, ";
  return {{"a = b = 0, 0 < c = g = d + e + f"},
          {"a = b = c = d = e = f = g"},
          {"a is least, a = b, c = g, d = f, a + c = d + e, 0 < a < e"},
          {last + "a < c"},
          {last + "a < d"}};
}

// Subtracting the two invariant vectors empties a and one of b and d. The cases are those of the
// game that is left, written in the original heaps.
std::vector<CircleCase> circle_8_3() {
  const std::string odd_places = "a <= c, a <= e, a <= g, ";
  const std::string near = odd_places + "b <= d, b <= f, b <= h, ";
  const std::string far = odd_places + "d <= b, d <= f, d <= h, ";
  const std::string path =
      "Taking a from a, c, e, g and b from b, d, f, h keeps the outcome, and leaves path:3 on "
      "c, d, e, f, g, h";
  const std::string pentagon =
      "Taking a from a, c, e, g and d from b, d, f, h keeps the outcome, and leaves circular:2 on "
      "b, c, e, f + g, h";
  const std::string merged = "(f - d) + (g - a)";
  return {
      {near + "d = b, e = a, (c - a) = (f - b) + (g - a) + (h - b)", path},
      {near + "e = a, f = b, c + d = g + h", path},
      {far + fmt::format("(c - a) = (h - d), (b - d) + (c - a) = (e - a) + {0}, "
                         "(e - a) <= (b - d), {0} <= (b - d)",
                         merged),
       pentagon},
      {far + fmt::format("(c - a) = {}, (e - a) + (c - a) = (h - d) + (b - d), "
                         "(h - d) <= (e - a), (b - d) <= (e - a)",
                         merged),
       pentagon},
      {far + fmt::format("(e - a) = (h - d), {0} + (e - a) = (b - d) + (c - a), (b - d) <= {0}, "
                         "(c - a) <= {0}",
                         merged),
       pentagon},
  };
}

std::vector<CircleCase> circle_8_6() {
  const std::string common = "a = 0, b = h = c + d = f + g, ";
  return {{common + "e = b <= c + g"}, {common + "e = c + g <= b"}};
}

std::vector<CircleCase> triangles_and_diameters() {
  const std::string sums = "a + c + e = b + d + f, a <= d, c <= f, ";
  const std::string remark = "The smaller heaps of the three opposite pairs have Nim-sum 0";
  return {{sums + "b <= e, a^b^c = 0", remark}, {sums + "e <= b, a^c^e = 0", remark}};
}

std::vector<SolvedCircle> list_circles() {
  const std::string first = "Dufour and Heubach (2013)";
  const std::string invariance = "Kadam, Dufour and Heubach (2026)";
  const std::string extended = "P-positions of Extended Circular Nim";
  const std::string octagon = "b = d = f = h = a + c + e + g";
  // clang-format off
  return {
      {4, {1}, 2, first, {{"a = c, b = d"}}, true, {"1010"}},
      {5, {1}, 2, first, {{"a is greatest, b = e, a + b = c + d"}}, true, {"11111"}},
      {5, {1}, 3, first, {{"a = 0, b = e = c + d"}}, true},
      {6, {1}, 3, first, {{"a + b = d + e, b + c = e + f"}}, true, {"100100", "101010"}},
      {6, {1}, 4, first, {{"a is least, a + b = d + e, b + c = e + f, a^c^e = 0"}}},
      {6, {1, 2}, 2, extended, {{"a^d = b^e = c^f"}}},
      {6, {1, 2}, 3, extended, {{"a = d, b = e, c = f"}}, true, {"100100"}},
      {6, {2, 3}, 3, extended, triangles_and_diameters()},
      {7, {1}, 3, invariance, circle_7_3(), false, {"1111111", "110101-"}},
      {7, {1}, 4, "Dufour, Heubach and Vo (2021)", circle_7_4(), true},
      {7, {1, 2}, 4, extended, {{"a is least, a = b = e, c = g, d + f = a + c"}}, false, {"1111111"}},
      {7, {1, 2}, 5, extended, {{"a = 0, b = c = f = g = d + e"}}, true},
      {8, {1}, 3, invariance, circle_8_3(), false, {"10101010"}},
      {8, {1}, 6, first, circle_8_6()},
      {8, {1, 3}, 4, extended, {{"a = e, b = f, c = g, d = h"}}, true, {"10001000"}},
      {8, {1, 3}, 6, extended, {{"a = c = e = g, b = d = f = h"}}, true, {"10101010"}},
      {8, {1, 2, 3}, 6, extended, {{octagon + ", c < a"}, {octagon + " = 0"}}, true},
  };
  // clang-format on
}

}  // namespace

std::string SolvedCircle::spelling() const {
  if (steps.size() == 1) return fmt::format("circular:{}", width);
  return fmt::format("extended-circular:{}:{}", join(Heaps(steps.begin(), steps.end()), ","),
                     width);
}

const std::vector<SolvedCircle>& solved_circles() {
  static const std::vector<SolvedCircle> circles = [] {
    std::vector<SolvedCircle> all = list_circles();
    for (SolvedCircle& circle : all) {
      for (CircleCase& one : circle.cases) one.system = read_system(one.condition, circle.heaps);
    }
    return all;
  }();
  return circles;
}

std::vector<std::vector<std::size_t>> circle_readings(std::size_t n) {
  std::vector<std::vector<std::size_t>> readings;
  HeapSet order = first_places(n);
  for (std::size_t i = 0; i < 2 * n; ++i) {
    if (i == n) std::reverse(order.begin(), order.end());
    readings.push_back(order);
    std::rotate(order.begin(), order.begin() + 1, order.end());
  }
  return readings;
}

}  // namespace bouton

#include "tools/quantum/grover.h"

#include <algorithm>
#include <cmath>

namespace bouton::quantum {
namespace {

constexpr double pi = 3.14159265358979323846;

double theta(Search search) {
  return std::asin(std::sqrt(static_cast<double>(search.marked) / search.size));
}

// Rounds up, but not past a whole number that rounding errors have only just exceeded.
std::uint32_t round_up(double value) {
  return static_cast<std::uint32_t>(std::max(0.0, std::ceil(value - 1e-9)));
}

}  // namespace

double chance_after(Search search, std::uint32_t iterations) {
  const double amplitude = std::sin((2.0 * iterations + 1) * theta(search));
  return amplitude * amplitude;
}

std::uint32_t iteration_choices(std::uint32_t size) { return round_up(std::sqrt(size)); }

double mean_queries_of_try(std::uint32_t size) { return (iteration_choices(size) + 1) / 2.0; }

double chance_of_try(Search search) {
  if (search.marked == 0) return 0;
  if (search.marked == search.size) return 1;
  const double turns = 4.0 * iteration_choices(search.size);
  return 0.5 - std::sin(turns * theta(search)) / (turns * std::sin(2 * theta(search)));
}

std::uint32_t tries_for(std::uint32_t rows, double eps) {
  return std::max(1U, round_up((std::log(rows) - std::log(eps)) / std::log(1.5)));
}

std::uint32_t exact_iterations(std::uint32_t size) {
  return round_up(pi / (4 * theta({size, 1})) - 0.5);
}

double matched_phase(std::uint32_t size) {
  const double wanted = pi / (4.0 * exact_iterations(size) + 2);
  const double ratio = std::sin(wanted) * std::sqrt(size);
  // Where plain iterations are exact already the ratio is 1, and asin would magnify its rounding.
  return ratio > 1 - 1e-12 ? pi : 2 * std::asin(ratio);
}

}  // namespace bouton::quantum

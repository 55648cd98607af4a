// The patterns that `grow` knows, and their totals.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/evidence.h"
#include "core/reader.h"
#include "tools/growth/automaton.h"
#include "tools/growth/chocolate.h"

namespace bouton::growth {

constexpr std::int64_t max_terms = 1'000'000;

enum class Shape : std::uint8_t { square, hexagon, segment };

struct Pattern {
  // The names that --method takes for it. The first is the default.
  std::vector<std::string> methods() const;
  bool has_quadratics() const;
  // Where a lattice point lies in the plane, with neighbours 1 apart.
  std::array<double, 2> in_plane(Site site) const;

  std::string name;
  std::string title;
  std::string rule;
  std::string source;
  std::string unit;  // what is counted: "cell"
  Shape shape = Shape::square;
  bool triangular = false;  // the lattice's axes are 120 degrees apart
  // Empty for the chocolate bar, whose stages replace one another rather than add up.
  std::optional<Automaton> automaton;
  BigInt (*formula)(const BigInt& stage, Budget& budget) = nullptr;  // if one is proved
};

const std::vector<Pattern>& patterns();
// Throws InputError, with the nearest name.
const Pattern& pattern_named(std::string_view name);

// The way of building a chocolate bar that a method stands for.
Construction construction_of(std::string_view method);

// The total after each of these stages, by one of the pattern's methods.
Proved<Heaps> totals(const Pattern& pattern, const Range& stages, std::string_view method,
                     Budget& budget);

// The cell of the pattern `nim` that stands for a P-position of three heaps.
Site site_of_nim(const std::array<std::int32_t, 3>& heaps);

}  // namespace bouton::growth

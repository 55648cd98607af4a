#include "tools/growth/patterns.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "bouton/error.h"
#include "core/text.h"
#include "maths/binary_recursions.h"
#include "tools/growth/formulas.h"

namespace bouton::growth {
namespace {

constexpr Arms edge_arms = arms(E, N, W, S);

constexpr Arms across(Direction direction) { return arms(direction + 2, direction + 6); }

// Every piece is a copy of the first.
template <Arms fixed_arms>
constexpr Automaton copies() {
  return {fixed_arms, [](Site, Direction) { return fixed_arms; }};
}

std::string toothpick_paper(std::string_view entry) {
  return fmt::format("Applegate, Pol and Sloane, arXiv:1004.3036; OEIS {}", entry);
}

Heaps simulated_totals(const Automaton& automaton, const Range& stages, Budget& budget) {
  Heaps all(stages.first.is_zero() ? 1 : 0);
  std::uint64_t total = 0;
  simulate(automaton, expect_simulable(stages.last, budget), budget,
           [&](std::int64_t stage, std::span<const Placed> pieces) {
             total += pieces.size();
             if (stage >= stages.first) all.emplace_back(total);
           });
  return all;
}

}  // namespace

const std::vector<Pattern>& patterns() {
  static const std::vector<Pattern> all = {
      {.name = "ulam-warburton",
       .title = "The Ulam-Warburton automaton",
       .rule = "From one square cell, a cell turns on when exactly one of the four that share an "
               "edge with it is on.",
       .source = "Warburton, arXiv:1901.10565; OEIS A147562",
       .unit = "cell",
       .automaton = copies<edge_arms>(),
       .formula = ulam_warburton_total},
      {.name = "toothpick",
       .title = "The toothpick pattern",
       .rule = "From one upright toothpick, every free tip gets a new toothpick across it.",
       .source = toothpick_paper("A139250"),
       .unit = "toothpick",
       .shape = Shape::segment,
       .automaton = Automaton{arms(N, S), [](Site, Direction to) { return across(to); }},
       .formula = toothpick_total},
      {.name = "corner-toothpick",
       .title = "Toothpicks round a corner",
       .rule = "Toothpicks grow from half a toothpick at the corner of a quadrant, which they may "
               "not enter.",
       .source = toothpick_paper("A153006"),
       .unit = "toothpick",
       .shape = Shape::segment,
       .automaton = Automaton{arms(E),
                              [](Site tip, Direction to) {
                                return tip.x <= 0 && tip.y <= 0 ? Arms{} : across(to);
                              },
                              false},
       .formula = corner_total},
      {.name = "leftist-toothpick",
       .title = "Leftist toothpicks",
       .rule = "Toothpicks grow from a level one, but never on a tip that points right.",
       .source = toothpick_paper("A151566"),
       .unit = "toothpick",
       .shape = Shape::segment,
       .automaton =
           Automaton{arms(E, W), [](Site, Direction to) { return to == E ? Arms{} : across(to); }},
       .formula = leftist_total},
      {.name = "t-toothpick",
       .title = "T-toothpicks",
       .rule = "Every free tip gets the middle of a new T, whose stem points away from it.",
       .source = toothpick_paper("A160172"),
       .unit = "toothpick",
       .shape = Shape::segment,
       .automaton = Automaton{arms(E, W, S),
                              [](Site, Direction to) -> Arms { return across(to) | arms(to); }},
       .formula = t_toothpick_total},
      {.name = "y-toothpick",
       .title = "Y-toothpicks",
       .rule = "Every free tip gets the middle of a new Y, and all the Ys face the same way.",
       .source = toothpick_paper("A160120"),
       .unit = "toothpick",
       .shape = Shape::segment,
       .triangular = true,
       .automaton = copies<arms(E, N, SW)>()},
      {.name = "hex-ulam-warburton",
       .title = "The hexagonal Ulam-Warburton automaton",
       .rule = "From one hexagon, a cell turns on when exactly one of its six neighbours is on.",
       .source = toothpick_paper("A151723"),
       .unit = "cell",
       .shape = Shape::hexagon,
       .triangular = true,
       .automaton = copies<arms(E, NE, N, W, SW, S)>()},
      {.name = "eight-neighbour",
       .title = "The eight-neighbour automaton",
       .rule =
           "From one square cell, a cell turns on when exactly one of the eight round it is on.",
       .source = toothpick_paper("A151725"),
       .unit = "cell",
       .automaton = copies<arms(E, NE, N, NW, W, SW, S, SE)>()},
      {.name = "nim",
       .title = "The P-positions of three-heap Nim",
       .rule = "Stage n adds the P-positions of 2(n - 1) objects, each beside the one that has an "
               "object fewer in two heaps. They fill three arms of the Ulam-Warburton pattern.",
       .source = "Khovanova and Xiong, arXiv:1405.5942; OEIS A130665",
       .unit = "P-position",
       .automaton = Automaton{edge_arms,
                              [](Site tip, Direction) {
                                return -tip.y >= std::abs(tip.x) ? Arms{} : edge_arms;
                              }},
       .formula = nim_total},
      {.name = "chocolate",
       .title = "The poisoned chocolate bar",
       .rule = "Stage n marks the places for the poison on an n by n bar that lose for the player "
               "to move.",
       .source = "Okubo, Kashiwagi and Niida, arXiv:2602.20182",
       .unit = "losing place",
       .formula = lost_cells},
  };
  return all;
}

const Pattern& pattern_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Pattern& pattern : patterns()) {
    if (pattern.name == name) return pattern;
    names.push_back(pattern.name);
  }
  const std::string guess = nearest(name, names);
  throw InputError(fmt::format(
      "there is no pattern {}; {}", quote(name),
      guess.empty() ? "the patterns are " + in_words(names) : "did you mean " + guess + "?"));
}

std::vector<std::string> Pattern::methods() const {
  if (!automaton) return {"formula", "recursion", "automaton", "section"};
  if (formula == nullptr) return {"simulation"};
  return {"formula", "simulation"};
}

bool Pattern::has_quadratics() const { return formula == ulam_warburton_total; }

std::array<double, 2> Pattern::in_plane(Site site) const {
  const double x = site.x;
  const double y = site.y;
  return triangular ? std::array{x - y / 2, y * std::numbers::sqrt3 / 2} : std::array{x, y};
}

Construction construction_of(std::string_view method) {
  if (method == "automaton") return Construction::automaton;
  return method == "section" ? Construction::section : Construction::recursion;
}

Proved<Heaps> totals(const Pattern& pattern, const Range& stages, std::string_view method,
                     Budget& budget) {
  if (method == "simulation") {
    return {simulated_totals(*pattern.automaton, stages, budget),
            {"a simulation of every stage", MethodKind::table}};
  }
  if (stages.last - stages.first > max_terms) {
    throw LimitError(fmt::format("that is too long a sequence; the longest from there ends at {}",
                                 brief(stages.first + max_terms)));
  }
  const bool by_formula = method == "formula";
  if (!by_formula) expect_buildable(stages.last, construction_of(method));
  const auto terms = static_cast<std::uint64_t>((stages.last - stages.first).small() + 1);
  budget.expect_bytes(terms * (sizeof(BigInt) + stages.last.bit_length() / 4), "the sequence");
  Heaps all;
  for (BigInt stage = stages.first; stage <= stages.last; ++stage) {
    all.push_back(by_formula ? pattern.formula(stage, budget)
                             : build_bar(stage.small(), construction_of(method), budget).count());
  }
  if (by_formula) return {std::move(all), {"a recursion on the binary digits of the stage"}};
  return {std::move(all), {fmt::format("the bar built by {}", method), MethodKind::table}};
}

// Each binary digit is in two heaps or none. From the highest down, the heap that lacks it says
// whether to go straight on, left or right, and its value says how far.
Site site_of_nim(const std::array<std::int32_t, 3>& heaps) {
  constexpr std::array<int, 3> quarter_turns{0, 2, 6};
  Site site;
  int facing = N;
  int previous = 0;
  for (auto digits = static_cast<unsigned>(heaps[0] | heaps[1]); digits != 0;) {
    const auto digit = static_cast<std::int32_t>(std::bit_floor(digits));
    const int lacking = (heaps[0] & digit) == 0 ? 0 : (heaps[1] & digit) == 0 ? 1 : 2;
    facing = (facing + quarter_turns[(lacking - previous + 3) % 3]) % 8;
    site = {site.x + digit * unit_steps[facing].x, site.y + digit * unit_steps[facing].y};
    previous = lacking;
    digits -= digit;
  }
  return site;
}

}  // namespace bouton::growth

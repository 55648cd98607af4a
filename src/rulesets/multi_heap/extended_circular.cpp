// Extended Circular Nim: take from K heaps of a circle that are a chosen step apart.
#include "core/reader.h"
#include "core/text.h"
#include "rulesets/shared/circle_game.h"

namespace bouton {
namespace {

constexpr std::string_view usage = "extended-circular:STEPS:K HEAP...";

RulesetPtr make(std::span<const Text> parameters, Catalogue& /*catalogue*/) {
  expect_parameters(parameters, 2, 2, usage);
  const RangeSet ranges = read_set(parameters[0]);
  if (ranges.front().first == 0 || ranges.back().second > max_set_heaps) {
    refuse(parameters[0], fmt::format("each step must be from 1 to {}", max_set_heaps));
  }
  std::vector<std::size_t> steps;
  for (const auto& [first, last] : ranges) {
    for (auto step = static_cast<std::size_t>(first); step <= last; ++step) steps.push_back(step);
  }
  const std::size_t k = read_width(parameters[1]);
  return std::make_shared<CircleGame>(fmt::format("extended-circular:{}:{}", print_set(ranges), k),
                                      std::move(steps), k);
}

}  // namespace

Description describe_extended_circular() {
  return {
      .name = "extended-circular",
      .title = "Extended Circular Nim",
      .family = "many heaps",
      .usage = std::string(usage),
      .rules =
          "The n heaps stand in a circle. Choose a step s from STEPS and a heap to start "
          "from. Take any number from that heap and from the next K - 1 that are reached in "
          "steps of s, at least one token in all.",
      .source = "K. Suetsugu, Extended circular nim, arXiv:2501.12045.",
      .solved = {"The P-positions of STEPS:K = 1,2:2, 1,2:3, 1,3:2 and 2,3:K with K >= 3 on six "
                 "heaps; of 1,2:4 and 1,2:5 on seven; and of 1,3:2, 1,3:4, 1,3:6 and 1,2,3:6 on "
                 "eight.",
                 "Misère play of 1,2:3 on six heaps, 1,2:5 on seven, and 1,3:4, 1,3:6 and 1,2,3:6 "
                 "on eight keeps the normal outcome as long as some heap exceeds 1.",
                 "Every game that is a solved one with its heaps renumbered: a single step prime "
                 "to n is Circular Nim, and all the steps with K = 2 are Moore's Nim.",
                 "Sums and joins of solved games, as under setnim: a single step that shares a "
                 "factor with n makes a sum of circles."},
      .open = {"The other cases, such as 1,2:4, 1,3:3 and 2,3:2 on six heaps."},
      .notes = {"The paper's own list of solved cases could not be read. This one comes from going "
                "through every game on up to eight heaps, and is checked against search."},
      .examples = {"extended-circular:1,2:3 4 1 2 4 1 2",
                   "extended-circular:1,2:2 10^18 5 9 7 3 1"},
      .samples =
          {"extended-circular:{1..4}:{1..3} {0..2} {0..2} {0..2} {0..2} {0..2} {0..2}",
           "extended-circular:{1..2},{2..3}:{2..4} {0..2} {0..2} {0..2} {0..2} {0..2} {0..2}",
           "extended-circular:{1..2},3:{2..5} {0..2} {0..1} {0..2} {0..1} {0..2} {0..1} {1..2}",
           "extended-circular:1,3,{2..4}:{2..6} {0..2} {0..1} {0..1} {0..1} {0..2} {0..1} "
           "{0..1} {0..1}"},
      .make = make,
  };
}

}  // namespace bouton

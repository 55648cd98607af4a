// The figures that others have published about the multi-heap games, and what these rulesets
// refuse.
#include <algorithm>

#include "core/text.h"
#include "rulesets/shared/set_moves.h"
#include "support/support.h"
#include "tools/cube.h"

namespace bouton {
namespace {

// Visits a cube with the value of each position.
void for_each_value(const std::string& spelling, const Cube& cube,
                    const std::function<void(const State&, std::int64_t)>& visit) {
  Planner planner;
  const RulesetPtr rules = planner.ruleset(spelling);
  cube.for_each(planner.budget(), [&](std::uint64_t /*cell*/, const State& point) {
    visit(point, planner.value(rules->term(to_heaps(point)), false)->value.small());
  });
}

TEST(MultiHeapPublished, Positions) {
  int checked = 0;
  const Json entries = test::published("multi-heap");
  for (const Json& entry : entries.items()) {
    if (!entry.has("position")) continue;
    const Json answer = to_json(test::solve(entry["position"].as_string()));
    EXPECT_TRUE(entry.has("grundy") ? answer["grundy"].as_big() == entry["grundy"].as_big()
                                    : answer["outcome"].dump() == entry["outcome"].dump())
        << entry.dump();
    ++checked;
  }
  EXPECT_EQ(checked, 3);
}

TEST(MultiHeapPublished, FamiliesOfMooresNimOnThreeHeaps) {
  for_each_value("moore:2", Cube(3, 12), [](const State& x, std::int64_t value) {
    if (!std::is_sorted(x.begin(), x.end())) return;
    EXPECT_TRUE(x[0] != 0 || value == x[1] + x[2]);
    EXPECT_TRUE(x[0] != x[2] || value == 0);
    EXPECT_TRUE(x[0] != 1 || x[2] == 1 || value == 1 + x[1] + x[2]);
  });
}

TEST(MultiHeapPublished, ReducedPositionsOfExactSlowNim) {
  for (std::int64_t n = 3; n <= 5; ++n) {
    const Cube cube(static_cast<std::size_t>(n), 15 - 2 * n);
    for_each_value(
        fmt::format("slow-exact:{}", n - 1), cube, [n](const State& x, std::int64_t value) {
          const std::int64_t total = total_of(to_heaps(x)).small();
          if ((n - 1) * *std::max_element(x.begin(), x.end()) > total) return;
          const std::int64_t s = total % (2 * n - 2);
          const auto o =
              std::count_if(x.begin(), x.end(), [](std::int64_t heap) { return heap % 2 == 1; });
          EXPECT_EQ(value == 0, s < n - 2    ? o <= s
                                : s == n - 2 ? o % 2 == n % 2
                                             : o <= 2 * (n - 2) - s)
              << join(View(x), " ");
        });
  }
}

TEST(MultiHeapPublished, CircularNimOnFourHeaps) {
  for_each_value("circular:2", Cube(4, 5), [](const State& x, std::int64_t value) {
    EXPECT_EQ(value == 0, x[0] == x[2] && x[1] == x[3]);
  });
}

TEST(MultiHeapPublished, AuxiliaryNimIsWorthItsTokensFromAQuarterOfTheSquare) {
  Planner planner;
  Cube(4, 3).for_each(planner.budget(), [&](std::uint64_t /*cell*/, const State& others) {
    Heaps heaps = to_heaps(others);
    const BigInt total = total_of(heaps);
    heaps.insert(heaps.begin(), total * total / 4);
    EXPECT_EQ(planner.value(planner.ruleset("auxiliary")->term(heaps), false)->value,
              heaps[0] + total);
  });
}

TEST(MultiHeapRules, BadParametersAndPositionsAreRefused) {
  for (const char* line :
       {"circular 1 2 3", "circular:0 1 2", "circular:2:3 1 2", "path:x 1", "moore:0 1", "exact:2",
        "slow-moore:-1 3", "auxiliary:2 1 2", "extended-circular:2 1 2 3",
        "extended-circular:0,1:2 1 2 3", "setnim:1-4 1 2 3", "setnim:0-1 1 2", "setnim:1--2 1 2",
        "hypergraph:1-1 3", "hypergraph:1-2, 3 4", "hypergraph:1-3 1 2"}) {
    EXPECT_EQ(test::run(std::string("solve ") + line).status, 2) << line;
  }
}

}  // namespace
}  // namespace bouton

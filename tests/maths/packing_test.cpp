#include "maths/packing.h"

#include <algorithm>

#include "rulesets/shared/set_moves.h"
#include "support/support.h"
#include "tools/cube.h"

namespace bouton {
namespace {

SetFamily some_of(SetFamily edges, std::size_t count, std::mt19937_64& random) {
  std::shuffle(edges.begin(), edges.end(), random);
  edges.resize(std::min(count, edges.size()));
  return edges;
}

// The least cost of covering a graph's edges by single heaps and by halved components.
BigInt tutte_berge(const SetFamily& edges, const Heaps& heaps) {
  BigInt least = total_of(heaps);
  for (const HeapSet& rest : subsets(heaps.size(), 0, heaps.size())) {
    const Heaps kept = heaps_at(heaps, rest);
    BigInt cost = total_of(heaps) - total_of(kept);
    for (const HeapSet& component : components(induced(edges, rest)))
      cost += total_of(heaps_at(kept, component)) / 2;
    least = std::min(least, cost);
  }
  return least;
}

TEST(Packing, IsTheLongestPlay) {
  std::mt19937_64 random(1);
  Budget budget;
  const Cube cube(6, 2);
  for (int trial = 0; trial < 30; ++trial) {
    const SetFamily edges = some_of(subsets(6, 2, 4), 3 + random() % 12, random);
    const Gauge height = packing_height(edges, budget);
    std::vector<int> longest(cube.cells());
    cube.for_each(budget, [&](std::uint64_t cell, const State& point) {
      for (const HeapSet& edge : edges) {
        if (!contains(non_empty(point), edge)) continue;
        longest[cell] = std::max(longest[cell], longest[cell - cube.offset(edge)] + 1);
      }
      ASSERT_EQ(height(to_heaps(point)).small(), longest[cell]) << print_family(edges);
    });
  }
}

TEST(Packing, MeetsTheClosedFormsOnHugeHeaps) {
  std::mt19937_64 random(2);
  Budget budget;
  for (int trial = 0; trial < 300; ++trial) {
    const std::size_t n = 4 + random() % 5;
    const BigInt base = BigInt(random()) * random();
    Heaps heaps;
    for (std::size_t i = 0; i < n; ++i) heaps.push_back(base * (1 + random() % 2) + random() % 4);
    const SetFamily graph = some_of(subsets(n, 2, 2), 3 + random() % 10, random);
    const Allowance prompt(budget, 10'000'000);
    EXPECT_EQ(packing_height(graph, budget)(heaps).str(), tutte_berge(graph, heaps).str());
    EXPECT_EQ(packing_height(subsets(n, 3, 3), budget)(heaps).str(),
              uniform_height(heaps, 3).str());
    const SetFamily edges = some_of(subsets(n, 3, 4), 3 + random() % 15, random);
    const BigInt height = packing_height(edges, budget)(heaps);
    for (const std::size_t place : edges[0]) ++heaps[place];
    EXPECT_GT(packing_height(edges, budget)(heaps), height);
  }
}

}  // namespace
}  // namespace bouton

#include "maths/hypergraphs.h"

#include <algorithm>
#include <bit>
#include <map>

#include "core/text.h"
#include "maths/packing.h"

namespace bouton {
namespace {

using Formula = HypergraphLaw::Formula;

// Of the hypergraphs with all the edges of some sizes, those on least + greatest heaps are JM if
// no gap between sizes exceeds the least. Fewer heaps act as empty ones, so m = 0 and JM = T.
HypergraphLaw symmetric_law(const std::vector<std::size_t>& sizes, std::size_t n) {
  const std::size_t balance = sizes.front() + sizes.back();
  const auto wide = [&](std::size_t a, std::size_t b) { return b - a > sizes.front(); };
  if (n > balance || std::adjacent_find(sizes.begin(), sizes.end(), wide) != sizes.end()) return {};
  const std::string reason = fmt::format(
      "its edges are all the sets of certain sizes, with no gap between sizes above the least, and "
      "the least and the greatest size add up to {} the number of heaps",
      n < balance ? "more than" : "exactly");
  if (n < balance) return {Formula::height, reason};
  return n >= 3 ? HypergraphLaw{Formula::jenkyns_mayberry, reason} : HypergraphLaw{};
}

bool is_jm_graph(const SetFamily& edges, std::size_t n) {
  if (n > 6) return false;
  const std::vector<SetFamily> jm_graphs = {
      {{0, 1}, {0, 3}, {1, 2}, {2, 3}},
      {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}},
      {{0, 1}, {0, 4}, {1, 2}, {2, 3}, {3, 4}},
      {{0, 1}, {0, 2}, {0, 4}, {1, 2}, {1, 3}, {2, 3}},
      {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 4}, {2, 3}},
      {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 4}, {2, 5}},
  };
  for (const SetFamily& graph : jm_graphs) {
    if (graph.size() != edges.size() || support(graph).size() != n) continue;
    HeapSet order = first_places(n);
    do {
      if (induced(edges, order) == graph) return true;
    } while (std::next_permutation(order.begin(), order.end()));
  }
  return false;
}

bool intersecting(const SetFamily& edges, Budget& budget) {
  for (std::size_t i = 0; i < edges.size(); ++i) {
    budget.step(i * edges[i].size());
    for (std::size_t j = 0; j < i; ++j) {
      if (!meet(edges[i], edges[j])) return false;
    }
  }
  return true;
}

}  // namespace

std::vector<std::size_t> symmetric_sizes(const SetFamily& edges, std::size_t n) {
  std::map<std::size_t, std::uint64_t> counts;
  for (const HeapSet& edge : distinct(edges)) ++counts[edge.size()];
  std::vector<std::size_t> sizes;
  for (const auto& [size, count] : counts) {
    if (count != capped_binomial(n, size)) return {};
    sizes.push_back(size);
  }
  return sizes;
}

bool closed_downwards(const SetFamily& edges) {
  const SetFamily sorted = distinct(edges);
  for (const HeapSet& edge : sorted) {
    for (const std::size_t spared : edge) {
      HeapSet rest = edge;
      std::erase(rest, spared);
      if (!rest.empty() && !std::binary_search(sorted.begin(), sorted.end(), rest)) return false;
    }
  }
  return true;
}

// An edge is a transversal within a set exactly when the rest of the set holds no edge.
std::optional<HeapSet> smallest_transversal_free(const SetFamily& edges, std::size_t n,
                                                 Budget& budget) {
  const std::uint32_t count = std::uint32_t{1} << n;
  std::vector<std::uint32_t> masks;
  std::vector<bool> holds_edge(count);
  for (const HeapSet& edge : edges) {
    masks.push_back(static_cast<std::uint32_t>(mask_of(edge)));
    holds_edge[masks.back()] = true;
  }
  std::uint32_t best = 0;
  for (std::uint32_t set = 1; set < count; ++set) {
    budget.step(1 + masks.size() / 16);
    for (std::size_t place = 0; place < n && !holds_edge[set]; ++place) {
      holds_edge[set] = holds_edge[set & ~(std::uint32_t{1} << place)];
    }
    if (!holds_edge[set] || (best != 0 && std::popcount(set) >= std::popcount(best))) continue;
    const auto transversal = [&](std::uint32_t edge) {
      return (edge & ~set) == 0 && !holds_edge[set & ~edge];
    };
    if (std::none_of(masks.begin(), masks.end(), transversal)) best = set;
  }
  if (best == 0) return std::nullopt;
  HeapSet places = first_places(n);
  std::erase_if(places, [&](std::size_t place) { return (best >> place & 1) == 0; });
  return places;
}

HypergraphLaw law_of(const SetFamily& edges, std::size_t n, Budget& budget) {
  if (const std::vector<std::size_t> sizes = symmetric_sizes(edges, n); !sizes.empty()) {
    HypergraphLaw law = symmetric_law(sizes, n);
    if (law.formula != Formula::unknown) return law;
  }
  if (intersecting(minimal(edges), budget)) return {Formula::height, "every two edges meet"};
  if (is_jm_graph(distinct(edges), n)) {
    return {Formula::jenkyns_mayberry, "it is one of the six graphs that obey the formula"};
  }
  const auto small = [](const HeapSet& edge) { return edge.size() <= 3; };
  if (n <= max_transversal_heaps && std::all_of(edges.begin(), edges.end(), small) &&
      !smallest_transversal_free(edges, n, budget)) {
    return {Formula::height,
            "no edge has more than three heaps, and among the edges within any set of heaps one "
            "meets all the others"};
  }
  return {};
}

Gauge height_on(const SetFamily& edges, std::size_t n, Budget& budget) {
  SetFamily least = minimal(edges);
  if (symmetric_sizes(least, n).size() == 1) return uniform_height(least.front().size(), budget);
  return least.size() <= max_packing_edges ? packing_height(std::move(least), budget) : Gauge();
}

JmTerms jm_terms(const Heaps& heaps, const Gauge& height) {
  const BigInt least = *std::min_element(heaps.begin(), heaps.end());
  return {height(heaps), least, height(lowered_by(heaps, least))};
}

Heaps lowered_by(Heaps heaps, const BigInt& amount) {
  for (BigInt& heap : heaps) heap -= amount;
  return heaps;
}

}  // namespace bouton

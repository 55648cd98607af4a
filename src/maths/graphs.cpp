#include "maths/graphs.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>
#include <boost/graph/strong_components.hpp>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {

std::vector<std::uint32_t> strong_components(std::span<const std::uint32_t> first_head,
                                             std::span<const std::uint32_t> heads) {
  const std::size_t order = first_head.size() - 1;
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS> graph(order);
  for (std::size_t tail = 0; tail < order; ++tail) {
    for (std::uint32_t arc = first_head[tail]; arc < first_head[tail + 1]; ++arc) {
      boost::add_edge(tail, heads[arc], graph);
    }
  }
  std::vector<std::uint32_t> labels(order);
  boost::strong_components(
      graph, boost::make_iterator_property_map(labels.begin(), get(boost::vertex_index, graph)));
  return labels;
}

Matching maximum_matching(std::uint32_t order, std::span<const Arc> edges, Budget& budget) {
  if (order > most_matched_vertices) {
    throw LimitError(fmt::format("a maximum matching is found for at most {} vertices, not {}",
                                 most_matched_vertices, order));
  }
  using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
  const Graph graph(edges.begin(), edges.end(), order);
  std::vector<Graph::vertex_descriptor> mate(order);
  boost::extra_greedy_matching<Graph, Graph::vertex_descriptor*>::find_matching(graph, mate.data());

  const auto index = boost::get(boost::vertex_index, graph);
  boost::edmonds_augmenting_path_finder finder(graph, mate.data(), index);
  do {
    budget.step(order + edges.size());
  } while (finder.augment_matching());
  finder.get_current_matching(mate.data());

  // After the last, fruitless search the even vertices are the set D of Gallai and Edmonds.
  std::vector<int> states(order);
  finder.get_vertex_state_map(states.data());
  Matching matching{static_cast<std::uint32_t>(boost::matching_size(graph, mate.data()))};
  for (const int state : states) {
    matching.avoidable.push_back(state == boost::graph::detail::V_EVEN);
  }
  return matching;
}

}  // namespace bouton

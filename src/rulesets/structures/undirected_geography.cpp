// Geography on an undirected graph, whose outcome is a question about maximum matchings.
#include <map>

#include "core/text.h"
#include "maths/graphs.h"
#include "rulesets/shared/geography_rules.h"

namespace bouton {
namespace {

// The part of the graph that the token can reach, without the token's own vertex.
struct Remainder {
  Remainder(const std::vector<Edge>& arcs, std::int64_t token) {
    for (const Edge arc : arcs) numbers.emplace(arc.to, static_cast<std::uint32_t>(numbers.size()));
    for (const Edge arc : arcs) {
      if (arc.from == token) {
        neighbours.push_back(arc.to);
      } else if (arc.from < arc.to) {
        edges.emplace_back(numbers[arc.from], numbers[arc.to]);
      }
    }
  }

  std::map<std::int64_t, std::uint32_t> numbers;
  std::vector<Arc> edges;
  State neighbours;  // of the token
};

struct Analysis {
  std::uint32_t matched = 0;  // edges in a maximum matching of the remainder
  State winning;              // the neighbours that some such matching misses
};

class UndirectedGeography final : public Geography {
 public:
  explicit UndirectedGeography(std::vector<Edge> edges)
      : Geography("undirected-geography", std::move(edges), false) {}

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (!play.plain()) return std::nullopt;
    return Proved<Outcome>{analyse(heaps, context).winning.empty() ? Outcome::P : Outcome::N,
                           {"Fraenkel, Scheinerman and Ullman (1993)"}};
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    if (!play.plain()) return Coverage::none;
    for (const std::int64_t to : analyse(heaps, context).winning) {
      if (!moves.add(*this, to_heaps(after_move(*to_state(heaps), to)))) break;
    }
    return Coverage::all;
  }

  void explain(const Heaps& heaps, Play /*play*/, Working& working,
               Context& context) const override {
    const Analysis analysis = analyse(heaps, context);
    working.sentences.push_back(fmt::format(
        "Among the vertices that the token can reach, a maximum matching has {} with vertex {} "
        "and {} without it.",
        counted(analysis.matched + (analysis.winning.empty() ? 0 : 1), "edge"), heaps[0],
        analysis.matched));
    working.sentences.emplace_back(
        analysis.winning.empty()
            ? "So some maximum matching misses the token. The second player always has an edge "
              "of it to answer along, since otherwise the path played would enlarge it."
            : "So every maximum matching covers the token. The first player wins by always moving "
              "along an edge of one.");
  }

  // Each independent cycle, up to about one for every two vertices, doubles the paths to search.
  std::uint64_t estimate(View state) const override {
    const Remainder rest(live_arcs(state), state[0]);
    const std::size_t cycles = rest.edges.size() + rest.neighbours.size() - rest.numbers.size();
    return std::uint64_t{16} << std::min<std::size_t>({cycles, rest.numbers.size() / 2, 50});
  }

 private:
  Analysis analyse(const Heaps& heaps, Context& context) const {
    const State state = *to_state(heaps);
    const Remainder rest(live_arcs(state), state[0]);
    const Matching matching = maximum_matching(static_cast<std::uint32_t>(rest.numbers.size()),
                                               rest.edges, context.budget());
    Analysis analysis{matching.size};
    for (const std::int64_t vertex : rest.neighbours) {
      if (matching.avoidable[rest.numbers.at(vertex)]) analysis.winning.push_back(vertex);
    }
    return analysis;
  }
};

}  // namespace

Description describe_undirected_geography() {
  return {
      .name = "undirected-geography",
      .title = "Undirected Geography",
      .family = "structures",
      .usage = "undirected-geography[:EDGES] START",
      .rules =
          "Move a token along an edge; the vertex that it leaves is deleted. EDGES is a list "
          "such as 1-2,2-3, a graph6 string (its vertex 0 is vertex 1 here), or @FILE for a "
          "file in graph6 or with one edge a line.",
      .source =
          "A. S. Fraenkel, E. R. Scheinerman and D. Ullman, Undirected edge geography "
          "(1993).",
      .solved = {"The player to move wins exactly when every maximum matching covers the token, "
                 "by moving to a neighbour that some maximum matching of the rest misses."},
      .open = {"The Grundy value is PSPACE-complete (arXiv:2106.02114), so sums and misère play "
               "are searched."},
      .examples = {"undirected-geography:1-2,2-3,3-1,3-4 1", "undirected-geography:DQc 1"},
      .samples = {"undirected-geography:1-2,2-3,1-3,3-{1..7},4-5,{1..7}-6,{1..7}-{1..7},5-7 {1..7}",
                  "undirected-geography:1-2,2-3,3-4,4-5,5-1,{1..5}-6,{1..6}-7,{1..7}-8 {1..8}",
                  "undirected-geography 1"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        return std::make_shared<UndirectedGeography>(read_graph(parameters, false));
      },
  };
}

}  // namespace bouton

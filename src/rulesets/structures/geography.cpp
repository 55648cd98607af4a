// Geography on a directed graph. It has no theorem: see shared/geography_rules.h for its search.
#include "rulesets/shared/geography_rules.h"

namespace bouton {

Description describe_geography() {
  return {
      .name = "geography",
      .title = "Geography",
      .family = "structures",
      .usage = "geography[:ARCS] START",
      .rules =
          "Move a token along an arc; the vertex that it leaves is deleted. ARCS is a list "
          "such as 1-2,2-3, or @FILE for a file with one arc a line.",
      .source =
          "T. J. Schaefer, On the complexity of some two-person perfect-information games "
          "(1978).",
      .open = {"Deciding the winner is PSPACE-complete, so positions are searched. That takes "
               "linear time on an acyclic graph."},
      .examples = {"geography:1-2,1-3,2-3,3-1 1"},
      .samples = {"geography:1-2,1-{1..5},2-{1..5},{1..5}-3,3-{1..5},4-{1..5},{1..5}-{1..5} {1..5}",
                  "geography:1-2,2-3,3-4,4-1,2-4,4-2,3-{1..6},5-6,{1..6}-5 {1..4}", "geography 3"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        return std::make_shared<Geography>("geography", read_graph(parameters, true), true);
      },
  };
}

}  // namespace bouton

#include "tools/hypergraph_report.h"

#include <algorithm>
#include <numeric>

#include "bouton/error.h"
#include "core/text.h"
#include "maths/hypergraphs.h"
#include "rulesets/shared/set_moves.h"

namespace bouton {
namespace {

using Status = FormulaCheck::Status;

// The height of every cell of a cube: one more than that of its highest option.
class Heights {
 public:
  Heights(const SetFamily& edges, const Cube& cube, Budget& budget)
      : diagonal_(cube.offset(first_places(cube.heaps()))), heights_(budget) {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> plays;  // masks and offsets
    for (const HeapSet& edge : minimal(edges)) plays.emplace_back(mask_of(edge), cube.offset(edge));
    budget.expect_bytes(cube.cells() * sizeof(std::int32_t), "the table of heights");
    heights_.resize(static_cast<std::size_t>(cube.cells()));
    cube.for_each(budget, [&](std::uint64_t cell, const State& point) {
      std::uint64_t empty = 0;
      for (std::size_t i = 0; i < point.size(); ++i) empty |= std::uint64_t{point[i] == 0} << i;
      for (const auto& [mask, offset] : plays) {
        if ((mask & empty) == 0)
          heights_[cell] = std::max(heights_[cell], heights_[cell - offset] + 1);
      }
    });
  }

  JmTerms terms(std::uint64_t cell, View point) const {
    const std::int64_t least = *std::min_element(point.begin(), point.end());
    return {heights_[cell], least, heights_[cell - static_cast<std::uint64_t>(least) * diagonal_]};
  }

 private:
  std::uint64_t diagonal_;
  Buffer<std::int32_t> heights_;
};

FormulaCheck check_in(const Cube& cube, const Table& values, Budget& budget,
                      const std::function<BigInt(std::uint64_t, View)>& formula) {
  FormulaCheck check;
  std::int64_t fewest = INT64_MAX;
  cube.for_each(budget, [&](std::uint64_t cell, const State& point) {
    const std::int64_t tokens = std::accumulate(point.begin(), point.end(), std::int64_t{0});
    if (tokens >= fewest) return;
    const std::int64_t expected = formula(cell, point).small();
    if (expected == values.cells[cell]) return;
    fewest = tokens;
    check = {Status::refuted, {}, FormulaCheck::Failure{point, values.cells[cell], expected}};
  });
  return check;
}

FormulaCheck check_summed_jm(const SetFamily& edges, std::size_t split, const Cube& cube,
                             const Table& values, Budget& budget) {
  HeapSet later = first_places(cube.heaps());
  later.erase(later.begin(), later.begin() + static_cast<std::ptrdiff_t>(split));
  const Cube inner(later.size(), cube.bound());
  const Heights first(induced(edges, first_places(split)), Cube(split, cube.bound()), budget);
  const Heights second(induced(edges, later), inner, budget);
  return check_in(cube, values, budget, [&](std::uint64_t cell, View point) {
    const JmTerms a = first.terms(cell / inner.cells(), point.first(split));
    const JmTerms b = second.terms(cell % inner.cells(), point.subspan(split));
    return JmTerms{a.height + b.height, a.least + b.least, a.excess + b.excess}.value();
  });
}

void apply_theorems(const HypergraphLaw& law, HypergraphReport& report) {
  const auto settle = [](FormulaCheck& check, Status status, std::string reason) {
    check.status = status;
    check.reason = std::move(reason);
  };
  if (law.formula == HypergraphLaw::Formula::height) {
    settle(report.tetris, Status::proved, law.reason);
  } else if (report.transversal_free) {
    settle(report.tetris, Status::refuted,
           fmt::format("no edge within {} meets all the others there",
                       heaps_in_words(*report.transversal_free)));
  }
  if (law.formula == HypergraphLaw::Formula::jenkyns_mayberry) {
    settle(report.jm, Status::proved, law.reason);
  } else if (!report.connected || !report.minimal_transversal_free) {
    settle(report.jm, Status::refuted,
           report.connected ? "it is not minimal transversal-free" : "it is not connected");
  }
}

}  // namespace

SetFamily compound_of(Compound kind, const SetFamily& first, const SetFamily& second) {
  if ((first.size() + 1) * (second.size() + 1) > max_sets) {
    throw LimitError(fmt::format("the compound would pass the limit of {} edges", max_sets));
  }
  // In a selective compound either part may sit a move out.
  const SetFamily idle(kind == Compound::selective ? 1 : 0);
  const auto moves_of = [&](SetFamily edges) {
    edges.insert(edges.end(), idle.begin(), idle.end());
    return edges;
  };
  const std::size_t shift = support(first).size();
  SetFamily edges;
  for (const HeapSet& left : moves_of(first)) {
    for (const HeapSet& right : moves_of(second)) {
      edges.push_back(left);
      for (const std::size_t place : right) edges.back().push_back(shift + place);
    }
  }
  return distinct(edges);
}

HypergraphReport classify(const SetFamily& edges, const Cube& cube,
                          std::optional<std::size_t> split, Planner& planner) {
  Budget& budget = planner.budget();
  HypergraphReport report;
  report.connected = components(edges).size() == 1;
  const auto transversal = std::find_if(edges.begin(), edges.end(), [&](const HeapSet& edge) {
    budget.step(edges.size());
    return std::all_of(edges.begin(), edges.end(),
                       [&](const HeapSet& other) { return meet(edge, other); });
  });
  if (transversal != edges.end()) report.transversal = *transversal;
  report.transversal_free = smallest_transversal_free(edges, cube.heaps(), budget);
  report.minimal_transversal_free =
      report.transversal_free && report.transversal_free->size() == cube.heaps();

  const Table values = tabulate(cube.family(*planner.ruleset(hypergraph_spelling(edges))),
                                Quantity::grundy, planner);
  const Heights heights(edges, cube, budget);
  report.tetris = check_in(cube, values, budget, [&](std::uint64_t cell, View point) {
    return heights.terms(cell, point).height;
  });
  report.jm = check_in(cube, values, budget, [&](std::uint64_t cell, View point) {
    return heights.terms(cell, point).value();
  });
  if (split) report.summed_jm = check_summed_jm(edges, *split, cube, values, budget);
  apply_theorems(law_of(edges, cube.heaps(), budget), report);
  return report;
}

}  // namespace bouton

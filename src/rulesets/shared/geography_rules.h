// Vertex Geography on one fixed graph, directed or not. A state is the token's vertex, then the
// deleted vertices in ascending order. Printing leaves their edges out of the graph.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "bouton/ruleset.h"
#include "core/search_hints.h"
#include "rulesets/shared/graph_text.h"

namespace bouton {

class Geography : public Ruleset, public SearchHints {
 public:
  Geography(std::string name, std::vector<Edge> edges, bool directed);

  void moves(View state, Sink& sink) const override;
  // Keeps only the deleted vertices that the token could otherwise still run into.
  void canonicalize(State& state) const override;

  Heaps read(Text arguments) const override;
  std::string objection(const Heaps& heaps) const override;
  std::string print(const Heaps& heaps) const override;
  std::string describe(const Heaps& from, const Option& option) const override;

  std::uint64_t steps_per_option(View state) const override;
  // Equal weights leave the arcs in the order typed, which suits the output of `encode`.
  std::int64_t weight(View /*state*/) const override { return 0; }
  // Without a cycle a vertex is one position, and one pass over them is quickest.
  bool small_values() const override { return cyclic_; }

  // The arcs that the token can still reach, in the order typed for each vertex.
  std::vector<Edge> live_arcs(View state) const;

 protected:
  static State after_move(View state, std::int64_t to);

 private:
  using Index = std::uint32_t;  // a vertex's place in vertices_

  // vertices_.size() for a vertex without edges.
  Index index_of(std::int64_t vertex) const;
  std::span<const Index> heads(Index tail) const {
    return std::span(heads_).subspan(first_head_[tail], first_head_[tail + 1] - first_head_[tail]);
  }
  void link(bool directed);
  void find_strong_components();

  std::string name_;
  std::vector<Edge> edges_;  // as typed
  State vertices_;           // ascending
  std::vector<Index> first_head_;
  std::vector<Index> heads_;
  std::vector<Index> component_;
  std::vector<Index> component_arcs_;
  bool cyclic_ = false;

  // Scratch for canonicalize: marks_ is all zero between calls.
  mutable std::vector<std::uint8_t> marks_;
  mutable std::vector<Index> reached_;
};

}  // namespace bouton

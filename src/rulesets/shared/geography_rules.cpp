#include "rulesets/shared/geography_rules.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/reader.h"
#include "core/text.h"
#include "maths/graphs.h"

namespace bouton {
namespace {

constexpr const char* one_argument = "it takes one argument, the vertex of the token";

bool is_deleted(View state, std::int64_t vertex) {
  return std::binary_search(state.begin() + 1, state.end(), vertex);
}

}  // namespace

Geography::Geography(std::string name, std::vector<Edge> edges, bool directed)
    : Ruleset(spell_graph(name, edges), {.plain_heaps = false}),
      name_(std::move(name)),
      edges_(std::move(edges)) {
  for (const Edge edge : edges_) vertices_.insert(vertices_.end(), {edge.from, edge.to});
  std::sort(vertices_.begin(), vertices_.end());
  vertices_.erase(std::unique(vertices_.begin(), vertices_.end()), vertices_.end());
  vertices_.shrink_to_fit();
  link(directed);
  find_strong_components();
  marks_.resize(vertices_.size() + 1);
}

Geography::Index Geography::index_of(std::int64_t vertex) const {
  const auto guess = static_cast<std::size_t>(vertex - 1);
  if (guess < vertices_.size() && vertices_[guess] == vertex) return static_cast<Index>(guess);
  const auto found = std::lower_bound(vertices_.begin(), vertices_.end(), vertex);
  if (found != vertices_.end() && *found != vertex) return static_cast<Index>(vertices_.size());
  return static_cast<Index>(found - vertices_.begin());
}

void Geography::link(bool directed) {
  std::vector<Arc> arcs;
  for (const Edge edge : edges_) {
    if (edge.from == edge.to) continue;
    arcs.emplace_back(index_of(edge.from), index_of(edge.to));
    if (!directed) arcs.emplace_back(index_of(edge.to), index_of(edge.from));
  }
  first_head_.assign(vertices_.size() + 2, 0);
  for (const Arc& arc : arcs) ++first_head_[arc.first + 1];
  std::partial_sum(first_head_.begin(), first_head_.end(), first_head_.begin());
  std::vector<Index> next = first_head_;
  heads_.resize(arcs.size());
  for (const Arc& arc : arcs) heads_[next[arc.first]++] = arc.second;
}

void Geography::find_strong_components() {
  component_ = strong_components(first_head_, heads_);
  component_arcs_.resize(component_.size());
  for (Index tail = 0; tail < component_.size(); ++tail) {
    component_arcs_[component_[tail]] += static_cast<Index>(heads(tail).size());
    for (const Index head : heads(tail)) cyclic_ = cyclic_ || component_[head] == component_[tail];
  }
}

State Geography::after_move(View state, std::int64_t to) {
  State next(state.begin(), state.end());
  next.insert(std::upper_bound(next.begin() + 1, next.end(), state[0]), state[0]);
  next[0] = to;
  return next;
}

void Geography::moves(View state, Sink& sink) const {
  State next = after_move(state, 0);
  for (const Index head : heads(index_of(state[0]))) {
    next[0] = vertices_[head];
    if (!is_deleted(state, next[0]) && !sink.leave(next)) return;
  }
}

// A deleted vertex has a path to the token, so it matters only in the token's strong component.
void Geography::canonicalize(State& state) const {
  enum Mark : std::uint8_t { unseen, reached, deleted, blocking };
  const Index token = index_of(state[0]);
  const auto elsewhere = [&](std::int64_t vertex) {
    return component_[index_of(vertex)] != component_[token];
  };
  state.erase(std::remove_if(state.begin() + 1, state.end(), elsewhere), state.end());
  if (state.size() == 1) return;

  for (std::size_t at = 1; at < state.size(); ++at) marks_[index_of(state[at])] = deleted;
  marks_[token] = reached;
  reached_.assign(1, token);
  for (std::size_t next = 0; next < reached_.size(); ++next) {
    for (const Index head : heads(reached_[next])) {
      if (marks_[head] == deleted) marks_[head] = blocking;
      if (marks_[head] != unseen || component_[head] != component_[token]) continue;
      marks_[head] = reached;
      reached_.push_back(head);
    }
  }
  for (const Index vertex : reached_) marks_[vertex] = unseen;
  const auto out_of_reach = [&](std::int64_t vertex) {
    return std::exchange(marks_[index_of(vertex)], unseen) == deleted;
  };
  state.erase(std::remove_if(state.begin() + 1, state.end(), out_of_reach), state.end());
}

std::uint64_t Geography::steps_per_option(View state) const {
  const Index token = index_of(state[0]);
  const Index others = component_arcs_[component_[token]] - static_cast<Index>(heads(token).size());
  return 6 + state.size() + others / 3;
}

Heaps Geography::read(Text arguments) const {
  const std::vector<Text> typed = words(arguments);
  if (typed.size() != 1) refuse(arguments, one_argument);
  return {read_int(typed[0], "the vertex of the token", 1, largest_vertex)};
}

std::string Geography::objection(const Heaps& heaps) const {
  return heaps.empty() ? one_argument : "";
}

std::string Geography::print(const Heaps& heaps) const {
  if (heaps.empty()) return spelling();
  const State state = *to_state(heaps);
  std::vector<Edge> left;
  for (const Edge edge : edges_) {
    if (!is_deleted(state, edge.from) && !is_deleted(state, edge.to)) left.push_back(edge);
  }
  return fmt::format("{} {}", spell_graph(name_, left), state[0]);
}

std::string Geography::describe(const Heaps& from, const Option& option) const {
  return fmt::format("move the token from {} to {}", from[0], option.leaves[0].heaps[0]);
}

std::vector<Edge> Geography::live_arcs(View state) const {
  std::vector<Edge> arcs;
  std::vector<Index> reached{index_of(state[0])};
  std::vector<bool> seen(vertices_.size() + 1);
  std::vector<std::size_t> last_tail(vertices_.size(), SIZE_MAX);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Index head : heads(reached[next])) {
      if (head == reached[0] || is_deleted(state, vertices_[head])) continue;
      if (std::exchange(last_tail[head], next) == next) continue;
      arcs.push_back({vertices_[reached[next]], vertices_[head]});
      if (!seen[head]) reached.push_back(head);
      seen[head] = true;
    }
  }
  return arcs;
}

}  // namespace bouton

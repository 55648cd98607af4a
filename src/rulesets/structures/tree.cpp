// Tree Nim: take from a leaf of a forest. An emptied vertex is gone, which may expose its
// neighbour.
#include <algorithm>

#include "bouton/error.h"
#include "core/search_hints.h"
#include "core/text.h"
#include "rulesets/shared/few_heaps.h"
#include "rulesets/shared/graph_text.h"
#include "rulesets/shared/nim_like.h"
#include "rulesets/shared/tree_values.h"

namespace bouton {
namespace {

constexpr std::int64_t most_vertices = 10'000;

using Vertices = std::vector<std::size_t>;

// Heaps with everything but these vertices emptied.
template <typename Stacks>
Stacks only(const Stacks& stacks, const Vertices& vertices) {
  Stacks part(stacks.size());
  for (const std::size_t vertex : vertices) part[vertex] = stacks[vertex];
  return part;
}

Neighbours neighbours_in_forest(const std::vector<Edge>& edges) {
  Neighbours neighbours;
  Vertices root;
  const auto root_of = [&](std::size_t vertex) {
    while (root[vertex] != vertex) vertex = root[vertex] = root[root[vertex]];
    return vertex;
  };
  for (const Edge edge : edges) {
    if (std::max(edge.from, edge.to) > most_vertices) {
      throw LimitError(fmt::format("a tree has at most {} vertices", most_vertices));
    }
    const auto from = static_cast<std::size_t>(edge.from - 1);
    const auto to = static_cast<std::size_t>(edge.to - 1);
    while (root.size() <= std::max(from, to)) root.push_back(root.size());
    neighbours.resize(root.size());
    if (root_of(from) == root_of(to)) {
      throw InputError(
          fmt::format("the edge {}-{} closes a cycle, and a tree has none", edge.from, edge.to));
    }
    root[root_of(from)] = root_of(to);
    neighbours[from].push_back(to);
    neighbours[to].push_back(from);
  }
  return neighbours;
}

class Tree final : public Ruleset, public SearchHints {
 public:
  explicit Tree(const std::vector<Edge>& edges)
      : Ruleset(spell_graph("tree", edges), {}), neighbours_(neighbours_in_forest(edges)) {}

  void moves(View state, Sink& sink) const override {
    State next(state.begin(), state.end());
    for (std::size_t vertex = 0; vertex < next.size(); ++vertex) {
      if (degree(state, vertex) > 1) continue;
      for (next[vertex] = 0; next[vertex] < state[vertex]; ++next[vertex]) {
        if (!sink.leave(next)) return;
      }
    }
  }

  std::string objection(const Heaps& heaps) const override {
    if (heaps.size() > most_vertices) return fmt::format("it has at most {} stacks", most_vertices);
    if (heaps.size() >= neighbours_.size()) return "";
    return fmt::format("its edges name {} vertices, and each needs a stack", neighbours_.size());
  }

  bool split(View state, Sink& parts) const override {
    // A forest has as many trees as it has vertices less edges.
    std::size_t twice_trees = 0;
    for (std::size_t vertex = 0; vertex < state.size(); ++vertex) {
      if (state[vertex] != 0) twice_trees += 2 - degree(state, vertex);
    }
    if (twice_trees <= 2) return false;
    const State stacks(state.begin(), state.end());
    std::vector<State> states;
    std::vector<Piece> pieces;
    for (const Vertices& tree : trees(stacks)) {
      pieces.push_back({states.emplace_back(only(stacks, tree))});
    }
    parts.option(pieces, Turn::ends);
    return true;
  }

  std::optional<Proved<BigInt>> value(const Heaps& heaps, Context& context) const override {
    Proved<BigInt> total{0, {"Bouton (1901)"}};
    if (is_nim(heaps)) return Proved<BigInt>{nim_sum(heaps), total.method};
    const std::vector<Vertices> forest = trees(heaps);
    if (forest.size() == 1) return tabulated_tree_value(*this, neighbours_, heaps, false, context);
    for (const Vertices& tree : forest) {
      const auto part = context.value(term(only(heaps, tree)), false);
      if (!part) return std::nullopt;
      total.value ^= part->value;
      if (tree.size() > 2 && part->method.kind >= total.method.kind) total.method = part->method;
    }
    return total;
  }

  std::optional<bool> fickle(const Heaps& heaps, Context& /*context*/) const override {
    return is_nim(heaps) ? std::optional(nim_is_fickle(heaps)) : std::nullopt;
  }

  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, Play play,
                                         Context& context) const override {
    if (play.pass || is_nim(heaps)) return std::nullopt;
    if (const auto star = tripod_vertices(heaps)) {
      const Term tripod = as_tripod(heaps, *star, context);
      return tripod.rules->outcome(tripod.heaps, play, context);
    }
    if (play.misere && trees(heaps).size() == 1) {
      return outcome_by_value(tabulated_tree_value(*this, neighbours_, heaps, true, context));
    }
    if (play.misere || !dominant_leaf(heaps, 0)) return std::nullopt;
    return Proved<Outcome>{Outcome::N, {"Hennessey (2024)"}};
  }

  Coverage moves_to_value(const Heaps& heaps, bool pass, const BigInt& target, MoveList& moves,
                          Context& context) const override {
    if (pass) return Coverage::none;
    if (is_nim(heaps)) {
      for_each_nim_move(heaps, target, [&](std::size_t vertex, const BigInt& size) {
        return moves.add(*this, with_heap(heaps, vertex, size));
      });
      return Coverage::all;
    }
    if (target == 0 && tripod_vertices(heaps)) return Coverage::none;
    if (const auto leaf = dominant_leaf(heaps, target)) {
      return complete(heaps, *leaf, target, moves, context);
    }
    return moves_in_forest(heaps, target, moves, context);
  }

  Coverage winning_moves(const Heaps& heaps, Play play, MoveList& moves,
                         Context& context) const override {
    const auto star = tripod_vertices(heaps);
    if (!star) return Coverage::none;
    const Term tripod = as_tripod(heaps, *star, context);
    MoveList found(star->size());
    const Coverage coverage = tripod.rules->winning_moves(tripod.heaps, play, found, context);
    for (const Option& option : found.options()) {
      Heaps left = heaps;
      for (std::size_t at = 0; at < star->size(); ++at)
        left[(*star)[at]] = option.leaves[0].heaps[at];
      moves.add(*this, std::move(left));
    }
    return coverage;
  }

  void explain(const Heaps& heaps, Play play, Working& working, Context& context) const override {
    if (is_nim(heaps)) {
      working.sentences.emplace_back("Every stack that is left is a leaf, so this is Nim.");
    } else if (const auto star = tripod_vertices(heaps)) {
      const Term tripod = as_tripod(heaps, *star, context);
      working.sentences.push_back(fmt::format("This is {}.", quote(to_string(tripod))));
      tripod.rules->explain(tripod.heaps, play, working, context);
    } else if (const auto leaf = dominant_leaf(heaps, 0); leaf && !play.misere) {
      working.sentences.push_back(fmt::format(
          "Exactly one size of leaf {} makes a lost position, and it is at most the total of the "
          "other stacks. The leaf is larger than that, so it can be lowered to that size.",
          *leaf + 1));
    } else if (trees(heaps).size() == 1) {
      working.sentences.emplace_back(
          "Only leaves shrink, so every subtree has a table over the sizes of its leaves, in which "
          "each value is the least that is missing from the lines through it.");
    } else {
      working.sentences.emplace_back("The trees of a forest are separate games: their values add.");
    }
  }

  // Every choice of sizes for the leaves is a position, with an option for each token on them.
  std::uint64_t estimate(View state) const override {
    std::uint64_t positions = 1;
    std::uint64_t largest = 0;
    for (std::size_t vertex = 0; vertex < state.size(); ++vertex) {
      if (degree(state, vertex) <= 1) positions = saturating_product(positions, state[vertex] + 1);
      largest = std::max<std::uint64_t>(largest, state[vertex]);
    }
    return saturating_product(std::max(positions, largest), 3 * largest);
  }

 private:
  template <typename Stacks>
  std::size_t degree(const Stacks& stacks, std::size_t vertex) const {
    return live_degree(neighbours_, stacks, vertex);
  }

  template <typename Stacks>
  std::vector<Vertices> trees(const Stacks& stacks) const {
    std::vector<Vertices> forest;
    std::vector<bool> seen(stacks.size());
    const auto reach = [&](std::size_t vertex) {
      if (!seen[vertex] && stacks[vertex] != 0) forest.back().push_back(vertex);
      seen[vertex] = true;
    };
    for (std::size_t seed = 0; seed < stacks.size(); ++seed) {
      if (seen[seed] || stacks[seed] == 0) continue;
      const Vertices& tree = forest.emplace_back();
      reach(seed);
      for (std::size_t next = 0; next < tree.size() && tree[next] < neighbours_.size(); ++next) {
        for (const std::size_t other : neighbours_[tree[next]]) reach(other);
      }
    }
    return forest;
  }

  bool is_nim(const Heaps& heaps) const {
    for (std::size_t vertex = 0; vertex < heaps.size(); ++vertex) {
      if (heaps[vertex] != 0 && degree(heaps, vertex) > 1) return false;
    }
    return true;
  }

  // The centre and then the leaves, if all that is left is a centre with two or three leaves.
  std::optional<Vertices> tripod_vertices(const Heaps& heaps) const {
    Vertices left;
    for (std::size_t vertex = 0; vertex < heaps.size(); ++vertex) {
      if (heaps[vertex] != 0) left.push_back(vertex);
    }
    if (left.size() != 3 && left.size() != 4) return std::nullopt;
    for (std::size_t& vertex : left) {
      if (degree(heaps, vertex) + 1 != left.size()) continue;
      std::swap(vertex, left[0]);
      return left;
    }
    return std::nullopt;
  }

  static Term as_tripod(const Heaps& heaps, const Vertices& star, Context& context) {
    Heaps stacks(4);
    for (std::size_t at = 0; at < star.size(); ++at) stacks[at] = heaps[star[at]];
    return context.ruleset("tripod")->term(std::move(stacks));
  }

  // A value differs from a leaf by at most the total of the other stacks. So from a leaf that
  // exceeds that total by more than `target`, only a move in the leaf itself reaches the target.
  std::optional<std::size_t> dominant_leaf(const Heaps& heaps, const BigInt& target) const {
    const auto largest = std::max_element(heaps.begin(), heaps.end());
    const auto leaf = static_cast<std::size_t>(largest - heaps.begin());
    if (degree(heaps, leaf) > 1 || *largest <= others(heaps, leaf) + target) return std::nullopt;
    return leaf;
  }
  static BigInt others(const Heaps& heaps, std::size_t leaf) {
    BigInt total = -heaps[leaf];
    for (const BigInt& stack : heaps) total += stack;
    return total;
  }

  Coverage complete(const Heaps& heaps, std::size_t leaf, const BigInt& target, MoveList& moves,
                    Context& context) const {
    for (BigInt size = std::max(BigInt(0), target - others(heaps, leaf));; ++size) {
      Heaps left = with_heap(heaps, leaf, size);
      const auto known = context.value(term(left), false);
      if (!known) return Coverage::none;
      if (known->value != target) continue;
      moves.add(*this, std::move(left));
      return Coverage::all;
    }
  }

  Coverage moves_in_forest(const Heaps& heaps, const BigInt& target, MoveList& moves,
                           Context& context) const {
    const auto total = trees(heaps).size() > 1 ? value(heaps, context) : std::nullopt;
    if (!total) return Coverage::none;
    Coverage coverage = Coverage::all;
    for (const Vertices& tree : trees(heaps)) {
      const Term part = term(only(heaps, tree));
      const auto own = context.value(part, false);
      MoveList found(tree.size());
      if (!own || context.moves_to_value(part, false, own->value ^ total->value ^ target, found) !=
                      Coverage::all) {
        coverage = Coverage::some;
      }
      for (const Option& option : found.options()) {
        Heaps left = heaps;
        for (const std::size_t vertex : tree) left[vertex] = option.leaves[0].heaps[vertex];
        if (!moves.add(*this, std::move(left))) return coverage;
      }
    }
    return coverage;
  }

  Neighbours neighbours_;
};

}  // namespace

Description describe_tree() {
  return {
      .name = "tree",
      .title = "Tree Nim",
      .family = "structures",
      .usage = "tree[:EDGES] STACK...",
      .rules =
          "Each vertex of a forest, numbered from 1, holds a stack. Take any number from a "
          "leaf: a stack with at most one non-empty neighbour. An empty vertex is gone.",
      .source = "A. Hennessey, Tree and Tripod Nim, arXiv:2401.07943.",
      .solved = {"A forest is the sum of its trees, and trees of one or two vertices are Nim.",
                 "A centre with two or three leaves is a tripod.",
                 "As one leaf varies, each value occurs exactly once, and within the total of the "
                 "other stacks from the leaf. So a leaf larger than that total wins."},
      .open = {"Other trees are tabulated or searched. Paths are End-Nim, whose Grundy values are "
               "open."},
      .notes = {"The rule is reconstructed from the paper's abstract. It reproduces the paper's "
                "equivalence of the tripods with centres 2 and 5."},
      .examples = {"tree:1-2,2-3,2-4 3 5 2 7", "tree:1-2,2-3,3-4 10^18 3 4 5"},
      .samples = {"tree:1-2,2-3 {0..7} {0..7} {0..7}", "tree {0..9} {0..2}",
                  "tree:1-2,2-3,2-4 {0..4} {0..4} {0..4} {0..4}",
                  "tree:1-2,2-3,3-4 {0..14} {0..2} {1..2} {0..3}",
                  "tree:1-2,2-3,3-4,3-5 {0..3} {0..3} {1..3} {0..2} {0..2} {0..2}"},
      .make = [](std::span<const Text> parameters, Catalogue& /*catalogue*/) -> RulesetPtr {
        return std::make_shared<Tree>(read_graph(parameters, false));
      },
  };
}

}  // namespace bouton

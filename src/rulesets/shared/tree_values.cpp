#include "rulesets/shared/tree_values.h"

#include <algorithm>
#include <bit>
#include <map>

#include "maths/nim_box.h"
#include "rulesets/shared/nim_like.h"

namespace bouton {
namespace {

constexpr std::size_t most_vertices = 64;  // a subtree is a word, and the recursion is this deep
constexpr std::size_t most_leaves = 4;     // beyond this, faces make up most of a box
constexpr std::int64_t small_side = 128;

using Subtree = std::uint64_t;

class TreeTables {
 public:
  TreeTables(Neighbours neighbours, bool misere, Budget& budget)
      : neighbours_(std::move(neighbours)), misere_(misere), budget_(budget) {}

  // Keeps the tables if they serve these stacks, else starts afresh. False if that is too much.
  bool cover(const State& stacks) {
    State wider = stacks;
    bool covered = !largest_.empty();
    for (std::size_t vertex = 0; vertex < largest_.size(); ++vertex) {
      const bool inner = degree(stacks, vertex) > 1;
      if (stacks[vertex] == 0) continue;
      if (inner ? stacks[vertex] != largest_[vertex] : stacks[vertex] > largest_[vertex]) {
        covered = false;
      }
      // A second question suggests a sweep, which should not start afresh at every step.
      if (!inner) wider[vertex] = std::max(stacks[vertex] + stacks[vertex] / 4, largest_[vertex]);
    }
    if (covered) return true;
    if (!fits(stacks)) return false;
    boxes_.clear();
    largest_ = worth_widening(stacks, wider) ? wider : stacks;
    return true;
  }

  std::int64_t value(const State& stacks) {
    Subtree subtree = 0;
    for (std::size_t vertex = 0; vertex < stacks.size(); ++vertex) {
      if (stacks[vertex] != 0) subtree |= Subtree{1} << vertex;
    }
    if (std::popcount(subtree) <= 2) return nim_value(stacks, misere_);
    auto found = boxes_.find(subtree);
    if (found == boxes_.end()) found = boxes_.emplace(subtree, fill(stacks)).first;
    cell_.clear();
    for (const std::size_t leaf : found->second.leaves) cell_.push_back(stacks[leaf]);
    return found->second.values.at(cell_);
  }

 private:
  struct Box {
    std::vector<std::size_t> leaves;
    NimBox values;
  };

  std::size_t degree(const State& stacks, std::size_t vertex) const {
    return live_degree(neighbours_, stacks, vertex);
  }

  // No subtree has more leaves than the tree, and those of a box lie beside an inner vertex.
  State largest_box(const State& stacks) const {
    State sides;
    std::size_t leaves = 0;
    for (std::size_t vertex = 0; vertex < stacks.size(); ++vertex) {
      if (stacks[vertex] == 0) continue;
      leaves += degree(stacks, vertex) == 1 ? 1 : 0;
      const auto inner = [&](std::size_t other) { return degree(stacks, other) > 1; };
      if (std::any_of(neighbours_[vertex].begin(), neighbours_[vertex].end(), inner)) {
        sides.push_back(stacks[vertex]);
      }
    }
    std::sort(sides.rbegin(), sides.rend());
    sides.resize(leaves);
    return sides;
  }
  bool fits(const State& stacks) const {
    const State sides = largest_box(stacks);
    return sides.size() <= most_leaves && NimBox::fits(sides);
  }
  // Not if an unrelated question has left much larger leaves behind.
  bool worth_widening(const State& stacks, const State& wider) const {
    const auto near = [](std::int64_t side, std::int64_t wide) {
      return wide <= std::max(small_side, 2 * side);
    };
    return std::equal(stacks.begin(), stacks.end(), wider.begin(), near) && fits(wider);
  }

  Box fill(State stacks) {
    std::vector<std::size_t> leaves;
    for (std::size_t vertex = 0; vertex < stacks.size(); ++vertex) {
      if (stacks[vertex] != 0 && degree(stacks, vertex) == 1) leaves.push_back(vertex);
    }
    std::stable_sort(leaves.begin(), leaves.end(),
                     [&](std::size_t a, std::size_t b) { return largest_[a] > largest_[b]; });
    State corner;
    for (const std::size_t leaf : leaves) corner.push_back(largest_[leaf]);
    const auto face = [&](View cell) {
      for (std::size_t axis = 0; axis < cell.size(); ++axis) stacks[leaves[axis]] = cell[axis];
      return value(stacks);
    };
    return {leaves, NimBox(corner, face, budget_)};
  }

  Neighbours neighbours_;
  bool misere_;
  Budget& budget_;
  State largest_;  // the stacks that the boxes reach
  std::map<Subtree, Box> boxes_;
  State cell_;
};

}  // namespace

std::optional<Proved<BigInt>> tabulated_tree_value(const Ruleset& rules,
                                                   const Neighbours& neighbours,
                                                   const Heaps& stacks, bool misere,
                                                   Context& context) {
  std::optional<State> state = to_state(stacks);
  if (!state || neighbours.size() > most_vertices) return std::nullopt;
  state->resize(neighbours.size());
  auto& tables = context.cache<TreeTables>((misere ? "misere boxes " : "boxes ") + rules.spelling(),
                                           neighbours, misere, context.budget());
  if (!tables.cover(*state)) return std::nullopt;
  return Proved<BigInt>{tables.value(*state),
                        {"a table over the leaves of each subtree", MethodKind::table}};
}

}  // namespace bouton

// Sets of sums of heaps, as decision diagrams. A sum is given by how many heaps it has of each
// size. A node asks for the number of heaps of one size, the largest first; its children, one for
// each answer 0, 1, 2..., repeat from some point on. Equal sets are always the same node.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "bouton/budget.h"

namespace bouton {

class Diagrams {
 public:
  using Set = std::uint32_t;
  static constexpr Set nothing = 0;
  static constexpr Set everything = 1;

  // The children of a node for counts 0 to length - 1; the next is that for `loop` again.
  struct Shape {
    std::uint32_t length = 1;
    std::uint32_t loop = 0;
  };

  explicit Diagrams(Budget& budget);
  ~Diagrams();

  // `children` ask only about heaps smaller than `heap`.
  Set node(std::uint32_t heap, std::vector<Set> children, std::uint32_t loop);
  // A set that asks only about smaller heaps counts as having one child, itself.
  Shape shape(Set set, std::uint32_t heap) const;
  Set child(Set set, std::uint32_t heap, std::uint32_t count) const;

  Set unite(Set a, Set b);
  // The sums that are in `set` once a heap is added to them.
  Set shift(Set set, std::uint32_t heap);
  bool has_empty_sum(Set set) const;

 private:
  struct Store;
  std::unique_ptr<Store> store_;
};

}  // namespace bouton

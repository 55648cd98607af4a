// Misère quotients (Plambeck and Siegel), proved for any number of heaps up to a given size.
//
// The set of all P-positions is computed outright, as a decision diagram, by induction on the
// number of largest heaps: the P-positions with k of them follow from those with k - 1, so once a
// set recurs, the sets repeat for ever. Nothing is guessed, and so nothing is left to verify. The
// classes of the quotient are then the distinct sets that adding heaps makes of it.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "engines/quotient/diagrams.h"

namespace bouton {

// A sum of heaps, by their sizes.
using HeapSum = std::vector<std::uint32_t>;

struct Quotient {
  using Class = std::uint32_t;  // 0 is that of the empty sum

  std::size_t order() const { return losing.size(); }
  Class times(Class a, Class b) const;

  std::vector<bool> losing;
  std::vector<HeapSum> representatives;        // each with as few heaps as can be
  std::vector<Class> heap_classes;             // of heaps 0, 1, 2...
  std::map<Class, std::vector<Class>> adding;  // for a heap's class, its product with every class
};

class QuotientBuilder {
 public:
  // The diagrams recurse once for each heap size, and a browser's stack is small.
  static constexpr std::uint32_t max_heap = 1000;

  QuotientBuilder(bool misere, Budget& budget);

  // Adds the next heap size, given its options as sums of smaller heaps. Throws LimitError, and
  // changes nothing, if the quotient grows out of bounds: it may be infinite.
  void add_heap(std::vector<HeapSum> options);

  std::uint32_t largest_heap() const { return static_cast<std::uint32_t>(options_.size() - 1); }
  const Quotient& quotient() const { return quotient_; }

 private:
  using Set = Diagrams::Set;

  Set losing_sums(std::uint32_t heap, Set won);
  Set won_by_moving(std::uint32_t heap, Set losing);
  Quotient classes_of(Set losing);

  Budget& budget_;
  Diagrams diagrams_;
  std::vector<std::vector<HeapSum>> options_;
  std::vector<std::map<Set, Set>> losing_memo_;  // for each heap size
  std::vector<std::map<Set, Set>> moving_memo_;
  Set finished_;  // the sums that are won without moving
  Quotient quotient_;
};

}  // namespace bouton

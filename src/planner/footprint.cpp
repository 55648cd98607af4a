#include "planner/footprint.h"

#include <algorithm>

namespace bouton {

Footprint::Footprint(const Position& position) {
  for (const Component& component : position) {
    for (const Term& term : component.terms) {
      held += 2 * sizeof(Component) + sizeof(Term) + term.heaps.size() * sizeof(BigInt);
      for (const BigInt& heap : term.heaps) {
        // A digit stands for over three bits, and a text that doubles needs three bytes for it.
        const std::uint64_t bits = heap.bit_length();
        printed += bits;
        longest = std::max(longest, bits);
      }
    }
  }
}

}  // namespace bouton

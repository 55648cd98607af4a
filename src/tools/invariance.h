// Invariant vectors of a set game: the 0/1 vectors z such that x and x + z always have the same
// outcome in normal play. A vector is held as the set of heaps at which it is 1.
#pragma once

#include "maths/set_family.h"
#include "tools/cube.h"

namespace bouton {

// The most heaps on which vectors are tested, and the most vectors that are listed as proved.
inline constexpr std::size_t max_tested_heaps = 14;
inline constexpr std::size_t max_proved_vectors = 256;

// The vectors that follow from the theorems on P-positions. `sets` are maximal.
SetFamily proved_invariants(const SetFamily& sets, std::size_t n, Context& context);

// The smallest position, by tokens and then heap by heap, whose outcome a vector changes.
struct VectorFailure {
  HeapSet vector;
  State position;
  Outcome outcome = Outcome::P;
};

// Puts vectors to the outcomes in a cube.
class VectorTests {
 public:
  VectorTests(const Ruleset& rules, const Cube& cube, Planner& planner);

  std::optional<VectorFailure> failure(const HeapSet& vector) const;

  struct Survey {
    SetFamily survivors;  // without those that are sums of others
    // Of the vectors that are P-positions. The others all fail at the empty position.
    std::vector<VectorFailure> failures;
  };
  Survey survey() const;

 private:
  struct Lost {
    std::uint32_t tokens;
    std::uint32_t cell;
    std::uint16_t empty;  // masks of the heaps at either end of their range
    std::uint16_t full;
  };

  Cube cube_;
  Budget& budget_;
  Table outcomes_;
  Buffer<Lost> lost_;  // the P-positions, by tokens
};

// "1010".
std::string print_vector(const HeapSet& vector, std::size_t n);
// Throws InputError unless the text is n binary digits, not all 0.
HeapSet read_vector(std::string_view text, std::size_t n);

}  // namespace bouton

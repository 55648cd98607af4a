// Nim with a one-time pass. Write G(H) for the value of the heaps H while the pass is unused.
//
// H and one more heap z lose exactly when z = G(H): the losing z is the least one that no move in H
// and no pass rules out, which is the recurrence for G. So values of k heaps settle k + 1 heaps.
#pragma once

#include <optional>

#include "bouton/ruleset.h"
#include "maths/periodic_rows.h"

namespace bouton {

// The members answer for Nim's theorems of the same names, when a pass is in play.
class PassNim {
 public:
  PassNim(const Ruleset& nim, Context& context) : nim_(nim), context_(context) {}

  std::optional<Proved<BigInt>> value(const Heaps& heaps);
  std::optional<Proved<Outcome>> outcome(const Heaps& heaps, bool misere);
  Coverage moves_to_value(const Heaps& heaps, const BigInt& target, MoveList& moves);
  Coverage winning_moves(const Heaps& heaps, bool misere, MoveList& moves);
  std::optional<Periodicity> period(const Heaps& fixed, std::uint64_t limit);
  void explain(const Heaps& heaps, bool misere, Working& working);

 private:
  struct Lowering {
    BigInt from;
    BigInt to;
  };
  using Lowerings = std::vector<Lowering>;

  RowCache& rows();
  // G of all but the largest of these ascending heaps, by any engine.
  std::optional<Proved<BigInt>> completion(const Heaps& sorted);
  // The moves that make these ascending, non-empty heaps a P-position. Empty if out of reach.
  std::optional<Lowerings> winning_lowerings(const Heaps& sorted);
  std::optional<Lowerings> winning_lowerings_of_three(const Heaps& sorted);
  void add_each(const Heaps& heaps, const Lowerings& lowerings, MoveList& moves) const;

  const Ruleset& nim_;
  Context& context_;
};

}  // namespace bouton

// The P-positions of m-Modular Nim, which are finitely many, and the ways down to them.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "bouton/ruleset.h"
#include "rulesets/shared/few_heaps.h"

namespace bouton {

// Two heaps (Khovanova and Sarkar): the one heap that loses beside this one, if there is any.
std::optional<BigInt> modular_partner(const BigInt& modulus, const BigInt& heap);
// The first heaps of the losing pairs whose total is congruent to `total`. They share one total.
struct LosingPairs {
  BigInt first;
  BigInt last;  // so each pair totals first + last
};
LosingPairs modular_pairs(const BigInt& modulus, const BigInt& total);

// A position of Nim-sum 0 and this even total that is heapwise no larger than `heaps`. The total
// must not exceed what Bouton's move in the first possible heap leaves.
Heaps balanced_position(Heaps heaps, const BigInt& total, Budget& budget);
// Adds all such positions, for any even total. Returns `some` if there was too much to try.
Coverage add_balanced_positions(const Heaps& heaps, const BigInt& total, DistinctMoves& moves);

// The P-positions whose ascending heaps are no larger than the ascending `caps`.
class ModularList {
 public:
  ModularList(std::int64_t modulus, State caps, bool misere, Budget& budget);

  const std::set<State>& positions() const { return positions_; }
  std::int64_t largest_heap() const { return largest_heap_; }

 private:
  void fill_last_heap(State& heaps, std::int64_t cap);
  bool has_modular_move(const State& heaps, std::int64_t residue) const;
  bool has_nim_move(const State& heaps) const;
  void record(const State& heaps, std::int64_t residue);

  std::int64_t modulus_;
  bool misere_;
  Budget& budget_;
  std::set<State> positions_;
  Buffer<std::vector<const State*>> by_residue_;
  std::set<State> lines_;  // each P-position with any one heap left out
  std::int64_t largest_heap_ = 0;
};

}  // namespace bouton

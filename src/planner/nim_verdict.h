// Bouton's theorem for one row of Nim heaps, in either convention.
#pragma once

#include <cstdint>

#include "bouton/evidence.h"

namespace bouton {

// The heaps of a position that is one term of Nim, with no pass; null for any other.
const Heaps* nim_heaps_of(const Position& position);

class NimVerdict {
 public:
  NimVerdict(const Heaps& heaps, bool misere);

  static const Method& method();
  const BigInt& nim_sum() const { return nim_sum_; }
  Outcome outcome() const { return change_.is_zero() ? Outcome::P : Outcome::N; }
  // Whether a winning move is made in this heap, and what it leaves there.
  bool wins_in(const BigInt& heap) const { return !change_.is_zero() && heap.bit(top_bit_); }
  BigInt left_of(const BigInt& heap) const { return heap ^ change_; }

 private:
  BigInt nim_sum_;
  BigInt change_;
  std::uint64_t top_bit_;
};

}  // namespace bouton

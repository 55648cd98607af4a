// The moves from one heap to a given value, read off its nim-sequence. With a proved period the
// heap may be of any size.
#pragma once

#include <functional>
#include <optional>

#include "engines/sequence/nim_sequence.h"

namespace bouton {

// Calls `visit` with the non-empty heaps that each such move leaves, ascending, until it returns
// false. The sequence must have reached the heap.
void for_each_move_to(const NimSequence& sequence, const BigInt& heap, const BigInt& target,
                      Budget& budget, const std::function<bool(const Heaps&)>& visit);

// How many such moves there are, for a code with no three-way split and no repeating digit.
std::optional<BigInt> count_moves_to(const NimSequence& sequence, const BigInt& heap,
                                     std::uint64_t target, Budget& budget);

}  // namespace bouton

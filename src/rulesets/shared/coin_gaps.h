// Coins on a strip. Paired from the far end, the gaps within the pairs play as Nim heaps: a gap
// that the inner coin widens, the outer coin can narrow again.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton {

class CoinGaps {
 public:
  // Moves a coin, given by its index in `squares`, and returns whether more moves are wanted.
  using Slide = std::function<bool(std::size_t coin, const BigInt& square)>;

  explicit CoinGaps(Heaps squares) : squares_(std::move(squares)) {}

  // Pairs the coins with these indices, listed from the inside out. None can go below `floor`.
  void add_strip(std::span<const std::size_t> coins, const BigInt& floor);

  const Heaps& sizes() const { return sizes_; }
  // The moves that give the gaps this Nim-sum, narrowing one or widening it.
  void moves_to(const BigInt& target, const Slide& slide) const;
  Grid table() const;

 private:
  struct Pair {
    std::optional<std::size_t> inner;  // an odd coin out is paired with the end of the strip
    std::size_t outer;
    BigInt room;  // how far the inner coin can go
  };

  Heaps squares_;
  std::vector<Pair> pairs_;
  Heaps sizes_;
};

// The indices first to first + count - 1, in ascending order of their squares.
std::vector<std::size_t> from_the_inside(const Heaps& squares, std::size_t first,
                                         std::size_t count);
// "two coins stand on square 4", or empty.
std::string shared_square(Heaps squares);
// Lists the slides of the coins state[first] to state[last - 1], which form one strip.
bool slide_coins(State& state, std::size_t first, std::size_t last, std::int64_t floor, Sink& sink);
std::string describe_slide(const Heaps& from, const Heaps& to);

}  // namespace bouton

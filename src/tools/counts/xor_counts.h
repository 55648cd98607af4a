// How many ways there are to choose numbers whose Nim-sum is given.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "core/reader.h"

namespace bouton {

// Histograms hold values below this.
constexpr std::int64_t max_histogram_value = std::int64_t{1} << 22;
// Without regard to order, at most this many heaps are counted.
constexpr std::size_t max_unordered_heaps = 200;

// A number from each range.
BigInt count_in_ranges(const std::vector<Range>& ranges, const BigInt& target, Budget& budget);

// How often each value occurs, in a game that is played `copies` times.
struct Histogram {
  Buffer<BigInt> counts;
  std::size_t copies = 1;
};
// A position from each copy of each game.
BigInt count_in_histograms(const std::vector<Histogram>& games, const BigInt& target,
                           Budget& budget);

// The multisets of `heaps` items out of `items` that have some Nim-sum, given how many ordered
// choices of any number of items have it.
BigInt count_unordered(std::size_t heaps, const BigInt& items,
                       const std::function<BigInt(std::size_t)>& ordered, Budget& budget);

// The P-positions of Nim with a given number of heaps, in normal play, by the recursions of
// Khovanova and Xiong, "Nim Fractals" (2014).
class NimFractal {
 public:
  NimFractal(std::size_t heaps, Budget& budget);

  BigInt with_max(BigInt bound) const;
  BigInt with_total(const BigInt& bound);
  const BigInt& choose(std::size_t taken) const { return binomials_[taken]; }

 private:
  std::size_t heaps_;
  Budget& budget_;
  std::vector<BigInt> binomials_;
  std::map<BigInt, BigInt> by_total_;
};

}  // namespace bouton

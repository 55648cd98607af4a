// An axis: what it spans, and where its ticks go.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bouton/bigint.h"

namespace bouton::picture {

struct Tick {
  double at = 0;
  std::string label;
};

struct Scale {
  // The whole numbers first..first + count - 1, each in the middle of a cell. Numbers too long to
  // read are counted from the first, and the label says so.
  static Scale of_cells(const std::string& label, const BigInt& first, std::int64_t count);

  // Where a value lies, from 0 to 1.
  double share(double value) const { return (value - least) / (most - least); }
  // With this share of its length added at each end.
  Scale padded(double share) const;
  // At round numbers, and no more than this many steps apart.
  std::vector<Tick> ticks(double most_steps) const;

  enum class Numbers : std::uint8_t { whole, real, powers_of_ten };

  std::string label;
  double least = 0;
  double most = 1;
  Numbers numbers = Numbers::whole;
  std::int64_t zero = 0;  // the number that is written at 0
};

}  // namespace bouton::picture

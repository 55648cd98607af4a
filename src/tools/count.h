// Counts the positions of a selection: by formula for Nim, from histograms for other independent
// games, and otherwise one at a time as they stream past.
#pragma once

#include <optional>
#include <vector>

#include "tools/selection.h"

namespace bouton {

constexpr std::int64_t max_count_rows = 2'000'000;

// A count for each bound n on the largest of the ranges, or on their total.
struct Bounds {
  enum class Of : std::uint8_t { max, total };
  Of of = Of::max;
  std::optional<Range> at;  // every bound that the family reaches, unless told
  bool exactly = false;     // rather than at most
};

struct CountQuery {
  Selection selection;
  std::optional<Formula> sum;
  std::optional<Bounds> by;
};

struct Total {
  BigInt count;
  BigInt sum;
};

struct Counts {
  std::vector<Total> rows;  // one for each bound, or the only one
  BigInt first_bound;
  Method method;
};

Counts count(CountQuery query, Planner& planner);

}  // namespace bouton

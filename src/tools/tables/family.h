// Questions about the shape of a family.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engines/table/cost.h"
#include "planner/notation.h"

namespace bouton {

BigInt size_of(const Range& range);
BigInt& heap_at(Position& position, const Axis& axis);
// Why this is no position; empty if it is one.
std::string objection_to(const Position& position);

// The only term of a family, or null, and how it is played.
const Term* only_term(const Family& family);
Play play_of(const Family& family);

// Every heap of a family, term after term. A fixed one is a range of one value.
struct FlatFamily {
  explicit FlatFamily(const Family& family);
  // One more than each heap's largest size; empty if one reaches 2^62.
  std::optional<State> extents() const;

  std::vector<Range> ranges;
  std::vector<std::size_t> axes;  // the heap that each axis stands for
};

// The independent games of a family in normal play, whose values add. Those with ranges come in
// order, and whatever has no range is gathered in one more at the end.
std::vector<Family> factors_of(const Family& family);

// The family with one range replaced.
Family with_range(Family family, std::size_t axis, const Range& range);

// Unless the cost of a family fits the budget, throws LimitError, naming the largest part of the
// family that does.
void expect_affordable(const Family& family, const Budget& budget,
                       const std::function<Cost(const Family&)>& cost_of);
// For a route that holds this much for each cell, and takes this long over it.
Cost cost_per_cell(const Family& family, Cost each);

}  // namespace bouton

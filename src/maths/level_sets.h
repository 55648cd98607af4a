// The points of a box at which a function has a given value, listed without looking at the others.
#pragma once

#include <functional>

#include "bouton/position.h"
#include "maths/set_family.h"

namespace bouton {

using HeapsVisitor = std::function<bool(const Heaps&)>;  // returns false to stop
// A function of the heaps that one more token raises by 0 or 1, and so skips no value.
using Gauge = std::function<BigInt(const Heaps&)>;

// Visits every point from `low` to `high` at which the gauge equals `level`. The corners differ
// only at `free`, whose first place varies slowest, from its least value up. False if stopped.
bool for_each_on_level(const Gauge& gauge, const Heaps& low, const Heaps& high,
                       const std::vector<std::size_t>& free, const BigInt& level,
                       const HeapsVisitor& visit);

// So many tokens in all, out of these heaps.
struct Levy {
  HeapSet places;
  BigInt amount;
};

// Visits every way of taking all the levies, which have no heap in common and can be met. The
// first way empties earlier heaps before later ones. False if stopped.
bool for_each_sharing(Heaps heaps, const std::vector<Levy>& levies, const HeapsVisitor& visit);

}  // namespace bouton

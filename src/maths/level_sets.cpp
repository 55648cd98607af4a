#include "maths/level_sets.h"

#include <algorithm>

namespace bouton {
namespace {

// The least size of one heap, from `low` up to its size in `point`, at which the gauge reaches
// the level. Bisection alone would take as many probes as the heap has bits, so it takes turns with
// following the last slope and with stepping back from the upper end: gauges are nearly linear.
BigInt first_reaching(const Gauge& gauge, Heaps point, std::size_t place, BigInt low,
                      const BigInt& level) {
  BigInt high = point[place];
  point[place] = low;
  BigInt at_low = gauge(point);
  if (at_low >= level) return low;
  BigInt run = 1;
  BigInt rise = 1;
  BigInt back = 1;
  for (int turn = 0; high - low > 1; turn = (turn + 1) % 3) {
    const BigInt aim = turn == 0   ? low + (level - at_low) * run / rise
                       : turn == 1 ? high - back
                                   : (low + high) >> 1;
    point[place] = std::clamp(aim, low + 1, high - 1);
    const BigInt reached = gauge(point);
    if (reached >= level) {
      high = point[place];
      if (turn != 2) back = turn == 0 ? 1 : back * 2;
      continue;
    }
    if (reached > at_low) {
      run = point[place] - low;
      rise = reached - at_low;
    }
    low = point[place];
    at_low = reached;
  }
  return high;
}

// Takes `amount` afresh from the first `count` places, the earliest first.
void take_greedily(const Heaps& full, const HeapSet& places, std::size_t count, BigInt amount,
                   Heaps& left) {
  for (std::size_t i = 0; i < count; ++i) {
    const BigInt taken = std::min(amount, full[places[i]]);
    left[places[i]] = full[places[i]] - taken;
    amount -= taken;
  }
}

// Shifts one token of the levy to a later heap; after the last way, starts again and returns false.
bool next_sharing(const Heaps& full, const Levy& levy, Heaps& left) {
  BigInt earlier;
  for (std::size_t i = 0; i < levy.places.size(); ++i) {
    const std::size_t place = levy.places[i];
    if (earlier > 0 && left[place] > 0) {
      --left[place];
      take_greedily(full, levy.places, i, earlier - 1, left);
      return true;
    }
    earlier += full[place] - left[place];
  }
  take_greedily(full, levy.places, levy.places.size(), levy.amount, left);
  return false;
}

}  // namespace

// Fixes one heap after another. `lower` and `upper` are the corners of what is left of the box; as
// long as the level lies between their gauges, some point between them is on it.
bool for_each_on_level(const Gauge& gauge, const Heaps& low, const Heaps& high,
                       const std::vector<std::size_t>& free, const BigInt& level,
                       const HeapsVisitor& visit) {
  const auto inverted = [&](std::size_t place) { return low[place] > high[place]; };
  if (std::any_of(free.begin(), free.end(), inverted)) return true;
  if (gauge(low) > level || gauge(high) < level) return true;
  Heaps lower = low;
  Heaps upper = high;
  for (std::size_t fixed = 0;;) {
    const bool lowest_will_do = fixed < free.size() && gauge(lower) == level;
    for (; fixed < free.size(); ++fixed) {
      const std::size_t place = free[fixed];
      if (!lowest_will_do) lower[place] = first_reaching(gauge, upper, place, low[place], level);
      upper[place] = lower[place];
    }
    if (!visit(upper)) return false;
    for (;; --fixed) {
      if (fixed == 0) return true;
      const std::size_t place = free[fixed - 1];
      upper[place] = ++lower[place];
      if (lower[place] <= high[place] && gauge(lower) <= level) break;
      lower[place] = low[place];
      upper[place] = high[place];
    }
  }
}

bool for_each_sharing(Heaps heaps, const std::vector<Levy>& levies, const HeapsVisitor& visit) {
  const Heaps full = heaps;
  for (const Levy& levy : levies) {
    take_greedily(full, levy.places, levy.places.size(), levy.amount, heaps);
  }
  const auto advance = [&](const Levy& levy) { return next_sharing(full, levy, heaps); };
  do {
    if (!visit(heaps)) return false;
  } while (std::find_if(levies.begin(), levies.end(), advance) != levies.end());
  return true;
}

}  // namespace bouton

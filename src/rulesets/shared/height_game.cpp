#include "rulesets/shared/height_game.h"

#include <algorithm>

#include "core/text.h"

namespace bouton {
namespace {

// The options through one edge that leave at least `floor` in its heaps.
struct OptionBox {
  OptionBox(const Heaps& heaps, const HeapSet& edge, Take take, const BigInt& floor)
      : low(heaps), high(heaps) {
    for (const std::size_t place : edge) {
      low[place] = floor;
      if (take == Take::some_from_each) --high[place];
    }
  }
  Heaps low;
  Heaps high;
};

// The options of a given value with m > z. The value fixes their y, and their m modulo y + 1. Some
// edge is left untouched, so m falls by at most y: that leaves one choice for it.
bool add_short_options(const HeightGame& game, const Heaps& heaps, const HeapSet& edge,
                       const BigInt& target, DistinctMoves& moves) {
  const BigInt excess = (isqrt(target * 8 + 1) - 1) / 2;
  const BigInt smallest = *std::min_element(heaps.begin(), heaps.end());
  const BigInt least = smallest - (smallest - target - 1) % (excess + 1);
  if (least <= target) return true;
  const OptionBox box(heaps, edge, game.take, least);
  const Gauge above = [&](const Heaps& to) { return game.height(lowered_by(to, least)); };
  if (above(box.low) > excess) return true;
  const auto on_edge = [&](std::size_t place) { return heaps[place] == least; };
  if (std::count(heaps.begin(), heaps.end(), least) >
      std::count_if(edge.begin(), edge.end(), on_edge)) {
    return for_each_on_level(above, box.low, box.high, edge, excess, moves.adder());
  }
  // No untouched heap is the smallest, so one on the edge has to be.
  return std::all_of(edge.begin(), edge.end(), [&](std::size_t pinned) {
    Heaps high = box.high;
    high[pinned] = std::min(high[pinned], least);
    return for_each_on_level(above, box.low, high, edge, excess, moves.adder());
  });
}

// The options of a given value with m <= z, which have that height. Options of the right height
// with m > z may be countless, so after a few the listing starts over with another heap lowest.
// False if the list is full; `complete` is cleared if some options may have been missed.
bool add_long_options(const HeightGame& game, const Heaps& heaps, HeapSet edge,
                      const BigInt& target, DistinctMoves& moves, bool& complete) {
  constexpr int patience = 32;
  const OptionBox box(heaps, edge, game.take, 0);
  for (std::size_t turn = 0; turn < edge.size(); ++turn) {
    int misses = 0;
    const auto offer = [&](const Heaps& to) {
      return jm_terms(to, game.height).long_game() ? moves.add(to) : ++misses < patience;
    };
    if (for_each_on_level(game.height, box.low, box.high, edge, target, offer)) return true;
    if (misses < patience) return false;
    std::rotate(edge.begin(), edge.begin() + 1, edge.end());
  }
  complete = false;
  return true;
}

}  // namespace

BigInt HeightGame::value(const Heaps& heaps) const {
  return jenkyns_mayberry ? jm_terms(heaps, height).value() : height(heaps);
}

Coverage HeightGame::moves_to_value(const Heaps& heaps, const BigInt& target,
                                    DistinctMoves& moves) const {
  if (!jenkyns_mayberry) return moves_to_height(heaps, target, moves);
  if (target >= height(heaps) || target == value(heaps)) return Coverage::all;
  bool complete = true;
  const bool every_edge = edges([&](const HeapSet& edge) {
    return add_short_options(*this, heaps, edge, target, moves) &&
           add_long_options(*this, heaps, edge, target, moves, complete);
  });
  return moves.coverage(complete && every_edge);
}

Coverage HeightGame::moves_to_height(const Heaps& heaps, const BigInt& target,
                                     DistinctMoves& moves) const {
  if (target >= height(heaps)) return Coverage::all;
  const bool every_edge = edges([&](const HeapSet& edge) {
    const OptionBox box(heaps, edge, take, 0);
    return for_each_on_level(height, box.low, box.high, edge, target, moves.adder());
  });
  return moves.coverage(every_edge);
}

void HeightGame::explain(const Heaps& heaps, bool misere, Working& working) const {
  const JmTerms terms = jm_terms(heaps, height);
  working.sentences.push_back(fmt::format(
      "The longest play from here has T = {} moves: this is the height.", brief(terms.height)));
  if (!jenkyns_mayberry) {
    working.sentences.emplace_back(
        misere ? "Every lower height is one move away, as with a Nim heap of T, so in misère play "
                 "the positions of height 1 are the lost ones."
               : "Every lower height is one move away, so the Grundy value is T, and a winning "
                 "move is one that ends the game.");
    return;
  }
  working.sentences.push_back(fmt::format(
      "The smallest heap is m = {}. With m taken from every heap the height would be y = {}, so "
      "z = y(y+1)/2 = {}.",
      brief(terms.least), brief(terms.excess), brief(terms.threshold())));
  working.sentences.push_back(fmt::format(
      "Since m {} z, the formula of Jenkyns and Mayberry gives the Grundy value {} = {}. It is 0 "
      "exactly when y = 0.",
      terms.long_game() ? "<=" : ">", terms.long_game() ? "T" : "z + (m - z - 1) mod (y + 1)",
      brief(terms.value())));
}

std::function<bool(const SetVisitor&)> any_k_heaps(const Heaps& heaps, std::size_t k) {
  return [&heaps, k](const SetVisitor& visit) {
    const std::size_t n = heaps.size();
    HeapSet order = first_places(n);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return heaps[a] > heaps[b]; });
    const auto offer = [&](HeapSet edge) {
      std::sort(edge.begin(), edge.end());
      return visit(edge);
    };
    if (k + 1 >= n || capped_binomial(n, k) <= max_sets) return for_each_subset(order, k, k, offer);
    constexpr std::size_t first_choices = 128;
    std::size_t offered = 0;
    for_each_subset(order, k, k,
                    [&](const HeapSet& edge) { return offer(edge) && ++offered < first_choices; });
    for (std::size_t start = 1; start < n && offered == first_choices; ++start) {
      std::rotate(order.begin(), order.end() - 1, order.end());
      if (!offer({order.begin(), order.begin() + static_cast<std::ptrdiff_t>(k)})) break;
    }
    return false;
  };
}

}  // namespace bouton

// What the shape of a hypergraph says about Nim on it (Boros, Gurvich, Ho, Makino and Mursic).
// An edge is a *transversal* if it meets every edge. Every one of the n heaps must be in an edge.
#pragma once

#include <optional>

#include "bouton/budget.h"
#include "maths/level_sets.h"

namespace bouton {

// The most heaps for which every set of heaps is examined.
inline constexpr std::size_t max_transversal_heaps = 20;

// If the edges are all the sets of certain sizes, those sizes, ascending; else nothing.
std::vector<std::size_t> symmetric_sizes(const SetFamily& edges, std::size_t n);
// Whether each non-empty part of an edge is an edge, so that a move may spare any of its heaps.
bool closed_downwards(const SetFamily& edges);
// A smallest set of heaps that holds edges, none of them a transversal of those it holds.
std::optional<HeapSet> smallest_transversal_free(const SetFamily& edges, std::size_t n,
                                                 Budget& budget);

// A proved formula for the Grundy value.
struct HypergraphLaw {
  enum class Formula : std::uint8_t { unknown, height, jenkyns_mayberry };
  Formula formula = Formula::unknown;
  std::string reason;  // the hypothesis that holds: "every two edges meet"
};
HypergraphLaw law_of(const SetFamily& edges, std::size_t n, Budget& budget);

// The height function, in closed form if there is one; empty if there are too many edges.
Gauge height_on(const SetFamily& edges, std::size_t n, Budget& budget);

// What the formula of Jenkyns and Mayberry is made of.
struct JmTerms {
  BigInt height;  // T
  BigInt least;   // m, the smallest heap
  BigInt excess;  // y, the height once m is taken from every heap

  BigInt threshold() const { return excess * (excess + 1) / 2; }  // z
  bool long_game() const { return least <= threshold(); }
  BigInt value() const {
    return long_game() ? height : threshold() + (least - threshold() - 1) % (excess + 1);
  }
};
JmTerms jm_terms(const Heaps& heaps, const Gauge& height);
// The heaps with the same amount taken from each.
Heaps lowered_by(Heaps heaps, const BigInt& amount);

}  // namespace bouton

// Families of sets of heaps: the hypergraphs and simplicial complexes that games are played on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bouton {

using HeapSet = std::vector<std::size_t>;  // places, ascending and counted from 0
using SetFamily = std::vector<HeapSet>;
using SetVisitor = std::function<bool(const HeapSet&)>;  // returns false to stop

// 0, 1, ..., count - 1.
HeapSet first_places(std::size_t count);
// The number of ways to choose k of n, or 2^32 if it is greater.
std::uint64_t capped_binomial(std::size_t n, std::size_t k);
// Steps to the next subset of 0..n-1 of the same size; false after the last.
bool next_subset(HeapSet& subset, std::size_t n);
// Visits the subsets of `places` with `least` to `most` members; false if stopped.
bool for_each_subset(const HeapSet& places, std::size_t least, std::size_t most,
                     const SetVisitor& visit);
SetFamily subsets(std::size_t n, std::size_t least, std::size_t most);
// The runs of `width` neighbours in a row of n.
SetFamily row_windows(std::size_t n, std::size_t width);
// The runs of `width` places a step apart in a circle of n, for each of the steps.
SetFamily circle_windows(std::size_t n, const std::vector<std::size_t>& steps, std::size_t width);

// The set as bits; its places must be below 64.
std::uint64_t mask_of(const HeapSet& set);
bool contains(const HeapSet& set, const HeapSet& subset);
bool meet(const HeapSet& a, const HeapSet& b);
// Sorted, without repeats or the empty set.
SetFamily distinct(SetFamily family);
// The same, without the sets that lie inside another, or that contain another.
SetFamily maximal(SetFamily family);
SetFamily minimal(SetFamily family);
// The places that are in some set.
HeapSet support(const SetFamily& family);

// Both renumber: `places[i]` becomes i, so `places` need not ascend.
// The maximal sets that remain when every other place is deleted from each set.
SetFamily trace(const SetFamily& family, const std::vector<std::size_t>& places);
// The sets that lie wholly within the places.
SetFamily induced(const SetFamily& family, const std::vector<std::size_t>& places);

// Partitions of the support, in the order of their first places.
// The connected components.
SetFamily components(const SetFamily& family);
// The classes of places that lie in exactly the same sets.
SetFamily twin_classes(const SetFamily& family);
// The finest parts such that the sets are all the unions of one set from each part. A family on
// more than max_join_heaps places is left whole.
inline constexpr std::size_t max_join_heaps = 256;
SetFamily join_factors(const SetFamily& family);

// As users write them, counting from 1: `1-2,2-3`.
std::string print_family(const SetFamily& family);
// "heap 2", "heaps 1, 3 and 4".
std::string heaps_in_words(const std::vector<std::size_t>& places);

}  // namespace bouton

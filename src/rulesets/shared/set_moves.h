// Moves that take from several heaps at once, listed one by one or described as cones.
#pragma once

#include <algorithm>

#include "bouton/ruleset.h"
#include "maths/set_family.h"
#include "rulesets/shared/few_heaps.h"

namespace bouton {

// The most heaps in a game whose sets are written out, and the most sets.
inline constexpr std::size_t max_set_heaps = 1000;
inline constexpr std::size_t max_sets = 10'000;
// Beyond these a game offers no cones: no table has so many axes, or gains from so many cones.
inline constexpr std::size_t max_heaps_with_cones = 40;
inline constexpr std::size_t max_cone_sets = 4096;

// What a move takes from the heaps of a set.
enum class Take : std::uint8_t { any_in_all, some_from_each, one_from_each };

// Lists the moves on one set. False if the sink stopped.
bool list_moves(View state, const HeapSet& set, Take take, Sink& sink);
std::optional<std::vector<Cone>> set_cones(std::size_t heaps, const SetFamily& sets, Take take);

// Refuses any other number of parameters, showing `usage`.
Text only_parameter(std::span<const Text> parameters, std::string_view usage);
// The parameter K, the number of heaps in a move.
std::size_t read_width(Text text);
// `1-2,2-3`, in the order given.
SetFamily read_sets(Text text);
inline std::string setnim_spelling(const SetFamily& sets) { return "setnim:" + print_family(sets); }
inline std::string hypergraph_spelling(const SetFamily& edges) {
  return "hypergraph:" + print_family(edges);
}
// Why a position with this many heaps cannot be played on the sets; empty if it can.
std::string missing_heap(const SetFamily& sets, std::size_t heaps);

// The places of the non-empty heaps.
template <typename List>
HeapSet non_empty(const List& heaps) {
  HeapSet places = first_places(heaps.size());
  std::erase_if(places, [&](std::size_t place) { return heaps[place] == 0; });
  return places;
}
Heaps heaps_at(const Heaps& heaps, const std::vector<std::size_t>& places);
std::size_t count_above_one(const Heaps& heaps);
// Heaps for a sentence: long numbers and long lists are abridged.
std::string brief_heaps(const Heaps& heaps);

}  // namespace bouton

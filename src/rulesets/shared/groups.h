// Arguments that are lists of lists, as in `rnim 2,3,4 5,5`. In Heaps and States each group stands
// behind its length: 3 2 3 4 2 5 5.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton {

// `2,3,4`.
Heaps read_comma_list(Text word);

std::vector<Heaps> unpack_groups(const Heaps& heaps);
Heaps pack_groups(const std::vector<Heaps>& groups);

// The contents of the one group that a summand holds; none if the summand is the finished game.
Heaps only_group(const Heaps& summand);
// Each group with its length: the summands of a ruleset whose groups are independent games.
std::vector<Heaps> groups_as_summands(const Heaps& heaps);

// The name, then each group as a word.
std::string print_groups(const std::string& name, const Heaps& heaps,
                         const std::function<std::string(const Heaps&)>& print_group);

}  // namespace bouton

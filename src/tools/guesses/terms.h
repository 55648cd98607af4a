// Reads a sequence as people have it: a b-file, two columns from a spreadsheet, or a list of terms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/guesses/check.h"

namespace bouton {

struct Terms {
  std::optional<BigInt> first_index;  // if the text numbers its terms
  Heaps values;
  std::vector<std::string> notes;
};

// Throws InputError, naming `origin` and the line.
Terms read_terms(std::string_view text, std::string_view origin);

// Says which term belongs to each cell of a family, and cuts the family to what the terms
// cover. Along one range a term's index is its heap, unless `offset` is the index of the range's
// start. A ruleset without a range gets the one that the terms cover.
TermAt along_range(const Terms& terms, const std::optional<BigInt>& offset, Family& family);

}  // namespace bouton

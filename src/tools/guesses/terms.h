// Reads a sequence as people have it: a b-file, two columns from a spreadsheet, or a list of terms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/sheet.h"
#include "tools/guesses/check.h"

namespace bouton {

struct Terms {
  std::optional<BigInt> first_index;  // if the text numbers its terms
  Heaps values;
  std::vector<std::string> notes;
};

// Throws InputError, naming `origin` and the line.
Terms read_terms(std::string_view text, std::string_view origin);

// These say which term belongs to each cell of a family, and cut the family to what the terms
// cover. Along one range a term's index is its heap, unless `offset` is the index of the range's
// start. A ruleset without a range gets the one that the terms cover.
TermAt along_range(const Terms& terms, const std::optional<BigInt>& offset, Family& family);
// Over two, the first term is that of the corner.
TermAt over_table(const Terms& terms, Flattening order, Family& family);

}  // namespace bouton

// Reads a sequence as people have it: a b-file, two columns from a spreadsheet, or a list of terms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/position.h"

namespace bouton {

struct Terms {
  std::optional<BigInt> first_index;  // if the text numbers its terms
  Heaps values;
  std::vector<std::string> notes;
};

// Throws InputError, naming `origin` and the line.
Terms read_terms(std::string_view text, std::string_view origin);

}  // namespace bouton

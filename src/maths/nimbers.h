// Nim arithmetic, and the table that shows it.
#pragma once

#include <string>
#include <vector>

#include "bouton/evidence.h"

namespace bouton {

BigInt nim_sum(const Heaps& values);

// The values in binary, a row each, with the count of ones in each column and the columns marked
// whose count is no multiple of `modulus`. Very long or wide tables are abridged.
Grid binary_table(const std::vector<std::string>& labels, const Heaps& values,
                  std::uint64_t modulus = 2);

}  // namespace bouton

// Readers for the pieces of the notation. Each throws InputError naming the text and its column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bouton/ruleset.h"

namespace bouton {

// Throws InputError: `reason`, with the text and its column.
[[noreturn]] void refuse(Text where, std::string_view reason);

Text trim(Text text);
// The words between runs of spaces.
std::vector<Text> words(Text text);
// The pieces between separators, empty ones included.
std::vector<Text> split(Text text, char separator);

// A whole number >= 0 in any accepted spelling: 12, 10^18, 2^64-1, 1e9, 0x1F, 1_000.
BigInt read_number(Text text);
// The same, from `least` to `most`. `what` names it in a refusal: "the modulus".
std::int64_t read_int(Text text, std::string_view what, std::int64_t least, std::int64_t most);

// A list of heaps in any accepted spelling. Remarks for the user go to `notes`, if given.
Heaps read_heaps(Text text, std::vector<std::string>* notes = nullptr);

// Inclusive at both ends.
struct Range {
  BigInt first;
  BigInt last;
};
// `3..9`, or one number.
Range read_range(Text text);

// A non-empty set such as `1,3,5-9` or `{4, 1..3}`, as sorted, merged, inclusive ranges.
using RangeSet = std::vector<std::pair<std::uint64_t, std::uint64_t>>;
RangeSet read_set(Text text);
// Sorted, with runs of four or more as `a-b`.
std::string print_set(const RangeSet& set);

// Refuses a wrong number of parameters, showing `usage`.
void expect_parameters(std::span<const Text> parameters, std::size_t least, std::size_t most,
                       std::string_view usage);

}  // namespace bouton

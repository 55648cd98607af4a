// The families of strings that are known to be lost in StrNim.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bouton/bigint.h"

namespace bouton {

constexpr int alphabet_size = 26;

struct LetterRun {
  int letter;  // 0 for a
  BigInt length;
};
using Runs = std::vector<LetterRun>;  // neighbours differ in their letter, and none is empty

enum class LostFamily : std::uint8_t {
  alternating,  // an even number of letters, no two neighbours equal
  mirrored,     // u, then u reversed and renamed so that no letter stays itself
  blocks,       // blocks ba and a^k b^k, which include the even prefixes of the Thue-Morse word
};

bool is_alternating(const Runs& runs);
std::optional<LostFamily> lost_family(const Runs& runs);

}  // namespace bouton

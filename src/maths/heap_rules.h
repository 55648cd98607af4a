// Reading the descriptions of one-heap games: codes and subtraction sets.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bouton/structure.h"
#include "core/reader.h"

namespace bouton {

// The bits of a code's digit: how many heaps the move may leave.
enum Leaves : std::uint8_t { leaves_none = 1, leaves_one = 2, leaves_two = 4, leaves_three = 8 };

inline unsigned digit_for(const TakeAndBreak& code, std::uint64_t taken) {
  return taken < code.digits.size() ? code.digits[static_cast<std::size_t>(taken)] : code.repeating;
}

// Whether any digit has one of these bits.
bool allows(const TakeAndBreak& code, unsigned leaves);
// "0.77", "4.[3]".
std::string print_code(const TakeAndBreak& code);
// A code of 0s and 3s is a subtraction game.
std::optional<SubtractionSet> as_subtraction(const TakeAndBreak& code);

inline bool is_finite(const SubtractionSet& set) { return !set.members && !set.complement; }
// The amounts up to `bound` that may be taken.
RangeSet amounts_up_to(const SubtractionSet& set, std::uint64_t bound);
std::uint64_t count_members(const RangeSet& ranges);

}  // namespace bouton

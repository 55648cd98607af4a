#include "maths/heap_rules.h"

#include <algorithm>

#include "core/text.h"

namespace bouton {
namespace {

void append_member(RangeSet& ranges, std::uint64_t member) {
  if (!ranges.empty() && ranges.back().second + 1 == member) {
    ranges.back().second = member;
  } else {
    ranges.emplace_back(member, member);
  }
}

}  // namespace

bool allows(const TakeAndBreak& code, unsigned leaves) {
  return (code.repeating & leaves) != 0 ||
         std::any_of(code.digits.begin(), code.digits.end(),
                     [&](unsigned digit) { return (digit & leaves) != 0; });
}

std::string print_code(const TakeAndBreak& code) {
  std::string text = fmt::format("{:X}.", digit_for(code, 0));
  for (std::size_t taken = 1; taken < code.digits.size(); ++taken) {
    text += fmt::format("{:X}", code.digits[taken]);
  }
  if (code.repeating != 0) return fmt::format("{}[{:X}]", text, code.repeating);
  return code.digits.size() > 1 ? text : text + '0';
}

std::optional<SubtractionSet> as_subtraction(const TakeAndBreak& code) {
  constexpr unsigned take = leaves_none | leaves_one;
  if (digit_for(code, 0) != 0 || (code.repeating != 0 && code.repeating != take)) {
    return std::nullopt;
  }
  SubtractionSet set{.complement = code.repeating == take};
  for (std::size_t taken = 1; taken < code.digits.size(); ++taken) {
    if (code.digits[taken] != 0 && code.digits[taken] != take) return std::nullopt;
    if (code.digits[taken] != code.repeating) append_member(set.ranges, taken);
  }
  return set;
}

RangeSet amounts_up_to(const SubtractionSet& set, std::uint64_t bound) {
  RangeSet listed;
  if (set.members) {
    for (const std::uint64_t member : set.members(bound)) append_member(listed, member);
  }
  for (const auto& [first, last] : set.ranges) {
    if (first <= bound) listed.emplace_back(first, std::min(last, bound));
  }
  if (!set.complement) return listed;

  RangeSet others;
  std::uint64_t before = 0;
  for (const auto& [first, last] : listed) {
    if (before + 1 < first) others.emplace_back(before + 1, first - 1);
    before = last;
  }
  if (before < bound) others.emplace_back(before + 1, bound);
  return others;
}

std::uint64_t count_members(const RangeSet& ranges) {
  std::uint64_t count = 0;
  for (const auto& [first, last] : ranges) count += last - first + 1;
  return count;
}

}  // namespace bouton

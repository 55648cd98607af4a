// Ranges, and sets of amounts. A set is kept as ranges, so 1-10^18 costs no more than 1-3.
#include <algorithm>

#include "core/reader.h"
#include "core/scanning.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::uint64_t max_member = INT64_MAX;

Range range_between(Text whole, Text first, Text last) {
  Range range{read_number(first), read_number(last)};
  if (range.first > range.last) refuse(whole, "a range runs upwards; write its smaller end first");
  return range;
}

// Where a dash parts the two ends of a range, if one does. That of 2^5-1 does not.
std::size_t range_dash(std::string_view text) {
  const std::size_t dash = text.find('-', 1);
  if (dash == std::string_view::npos || !takes_offset(text.substr(0, dash))) return dash;
  return is_space(text[dash - 1]) || takes_offset(text.substr(dash + 1)) ? dash
                                                                         : std::string_view::npos;
}

// In a set a dash is a range, as two dots are.
Range read_members(Text text) {
  const std::size_t dash = range_dash(text.text);
  if (dash == std::string_view::npos || contains(text.text, "..")) return read_range(text);
  Text last = text;
  const Text first = take(last, dash);
  skip(last, "-");
  if (range_dash(last.text) != std::string_view::npos) {
    refuse(text, "in a set a dash is a range, as in 1-3; list single members with commas: 1,3,4");
  }
  return range_between(text, first, last);
}

void add_members(RangeSet& set, Text text) {
  const Range range = read_members(text);
  if (range.last > max_member) refuse_size(text, "the members of a set must be below 2^63");
  set.emplace_back(range.first.small(), range.last.small());
}

RangeSet merged(RangeSet ranges) {
  std::sort(ranges.begin(), ranges.end());
  RangeSet set;
  for (const auto& [first, last] : ranges) {
    if (set.empty() || first > set.back().second + 1) {
      set.emplace_back(first, last);
    } else {
      set.back().second = std::max(set.back().second, last);
    }
  }
  return set;
}

}  // namespace

Range read_range(Text text) {
  text = trim(text);
  if (contains(text.text, "...")) {
    refuse(text, "a sequence is never guessed; write it out, or give a range such as 1..7");
  }
  Text last = text;
  const Text first = take(last, text.text.find(".."));
  if (skip(last, "..")) return range_between(text, first, last);
  if (const std::size_t dash = range_dash(text.text); dash != std::string_view::npos) {
    const std::string dotted = std::string(text.text).replace(dash, 1, "..");
    refuse(text, fmt::format("a range is written with two dots: {}", quote(dotted)));
  }
  const BigInt only = read_number(text);
  return {only, only};
}

RangeSet read_set(Text text) {
  const Text inside = without_brackets(text);
  if (inside.text.empty()) refuse(text, "the set is empty; write its members, as in 1,3,4");
  RangeSet ranges;
  for (const Text piece : split(inside, contains(inside.text, ",") ? ',' : ';')) {
    if (piece.text.empty() || contains(piece.text, " - ") || contains(piece.text, " .. ")) {
      add_members(ranges, piece);
    } else {
      for (const Text word : words(piece)) add_members(ranges, word);
    }
  }
  return merged(std::move(ranges));
}

std::string print_set(const RangeSet& set) {
  std::vector<std::string> pieces;
  for (const auto& [first, last] : set) {
    if (last - first >= 3) {
      pieces.push_back(fmt::format("{}-{}", first, last));
      continue;
    }
    for (std::uint64_t i = 0; i <= last - first; ++i) pieces.push_back(std::to_string(first + i));
  }
  return join(pieces, ",");
}

}  // namespace bouton

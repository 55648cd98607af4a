// Small helpers for writing sentences. Include this for fmt::format, which then accepts BigInt.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/position.h"

template <>
struct fmt::formatter<bouton::BigInt> : fmt::formatter<fmt::string_view> {
  // Defined in text.cpp, which alone pays for <fmt/format.h>.
  fmt::appender format(const bouton::BigInt& number, fmt::format_context& context) const;
};

namespace bouton {

std::string join(const std::vector<std::string>& words, std::string_view separator);
std::string join(const Heaps& numbers, std::string_view separator);
std::string join(std::span<const std::int64_t> numbers, std::string_view separator);
// "a", "a and b", "a, b and c".
std::string in_words(const std::vector<std::string>& items);
// "1 heap", "3 heaps".
std::string counted(const BigInt& count, std::string_view noun);
// A number for a sentence: whole up to 40 digits, else its two ends and its length.
std::string brief(const BigInt& number);
// The user's text for a message: quoted, cut to a line, control characters replaced.
std::string quote(std::string_view text);
// "1.5 GB".
std::string bytes_in_words(std::uint64_t bytes);
// The candidate nearest to a misspelt word; empty if none is near.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);
// Breaks a paragraph into lines, each indented and ended by a newline.
std::string wrap(std::string_view paragraph, std::size_t indent = 0, std::size_t width = 96);

}  // namespace bouton

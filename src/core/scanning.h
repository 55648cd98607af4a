// What the readers of numbers, lists and positions share: their limits, and ways to consume Text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/reader.h"

namespace bouton {

inline constexpr std::size_t max_digits = 100'000;

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool is_one_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
// The byte at `index`, or 0 past the end.
inline char peek(std::string_view text, std::size_t index = 0) {
  return index < text.size() ? text[index] : '\0';
}
std::string lower_case(std::string_view text);

// Removes and returns the first `bytes` of `rest`. Columns count characters rather than bytes, so
// consuming from the front is what keeps a long line's cost linear.
Text take(Text& rest, std::size_t bytes);
template <typename Predicate>
Text take_while(Text& rest, Predicate wanted) {
  std::size_t bytes = 0;
  while (bytes < rest.text.size() && wanted(rest.text[bytes])) ++bytes;
  return take(rest, bytes);
}
// Each returns whether there was anything to remove.
bool skip(Text& rest, std::string_view prefix);
bool skip_spaces(Text& rest);
// The first word of `text`, for pointing at a place.
Text first_word(Text text);

// The bracket that closes `opening`, or 0 if it is none.
char closing_bracket(char opening);
// The trimmed inside of `(...)`, `[...]` or `{...}`; other text is only trimmed.
Text without_brackets(Text text);

// Like refuse, for text that passes a stated limit: throws LimitError.
[[noreturn]] void refuse_size(Text where, std::string_view reason);

// Whether `word` holds a power or an exponent, so that a sign and digits straight after it belong
// to the same number, as in 10^9+7.
bool takes_offset(std::string_view word);

}  // namespace bouton

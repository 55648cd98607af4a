#include "planner/term_extent.h"

#include <algorithm>

#include "core/scanning.h"

namespace bouton {
namespace {

std::size_t after_spaces(std::string_view text, std::size_t at) {
  while (is_space(peek(text, at))) ++at;
  return at;
}

// Whether the bracket at `at` opens a list of numbers. Graph6 text has neither digits nor spaces.
bool opens_list(std::string_view text, std::size_t at) {
  if (closing_bracket(text[at]) == '\0' || !is_one_of(text[at - 1], ":= ")) return false;
  while (closing_bracket(peek(text, at)) != '\0') ++at;
  return is_digit(peek(text, at)) || is_one_of(peek(text, at), " -");
}

// Just past the bracket that matches the one at `at`, or the end of the text.
std::size_t after_list(std::string_view text, std::size_t at) {
  std::size_t depth = 0;
  for (; at < text.size(); ++at) {
    if (closing_bracket(text[at]) != '\0') ++depth;
    if (is_one_of(text[at], ")]}") && --depth == 0) return at + 1;
  }
  return at;
}

// Whether a `+` straight after `word` is that of 10^9+7 or 1E+18, given that a digit follows it.
bool continues_number(std::string_view word) {
  const bool ends_list = !word.empty() && is_one_of(word.back(), ")]}") &&
                         word.find_first_of("({") == std::string_view::npos;
  return !ends_list && takes_offset(word);
}

}  // namespace

std::size_t name_extent(std::string_view text) {
  if (!is_letter(peek(text))) return 0;
  const auto in_name = [](char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_'; };
  return static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), in_name) -
                                  text.begin());
}

std::size_t parameters_extent(std::string_view text) {
  std::size_t depth = 0;  // of parentheses, as in octal:0.(3)
  std::size_t at = 1;
  while (at < text.size()) {
    const char c = text[at];
    if (is_space(c)) {
      const std::size_t next = after_spaces(text, at);
      if (!is_one_of(text[at - 1], ",:") && peek(text, next) != ',') break;
      at = next;
    } else if (opens_list(text, at)) {
      at = after_list(text, at);
    } else if (c == ';' || (c == ')' && depth == 0) ||
               (c == '+' && !is_digit(peek(text, at + 1))) ||
               text.substr(at).starts_with(circled_plus)) {
      break;
    } else {
      if (c == '(') ++depth;
      if (c == ')') --depth;
      ++at;
    }
  }
  return at;
}

std::size_t arguments_extent(std::string_view text) {
  std::size_t depth = 0;
  std::size_t word = 0;    // where the current word starts
  bool in_number = false;  // a + has already joined this word
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_digit(c)) continue;
    if (c == '(') ++depth;
    if (c == ')' && depth-- == 0) return at;
    const bool opens = closing_bracket(c) != '\0' && (at == 0 || !is_one_of(text[at - 1], "^*"));
    if (is_space(c) || c == ',' || c == ';' || opens) {
      word = at + 1;
      in_number = false;
    } else if (c == '+' && depth == 0) {
      if (!is_digit(peek(text, at + 1))) return at;
      in_number = in_number || continues_number(text.substr(word, at - word));
      if (!in_number) return at;
    } else if (depth == 0 && text.substr(at).starts_with(circled_plus)) {
      return at;
    }
  }
  return text.size();
}

}  // namespace bouton

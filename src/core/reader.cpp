// Cutting Text into pieces that remember their columns, and refusing them.
#include "core/reader.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/scanning.h"
#include "core/text.h"

namespace bouton {
namespace {

std::string located(Text where, std::string_view reason) {
  if (where.text.empty()) return fmt::format("at column {}: {}", where.column, reason);
  return fmt::format("{} at column {}: {}", quote(where.text), where.column, reason);
}

}  // namespace

void refuse(Text where, std::string_view reason) { throw InputError(located(where, reason)); }

void refuse_size(Text where, std::string_view reason) { throw LimitError(located(where, reason)); }

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

Text take(Text& rest, std::size_t bytes) {
  const Text head{rest.text.substr(0, bytes), rest.column};
  for (const char c : head.text) {
    if ((static_cast<unsigned char>(c) & 0xC0U) != 0x80) ++rest.column;
  }
  rest.text.remove_prefix(head.text.size());
  return head;
}

bool skip(Text& rest, std::string_view prefix) {
  if (!rest.text.starts_with(prefix)) return false;
  take(rest, prefix.size());
  return true;
}

bool skip_spaces(Text& rest) { return !take_while(rest, is_space).text.empty(); }

Text first_word(Text text) {
  skip_spaces(text);
  return take_while(text, [](char c) { return !is_space(c); });
}

Text trim(Text text) {
  skip_spaces(text);
  while (!text.text.empty() && is_space(text.text.back())) text.text.remove_suffix(1);
  return text;
}

std::vector<Text> words(Text text) {
  std::vector<Text> result;
  for (skip_spaces(text); !text.text.empty(); skip_spaces(text)) {
    result.push_back(take_while(text, [](char c) { return !is_space(c); }));
  }
  return result;
}

std::vector<Text> split(Text text, char separator) {
  std::vector<Text> pieces;
  do {
    pieces.push_back(trim(take(text, text.text.find(separator))));
  } while (skip(text, {&separator, 1}));
  return pieces;
}

char closing_bracket(char opening) {
  return opening == '(' ? ')' : opening == '[' ? ']' : opening == '{' ? '}' : '\0';
}

Text without_brackets(Text text) {
  text = trim(text);
  const char closing = closing_bracket(peek(text.text));
  if (closing == '\0') return text;
  if (!text.text.ends_with(closing)) {
    refuse(text, fmt::format("this opens with {}, so it must end with {}", text.text[0], closing));
  }
  take(text, 1);
  text.text.remove_suffix(1);
  return trim(text);
}

void expect_parameters(std::span<const Text> parameters, std::size_t least, std::size_t most,
                       std::string_view usage) {
  if (parameters.size() > most) {
    refuse(parameters[most], fmt::format("one parameter too many; write {}", usage));
  }
  if (parameters.size() < least) {
    throw InputError(fmt::format("a parameter is missing after a colon; write {}", usage));
  }
}

}  // namespace bouton

// UTF-8, and the table that maps the characters people paste onto the ASCII of the notation.
#pragma once

#include <string>
#include <string_view>

namespace bouton {

bool is_ascii(std::string_view text);

// Removes the first character of non-empty text. A byte that is not UTF-8 is read as Windows-1252,
// which is what spreadsheets save by default.
char32_t take_character(std::string_view& text);
void append_utf8(std::string& text, char32_t character);

// Maps look-alikes (full-width forms, dashes, spaces, curly quotes) to ASCII and drops invisible
// characters. Superscripts and ⊕ have meanings of their own, so they stay.
std::string normalize(std::string_view text);

// The value of a superscript digit, or -1.
int superscript_value(char32_t character);

}  // namespace bouton

// The table is explicit because Unicode's own normal forms change numbers: NFKC makes 10¹⁸ 1018.
#include "core/unicode.h"

#include <cstddef>

#include "core/scanning.h"

namespace bouton {
namespace {

constexpr char32_t zero_width_space = 0x200B;

struct Mapping {
  std::u32string_view characters;
  std::string_view ascii;
};

constexpr Mapping mappings[] = {
    // Byte-order mark, zero-width characters, direction marks, combining grave and acute accents.
    {U"\uFEFF\u200B\u200C\u200D\u200E\u200F\u202A\u202C\u202D\u2060\u0300\u0301", ""},
    // Spaces of every width, and line and paragraph separators.
    {U"\u00A0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F"
     U"\u205F\u3000",
     " "},
    // Hyphens, dashes and the minus sign.
    {U"\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uFE63", "-"},
    {U"“”„‟«»「」", "\""},
    {U"‘’‚‛", "'"},
    {U"、､\u060C", ","},
    {U"·•∙⋅・。", "."},
    {U"‥", ".."},
    {U"…⋯", "..."},
    {U"∗⁎", "*"},
    {U"×", "x"},
    {U"⟨〈", "("},
    {U"⟩〉", ")"},
    {U"【", "["},
    {U"】", "]"},
    {U"èé", "e"},
    {U"ÈÉ", "E"},
};

// Blocks that repeat a stretch of ASCII in order.
struct Block {
  char32_t first;
  char32_t last;
  char ascii;
};

constexpr Block blocks[] = {
    {0xFF01, 0xFF5E, '!'},  // full-width forms
    {0x0660, 0x0669, '0'},  // Arabic-Indic digits
    {0x06F0, 0x06F9, '0'},  // Persian digits
    {0x0966, 0x096F, '0'},  // Devanagari digits
};

// Bytes 0x80 to 0x9F; the rest of Windows-1252 coincides with Unicode.
constexpr std::u32string_view windows1252 =
    U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(windows1252.size() == 32);

// The length of the well-formed sequence of several bytes that starts `text`, or 0.
std::size_t decode_sequence(std::string_view text, char32_t& character) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead >= 0xF8 || lead < 0xC0 ? 0
                             : lead >= 0xF0              ? 4
                             : lead >= 0xE0              ? 3
                                                         : 2;
  if (length == 0 || length > text.size()) return 0;
  character = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if ((byte & 0xC0U) != 0x80) return 0;
    character = character << 6 | (byte & 0x3FU);
  }
  constexpr char32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
  return character < least[length] || character > 0x10FFFF || surrogate ? 0 : length;
}

void append_mapped(std::string& text, char32_t character) {
  for (const Block& block : blocks) {
    if (character < block.first || character > block.last) continue;
    text += static_cast<char>(block.ascii + static_cast<int>(character - block.first));
    return;
  }
  for (const Mapping& mapping : mappings) {
    if (mapping.characters.find(character) == std::u32string_view::npos) continue;
    text += mapping.ascii;
    return;
  }
  append_utf8(text, character);
}

bool ends_with_digit(std::string_view text) { return !text.empty() && is_digit(text.back()); }

}  // namespace

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

char32_t take_character(std::string_view& text) {
  const auto byte = static_cast<unsigned char>(text[0]);
  char32_t character = 0;
  if (const std::size_t length = decode_sequence(text, character); length > 0) {
    text.remove_prefix(length);
    return character;
  }
  text.remove_prefix(1);
  return byte >= 0x80 && byte < 0xA0 ? windows1252[byte - 0x80U] : char32_t{byte};
}

void append_utf8(std::string& text, char32_t character) {
  const int trailing = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  constexpr char32_t lead_bytes[] = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead_bytes[trailing] | character >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) {
    text += static_cast<char>(0x80U | (character >> (6 * i) & 0x3FU));
  }
}

std::string normalize(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character < 0x80) {
      result += static_cast<char>(character);
    } else if (character == zero_width_space && ends_with_digit(result) && is_digit(peek(text))) {
      append_utf8(result, character);  // it may part two numbers, so it is left to be refused
    } else {
      append_mapped(result, character);
    }
  }
  return result;
}

int superscript_value(char32_t character) {
  const std::size_t value = std::u32string_view(U"⁰¹²³⁴⁵⁶⁷⁸⁹").find(character);
  return value == std::u32string_view::npos ? -1 : static_cast<int>(value);
}

}  // namespace bouton

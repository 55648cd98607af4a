#include "core/text_file.h"

#include <cstddef>
#include <string_view>

#include "bouton/error.h"
#include "core/text.h"
#include "core/unicode.h"

namespace bouton {
namespace {

using namespace std::string_view_literals;

void refuse_other_formats(std::string_view bytes) {
  constexpr std::pair<std::string_view, std::string_view> signatures[] = {
      {"\xFF\xFE\0\0"sv, "UTF-32 text"},
      {"\0\0\xFE\xFF"sv, "UTF-32 text"},
      {"PK\3\4"sv, "a workbook or a zip archive"},
      {"\xD0\xCF\x11\xE0"sv, "an Excel or Word document"},
      {"\x1F\x8B"sv, "compressed with gzip"},
      {"{\\rtf"sv, "rich text (RTF)"},
  };
  for (const auto& [signature, format] : signatures) {
    if (!bytes.starts_with(signature)) continue;
    throw InputError(fmt::format("the file is {}: save it as plain text or CSV, in UTF-8", format));
  }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) throw InputError("the file is UTF-16 text that has been cut short");
  const auto unit = [&](std::size_t at) -> char32_t {
    const auto high = static_cast<unsigned char>(bytes[big_endian ? at : at + 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? at + 1 : at]);
    return high * 256U + low;
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t character = unit(at);
    if (character >> 10 == 0x36 && at + 2 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      character = 0x10000 + ((character & 0x3FFU) << 10 | (unit(at) & 0x3FFU));
    } else if (character >> 11 == 0x1B) {
      character = 0xFFFD;  // half of a surrogate pair
    }
    append_utf8(text, character);
  }
  return text;
}

std::string to_utf8(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes, false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes, true);
  // Without a mark, UTF-16 shows in the zero half of its first two ASCII characters.
  if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
      (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0)) {
    return from_utf16(bytes, bytes[0] == 0);
  }
  if (is_ascii(bytes)) return bytes;
  std::string text;
  text.reserve(bytes.size());
  for (std::string_view rest = bytes; !rest.empty();) append_utf8(text, take_character(rest));
  return text;
}

void unify_line_endings(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = c == '\r' ? '\n' : c;
  }
  text.resize(kept);
}

}  // namespace

std::string decode_text(std::string bytes) {
  refuse_other_formats(bytes);
  std::string text = to_utf8(std::move(bytes));
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark that `copy` appends
  unify_line_endings(text);
  return text;
}

}  // namespace bouton

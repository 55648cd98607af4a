#include "language/syntax.h"

#include <algorithm>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton::language {
namespace {

// How many characters of a long line are shown on each side of the caret.
constexpr std::size_t context_width = 60;

// A line's characters, as UTF-8, with a space for each control character.
std::vector<std::string> characters(std::string_view line) {
  std::vector<std::string> all;
  for (const char byte : line) {
    const auto code = static_cast<unsigned char>(byte);
    if ((code & 0xC0) != 0x80 || all.empty()) all.emplace_back();
    all.back() += code < 0x20 || code == 0x7F ? ' ' : byte;
  }
  return all;
}

}  // namespace

void Source::fail(std::string_view where, std::string_view reason) const {
  const std::string_view all = text;
  const auto at = static_cast<std::size_t>(where.data() - all.data());
  const std::size_t start = at == 0 ? 0 : all.find_last_of("\r\n", at - 1) + 1;
  std::vector<std::string> before = characters(all.substr(start, at - start));
  std::vector<std::string> after = characters(all.substr(at, all.find_first_of("\r\n", at) - at));

  std::string place = origin.empty() ? "" : origin + ", ";
  if (all.find('\n') != std::string_view::npos) {
    place += fmt::format("line {}, ", std::count(all.begin(), all.begin() + at, '\n') + 1);
  }
  place += fmt::format("column {}", before.size() + 1);

  if (before.size() > context_width) before.erase(before.begin(), before.end() - context_width);
  after.resize(std::min(after.size(), context_width));
  throw InputError(fmt::format("{}: {}\n  {}{}\n  {}^", place, reason, join(before, ""),
                               join(after, ""), std::string(before.size(), ' ')));
}

}  // namespace bouton::language

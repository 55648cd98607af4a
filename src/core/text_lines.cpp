#include "core/text_lines.h"

#include <algorithm>
#include <iterator>
#include <string>

#include "core/scanning.h"
#include "core/unicode.h"

namespace bouton {

bool is_failed_cell(std::string_view text) {
  constexpr std::string_view marks[] = {"#N/A",  "#VALUE!", "#DIV/0!", "#REF!",  "#NAME?",
                                        "#NUM!", "#NULL!",  "#ERROR!", "#SPILL!"};
  return std::any_of(std::begin(marks), std::end(marks),
                     [&](std::string_view mark) { return text.starts_with(mark); });
}

bool is_blank_or_comment(std::string_view line) {
  if (is_digit(peek(line))) return false;
  std::string plain;
  if (!is_ascii(line.substr(0, 8))) line = plain = normalize(line);  // it may start invisibly
  while (!line.empty() && (is_space(line[0]) || is_one_of(line[0], ",;\""))) line.remove_prefix(1);
  return line.empty() || line.starts_with("```") || (line[0] == '#' && !is_failed_cell(line));
}

std::optional<std::string> quoted_cell(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t\r,;") + 1);
  if (line.size() < 2 || !line.starts_with('"') || !line.ends_with('"')) return std::nullopt;
  line = line.substr(1, line.size() - 2);
  std::string cell;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"' && peek(line, ++at) != '"') return std::nullopt;  // quotes come doubled
    cell += line[at];
  }
  return cell;
}

}  // namespace bouton

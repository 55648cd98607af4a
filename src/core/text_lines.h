// What spreadsheets and editors add to the lines of a file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bouton {

// Whether the text starts with what a spreadsheet shows for a formula that failed, such as #N/A.
bool is_failed_cell(std::string_view text);

// Spaces, a row of empty cells, a # comment or a Markdown fence. A failed cell is no comment: its
// row must not vanish.
bool is_blank_or_comment(std::string_view line);

// The contents of a row of one quoted cell, as a spreadsheet saves text that holds a comma.
std::optional<std::string> quoted_cell(std::string_view line);

}  // namespace bouton

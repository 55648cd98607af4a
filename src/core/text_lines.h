// The lines that a file of data passes over, whoever wrote it.
#pragma once

#include <string_view>

namespace bouton {

// Whether the text starts with what a spreadsheet shows for a formula that failed, such as #N/A.
bool is_failed_cell(std::string_view text);

// Spaces, a row of empty cells, a # comment or a Markdown fence. A failed cell is no comment: its
// row must not vanish.
bool is_blank_or_comment(std::string_view line);

}  // namespace bouton

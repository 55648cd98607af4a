// Makes a text file read the same whether it was saved on Windows, by a spreadsheet or by hand.
#pragma once

#include <string>

namespace bouton {

// Returns UTF-8 with LF line endings and no byte-order mark, from UTF-8, UTF-16 or Windows-1252.
// Throws InputError, naming the format, for UTF-32, workbooks and compressed files.
std::string decode_text(std::string bytes);

}  // namespace bouton

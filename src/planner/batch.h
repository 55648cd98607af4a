// A file of positions, one a line, as written by hand or saved by a spreadsheet.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "planner/notation.h"

namespace bouton {

struct BatchLine {
  std::size_t number = 0;  // in the file, from 1
  std::string_view text;
};

class BatchReader {
 public:
  // `decoded_text` comes from decode_text, and must outlive the reader and its lines.
  BatchReader(std::string_view decoded_text, Registry& registry)
      : rest_(decoded_text), registry_(registry) {}

  // Finds the next line that should hold a position, passing over blank lines, comments and the
  // `sep=;`, title and header rows at the top. Returns false at the end of the text.
  bool next(BatchLine& line);
  // Throws InputError for a bad line, or LimitError for one past a stated size. The message does
  // not hold the line's number.
  Reading read(const BatchLine& line) const;
  // Remarks on the rows skipped at the top, and on a file without positions.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  bool skip_as_preamble(const BatchLine& line);
  bool parses(const BatchLine& line) const;

  std::string_view rest_;
  Registry& registry_;
  std::size_t number_ = 0;
  std::size_t titles_ = 0;
  bool in_preamble_ = true;
  bool found_ = false;
  bool row_labels_ = false;  // the first column, which pandas and R leave unnamed
  char separator_ = '\0';    // as declared by `sep=`
  std::vector<std::string> notes_;
};

}  // namespace bouton

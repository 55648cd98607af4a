// The jobs of a survey: one command a line, in which each unquoted {A..B} stands for every number
// of its range. Lines are split into words here, and never reach a shell.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/bigint.h"

namespace bouton::survey {

inline constexpr std::uint64_t max_jobs = 10'000'000;

// Splits at spaces, except within single or double quotes. Nothing else has a special meaning.
std::vector<std::string> split_words(std::string_view line);
// Text that split_words reads back as this one word.
std::string as_word(std::string_view word);

// Holds the lines unexpanded, so that millions of jobs take no room.
class JobList {
 public:
  // Throws LimitError beyond max_jobs. Any other fault in a line is left for its job to report.
  explicit JobList(std::string_view text);

  std::uint64_t size() const { return size_; }
  // A job's command line. The last range of a line varies fastest.
  std::string operator[](std::uint64_t index) const;

 private:
  struct Span {
    BigInt first;
    BigInt last;
    std::size_t width = 0;  // {00..63} keeps its leading zeros
    std::string after;      // the text up to the next range

    BigInt size() const { return (first < last ? last - first : first - last) + 1; }
  };
  struct Line {
    std::string start;
    std::vector<Span> spans;
    std::uint64_t first_job = 0;
  };

  static Line read_line(std::string_view text);
  static bool take_span(std::string_view& rest, Line& line);

  std::vector<Line> lines_;
  std::uint64_t size_ = 0;
};

}  // namespace bouton::survey

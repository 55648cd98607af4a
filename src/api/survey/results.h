// The results file, which is also a survey's only state: a job is done exactly when its whole line
// is there. Lines are only ever appended, so a kill can damage nothing but the last one.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "bouton/budget.h"
#include "bouton/json.h"

namespace bouton::survey {

inline constexpr int format_version = 1;
inline constexpr std::string_view record_opening = R"({"version":)";

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

// Reads records a line at a time, so that a file may be larger than memory.
class ResultsReader {
 public:
  ResultsReader(std::string path, Budget& budget);

  // Moves to the next record; false at the end, or at a torn last line. Throws InputError for any
  // other line that is no record.
  bool next();
  // Returns to a record that was read before.
  void reread(std::uint64_t offset);

  const Json& record() const { return record_; }
  const std::string& line() const { return line_; }  // with its newline, if it has one
  std::uint64_t offset() const { return offset_; }
  bool torn() const { return torn_; }

 private:
  bool read_line();
  bool looks_torn();
  [[noreturn]] void refuse_line(std::string_view reason) const;

  std::string path_;
  Budget& budget_;
  File file_;
  std::string line_;
  Json record_;
  std::uint64_t offset_ = 0;
  std::uint64_t line_number_ = 0;
  bool any_record_ = false;
  bool torn_ = false;
};

// A results file that is open for appending, and locked against other surveys.
class ResultsFile {
 public:
  explicit ResultsFile(std::string path);

  // Shows each record to `keep`, and removes those that it declines. Returns whether a torn line
  // was cut off too.
  bool review(const std::function<bool(const Json&)>& keep, Budget& budget);
  // The line has left the process when this returns.
  void append(std::string_view line);
  // Waits for the disk.
  void sync();

 private:
  File open_locked() const;
  bool is_regular() const;
  void remove_records(const std::vector<bool>& kept, Budget& budget);

  std::string path_;
  File file_;
  File replaced_;  // stays locked, for a survey that opened the file just before it was replaced
};

}  // namespace bouton::survey

// Reading users' files and replacing files safely. Failures throw IoError.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace bouton {

// The bytes of a file; `-` is standard input.
std::string read_file(const std::string& path);
bool file_exists(const std::string& path);

// Writes beside `path` and takes its place on commit(), so that a failure or a kill at any moment
// leaves an existing file as it was.
class AtomicFile {
 public:
  explicit AtomicFile(std::string path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  // `durable` waits for the disk, for files that must survive a power cut.
  void commit(bool durable = false);

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string temporary_;  // empty when writing straight to a device or a pipe
  std::FILE* file_ = nullptr;
};

}  // namespace bouton

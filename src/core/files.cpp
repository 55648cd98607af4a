#include "core/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{1} << 30;

[[noreturn]] void cannot(std::string_view verb, const std::string& path) {
  const std::string reason = std::strerror(errno);
  throw IoError(fmt::format("cannot {} '{}': {}", verb, path, reason));
}

}  // namespace

std::string read_file(const std::string& path) {
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close);
  if (!file) cannot("read", path);
  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    if (bytes.size() + count > max_file_bytes) {
      throw LimitError(fmt::format("'{}' is larger than {}, the limit for a file", path,
                                   bytes_in_words(max_file_bytes)));
    }
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) cannot("read", path);
  return bytes;
}

bool file_exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
  struct stat status{};
  const bool exists = stat(path_.c_str(), &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) {
    file_ = std::fopen(path_.c_str(), "wb");
    if (file_ == nullptr) fail();
    return;
  }
  if (exists) {
    if (access(path_.c_str(), W_OK) != 0) fail();
    // Replace what a symbolic link points at, not the link.
    std::array<char, PATH_MAX> target{};
    if (realpath(path_.c_str(), target.data()) != nullptr) path_ = target.data();
  }
  temporary_ = fmt::format("{}.{}.tmp", path_, getpid());
  file_ = std::fopen(temporary_.c_str(), "wb");
  if (file_ == nullptr) fail();
  if (exists) fchmod(fileno(file_), status.st_mode & 0777);
}

AtomicFile::~AtomicFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void AtomicFile::commit(bool durable) {
  if (std::fflush(file_) != 0) fail();
  if (durable && !temporary_.empty() && fsync(fileno(file_)) != 0) fail();
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), path_.c_str()) != 0) fail();
  temporary_.clear();
}

void AtomicFile::fail() const { cannot("write", path_); }

}  // namespace bouton

#include "core/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <climits>
#include <csignal>
#include <cstdint>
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

[[noreturn]] void too_large(const std::string& path) {
  throw LimitError(fmt::format("'{}' is larger than {}, the limit for a file", path,
                               bytes_in_words(max_file_bytes)));
}

// The name under which an open file can be linked into its folder.
std::string handle_of(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

// A file without a name, beside `path`, which a kill cannot leave behind. Null where the system has
// no such files.
std::FILE* open_unnamed([[maybe_unused]] const std::string& path) {
#if defined(O_TMPFILE) && !defined(__EMSCRIPTEN__)
  const std::string folder = path.substr(0, path.rfind('/') + 1) + '.';
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) return nullptr;
  if (std::FILE* file = file_exists(handle_of(descriptor)) ? fdopen(descriptor, "wb") : nullptr)
    return file;
  close(descriptor);
#endif
  return nullptr;
}

// Gives a file from open_unnamed() a name, and leaves any other as it is.
bool link_if_unnamed(std::FILE* file, const std::string& name) {
  struct stat held{};
  struct stat named{};
  if (fstat(fileno(file), &held) != 0) return false;
  if (stat(name.c_str(), &named) == 0 && named.st_ino == held.st_ino) return true;
  std::remove(name.c_str());
  const std::string handle = handle_of(fileno(file));
  return linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

// Removes each PATH.PID.bouton-tmp whose process has gone.
void remove_leftovers(const std::string& path) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  const std::string prefix = path.substr(folder.size()) + '.';
  const auto close_folder = [](DIR* open) { return closedir(open); };
  const std::unique_ptr<DIR, decltype(close_folder)> entries(opendir((folder + '.').c_str()),
                                                             close_folder);
  while (const dirent* entry = entries ? readdir(entries.get()) : nullptr) {
    const std::string_view name = entry->d_name;
    if (!name.starts_with(prefix)) continue;
    pid_t owner = 0;
    std::from_chars(name.data() + prefix.size(), name.data() + name.size(), owner);
    if (owner <= 0 || name != fmt::format("{}{}.bouton-tmp", prefix, owner)) continue;
    if (kill(owner, 0) != 0 && errno == ESRCH) std::remove((folder + entry->d_name).c_str());
  }
}

}  // namespace

std::string read_file(const std::string& path) {
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close);
  if (!file) cannot("read", path);
  std::string bytes;
  if (struct stat status{}; fstat(fileno(file.get()), &status) == 0 && S_ISREG(status.st_mode)) {
    if (static_cast<std::uint64_t>(status.st_size) > max_file_bytes) too_large(path);
    bytes.reserve(static_cast<std::size_t>(status.st_size));
  }
  std::array<char, 1 << 14> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    if (bytes.size() + count > max_file_bytes) too_large(path);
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
  // An unnamed file has this name only for the moment before it takes its place.
  temporary_ = fmt::format("{}.{}.bouton-tmp", path_, getpid());
  file_ = open_unnamed(path_);
  if (file_ == nullptr) {
    remove_leftovers(path_);
    file_ = std::fopen(temporary_.c_str(), "wb");
  }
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
  if (durable && !temporary_.empty()) {
    if (fsync(fileno(file_)) != 0) fail();
    // Such a file is saved so often that a kill may come just after it has been named.
    remove_leftovers(path_);
  }
  if (!temporary_.empty() && !link_if_unnamed(file_, temporary_)) fail();
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), path_.c_str()) != 0) fail();
  temporary_.clear();
}

void AtomicFile::fail() const { cannot("write", path_); }

}  // namespace bouton

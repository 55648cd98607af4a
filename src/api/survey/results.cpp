#include "api/survey/results.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "bouton/error.h"
#include "core/files.h"
#include "core/scanning.h"
#include "core/text.h"

namespace bouton::survey {
namespace {

constexpr std::size_t max_line_bytes = std::size_t{64} << 20;

[[noreturn]] void fail(std::string_view verb, const std::string& path) {
  const std::string reason = std::strerror(errno);
  throw IoError(fmt::format("cannot {} the results in '{}': {}", verb, path, reason));
}

bool is_record(const Json& json) {
  const auto is = [&](std::string_view key, Json::Type type) { return json[key].type() == type; };
  return is("version", Json::Type::integer) && is("index", Json::Type::integer) &&
         is("job", Json::Type::string) && is("exit", Json::Type::integer);
}

}  // namespace

ResultsReader::ResultsReader(std::string path, Budget& budget)
    : path_(std::move(path)), budget_(budget), file_(std::fopen(path_.c_str(), "rbe")) {
  if (!file_) fail("read", path_);
}

bool ResultsReader::read_line() {
  offset_ += line_.size();
  line_.clear();
  ++line_number_;
  for (int byte = 0; byte != '\n' && (byte = getc_unlocked(file_.get())) != EOF;) {
    line_ += static_cast<char>(byte);
    if (line_.size() > max_line_bytes) refuse_line("is too long to be the result of a job");
  }
  if (std::ferror(file_.get()) != 0) fail("read", path_);
  budget_.step(line_.size());
  return !line_.empty();
}

// A file of some other kind, named by mistake, must not be cut short.
bool ResultsReader::looks_torn() {
  const bool ours =
      any_record_ || line_.starts_with(record_opening) || record_opening.starts_with(line_);
  return ours && getc_unlocked(file_.get()) == EOF;
}

bool ResultsReader::next() {
  do {
    if (!read_line()) return false;
  } while (std::all_of(line_.begin(), line_.end(), is_space));
  try {
    record_ = Json::parse(line_);
  } catch (const InputError&) {
    torn_ = looks_torn();
    if (torn_) return false;
    record_ = Json();
  }
  if (!is_record(record_)) {
    refuse_line(any_record_ ? "is damaged; delete that line, and its job will run again"
                            : "is not the result of a job; is this the right file?");
  }
  if (const std::int64_t version = record_["version"].as_int(); version != format_version) {
    refuse_line(fmt::format("has format version {}, and this bouton reads only version {}", version,
                            format_version));
  }
  any_record_ = true;
  return true;
}

void ResultsReader::reread(std::uint64_t offset) {
  if (fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) != 0) fail("reread", path_);
  offset_ = offset;
  line_.clear();
  if (!next()) throw IoError(fmt::format("'{}' changed while it was being read", path_));
}

void ResultsReader::refuse_line(std::string_view reason) const {
  throw InputError(fmt::format("line {} of '{}' {}", line_number_, path_, reason));
}

ResultsFile::ResultsFile(std::string path) : path_(std::move(path)), file_(open_locked()) {}

File ResultsFile::open_locked() const {
  File file(std::fopen(path_.c_str(), "abe"));
  if (!file) fail("write", path_);
  // Some cluster file systems have no locks, which is no reason to stop.
  if (flock(fileno(file.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw IoError(fmt::format("another survey is writing to '{}'", path_));
  }
  return file;
}

bool ResultsFile::is_regular() const {
  struct stat status{};
  return fstat(fileno(file_.get()), &status) == 0 && S_ISREG(status.st_mode);
}

bool ResultsFile::review(const std::function<bool(const Json&)>& keep, Budget& budget) {
  if (!is_regular()) return false;
  ResultsReader reader(path_, budget);
  std::vector<bool> kept;
  std::uint64_t end = 0;
  bool ends_line = true;
  while (reader.next()) {
    kept.push_back(keep(reader.record()));
    end = reader.offset() + reader.line().size();
    ends_line = reader.line().ends_with('\n');
  }
  if (ftruncate(fileno(file_.get()), static_cast<off_t>(end)) != 0) fail("mend", path_);
  if (!ends_line) append("\n");
  if (std::find(kept.begin(), kept.end(), false) != kept.end()) remove_records(kept, budget);
  return reader.torn();
}

void ResultsFile::remove_records(const std::vector<bool>& kept, Budget& budget) {
  ResultsReader reader(path_, budget);
  AtomicFile copy(path_);
  for (const bool keep : kept) {
    if (reader.next() && keep) copy.write(reader.line());
  }
  copy.commit(true);
  replaced_ = std::exchange(file_, open_locked());
}

void ResultsFile::append(std::string_view line) {
  const bool whole = std::fwrite(line.data(), 1, line.size(), file_.get()) == line.size();
  if (!whole || std::fflush(file_.get()) != 0) fail("write", path_);
}

void ResultsFile::sync() {
  if (is_regular() && fsync(fileno(file_.get())) != 0) fail("write", path_);
}

}  // namespace bouton::survey

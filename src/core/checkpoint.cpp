#include "core/checkpoint.h"

#define XXH_INLINE_ALL
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>

#include "bouton/error.h"
#include "core/files.h"
#include "core/text.h"

namespace bouton {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view signature = "bouton checkpoint ";
constexpr std::string_view version = "1";
constexpr std::size_t number_bytes = 8;
constexpr int work_per_save = 20;  // keeps saving to a twentieth of the run

// A second, or less, so that a run with a short time limit saves something too.
Clock::duration shortest_interval(const Budget& budget) {
  const std::chrono::duration<double> seconds(std::min(1.0, budget.limits().seconds / 4));
  return std::chrono::duration_cast<Clock::duration>(seconds);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

// Unlike read_file this takes a file of any size, in one piece of memory. Empty unless the file is
// a regular one that starts with the signature.
std::string read_signed_file(const std::string& path, const Budget& budget) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  const auto close = [](std::FILE* file) { return std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  if (!file) throw IoError(fmt::format("cannot read {}: {}", quote(path), std::strerror(errno)));
  std::string bytes(signature.size(), '\0');
  if (std::fread(bytes.data(), 1, bytes.size(), file.get()) == 0 || bytes != signature) return {};
  budget.expect_bytes(static_cast<std::uint64_t>(status.st_size), "the checkpoint");
  bytes.resize(static_cast<std::size_t>(status.st_size));
  std::rewind(file.get());
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  return bytes;
}

// Removes the checksum from the end of a file, and says whether it was right.
bool take_checksum(std::string& file) {
  if (file.size() < number_bytes) return false;
  std::string_view end = std::string_view(file).substr(file.size() - number_bytes);
  const std::uint64_t checksum = take_number(end);
  file.resize(file.size() - number_bytes);
  return checksum == XXH64(file.data(), file.size(), 0);
}

}  // namespace

Checkpoint::Checkpoint(const Budget& budget, std::string job)
    : budget_(&budget),
      path_(budget.checkpoint),
      job_(std::move(job)),
      next_save_(Clock::now() + shortest_interval(budget)) {
  std::replace(job_.begin(), job_.end(), '\n', ' ');
  if (path_ == "-") throw InputError("--checkpoint needs the name of a file, not -");
}

std::optional<std::string> Checkpoint::load() const {
  if (!enabled() || !file_exists(path_)) return std::nullopt;
  const auto refusal = [&](std::string_view fault) {
    return fmt::format("{} {}; it was left as it is, so name another file or remove this one",
                       quote(path_), fault);
  };
  std::string file = read_signed_file(path_, *budget_);
  if (file.empty()) throw IoError(refusal("is not a checkpoint"));
  if (!take_checksum(file)) throw IoError(refusal("is damaged: its checksum is wrong"));

  std::string_view rest = file;
  if (take_line(rest) != std::string(signature).append(version)) {
    throw IoError(refusal("is a checkpoint in the format of another version"));
  }
  if (const std::string_view job = take_line(rest); job != job_) {
    throw InputError(
        refusal(fmt::format("is the checkpoint for {}, not for {}", quote(job), quote(job_))));
  }
  file.erase(0, file.size() - rest.size());
  return file;
}

bool Checkpoint::due() const { return enabled() && Clock::now() >= next_save_; }

void Checkpoint::save(const std::vector<std::string_view>& state) {
  if (!enabled()) return;
  const Clock::time_point start = Clock::now();
  AtomicFile file(path_);
  XXH64_state_t hash;
  XXH64_reset(&hash, 0);
  const auto write = [&](std::string_view bytes) {
    XXH64_update(&hash, bytes.data(), bytes.size());
    file.write(bytes);
  };
  write(fmt::format("{}{}\n{}\n", signature, version, job_));
  for (const std::string_view part : state) write(part);
  std::string checksum;
  append_number(checksum, XXH64_digest(&hash));
  file.write(checksum);
  file.commit(true);

  const Clock::time_point end = Clock::now();
  next_save_ = end + std::max(shortest_interval(*budget_), work_per_save * (end - start));
}

void append_number(std::string& state, std::uint64_t number) {
  for (std::size_t byte = 0; byte < number_bytes; ++byte) {
    state.push_back(static_cast<char>(number >> (8 * byte)));
  }
}

std::uint64_t take_number(std::string_view& state) {
  if (state.size() < number_bytes) throw IoError("the checkpoint is damaged: it ends too early");
  std::uint64_t number = 0;
  for (std::size_t byte = 0; byte < number_bytes; ++byte) {
    number |= std::uint64_t{static_cast<unsigned char>(state[byte])} << (8 * byte);
  }
  state.remove_prefix(number_bytes);
  return number;
}

}  // namespace bouton

// The saved state of a long run: versioned, checksummed, tied to one job, replaced atomically.
// docs/sequences.md gives the layout.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/budget.h"

namespace bouton {

class Checkpoint {
 public:
  // Uses the file that Budget::checkpoint names; with none, nothing is loaded or saved.
  // `job` is one line that says what is computed, such as "values of octal:0.6".
  Checkpoint(const Budget& budget, std::string job);

  bool enabled() const { return !path_.empty(); }

  // The state saved last; empty if there is no file yet. Throws IoError for a damaged file and
  // InputError for the checkpoint of another job, and leaves either as it is.
  std::optional<std::string> load() const;
  // Whether to save now: about once a second, less often once saving is slow.
  bool due() const;
  // Replaces the file by these parts, joined. On IoError the previous checkpoint is still there.
  void save(const std::vector<std::string_view>& state);

 private:
  const Budget* budget_;
  std::string path_;
  std::string job_;
  std::chrono::steady_clock::time_point next_save_;
};

// Helpers for a state: eight bytes a number, least significant first.
void append_number(std::string& state, std::uint64_t number);
// Takes one off the front. Throws IoError if the state ends early.
std::uint64_t take_number(std::string_view& state);

}  // namespace bouton

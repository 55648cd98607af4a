// Keeps a long computation over a box in the request's checkpoint.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/ruleset.h"
#include "engines/table/cells.h"

namespace bouton {

class Checkpoint;

// The parts of a state that is about to be saved.
class Snapshot {
 public:
  void add_number(std::uint64_t number);
  void add_text(std::string text);
  // The array must stay as it is until the snapshot has been saved.
  template <typename T>
  void refer_to(const T* items, std::size_t count) {
    parts_.emplace_back(reinterpret_cast<const char*>(items), count * sizeof(T));
  }
  const std::vector<std::string_view>& parts() const { return parts_; }

 private:
  std::deque<std::string> texts_;
  std::vector<std::string_view> parts_;
};

// These take from the front of a saved state, and throw IoError if it ends early.
std::string_view take_bytes(std::string_view& state, std::uint64_t count);
template <typename T>
void take_array(std::string_view& state, T* items, std::uint64_t count) {
  const std::string_view bytes = take_bytes(state, count * sizeof(T));
  bytes.copy(reinterpret_cast<char*>(items), bytes.size());
}
[[noreturn]] void refuse_damaged_checkpoint();
[[noreturn]] void refuse_longer_checkpoint();

// Something that can be saved, and restored from the front of a saved state.
struct Resumable {
  std::function<void(Snapshot& state)> save;
  std::function<void(std::string_view& state)> restore;
  std::string layout;  // whatever the meaning of the state depends on
};

// The first count() cells of a table whose values are from 0 to `largest`.
Resumable first_cells(Cells& cells, std::function<std::uint64_t()> count, std::int64_t largest);

// Bytes that tell one list of cones from any other.
std::string signature_of(const std::vector<Cone>& cones);

// A checkpoint holds one job. While this lives, no sequence that is computed on the side takes it.
class ReservedCheckpoint {
 public:
  explicit ReservedCheckpoint(Budget& budget) : budget_(budget) { path_.swap(budget_.checkpoint); }
  ~ReservedCheckpoint() { path_.swap(budget_.checkpoint); }
  ReservedCheckpoint(const ReservedCheckpoint&) = delete;
  ReservedCheckpoint& operator=(const ReservedCheckpoint&) = delete;

 private:
  Budget& budget_;
  std::string path_;
};

class Keeper {
 public:
  // `job` names the work apart from the end of its first range, which is `last`, so that a longer
  // range can extend it.
  Keeper(Budget& budget, std::string job, const std::vector<Cone>& moves, std::uint64_t last);
  ~Keeper();

  // Restores what was saved, if anything. If a longer range has changed the layout, the work starts
  // afresh. Throws, and leaves the file alone, if it is damaged or belongs to other work.
  void resume(const Resumable& work) const;
  // Saves if it is time to, or if the work is finished.
  void offer(const Resumable& work, bool finished);

 private:
  Budget& budget_;
  std::unique_ptr<Checkpoint> checkpoint_;
  ReservedCheckpoint reserved_;
  std::uint64_t moves_;
  std::uint64_t last_;
};

}  // namespace bouton

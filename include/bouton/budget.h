// Time, memory and work limits, cancellation and progress: everything that can stop a computation.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace bouton {

struct Progress {
  std::string_view task;
  std::uint64_t done = 0;
  std::uint64_t total = 0;  // 0 when unknown
};

struct Limits {
  double seconds = 600;
  std::uint64_t bytes = std::uint64_t{sizeof(void*) == 4 ? 1U : 4U} << 30;
  unsigned threads = 0;  // 0: one for each core
};

// Thrown when an Allowance runs out. It is no Error: whoever set the allowance catches it.
struct OutOfSteps : std::exception {};

class Budget {
 public:
  // Starts the clock for one request.
  void start(const Limits& limits);
  const Limits& limits() const { return limits_; }

  // Counts work, on the requesting thread. A step is about ten nanoseconds: a memo look-up.
  // Every loop whose length the user controls calls this, and it may throw.
  void step(std::uint64_t count = 1) {
    steps_ += count;
    if (steps_ >= next_poll_) poll();
  }
  std::uint64_t steps() const { return steps_; }
  // Throws OutOfSteps at once if work of this estimated size would exceed the current Allowance.
  void expect_steps(std::uint64_t count) const;
  // Whether an Allowance is in force, that is, whether the current work is optional.
  bool rationed() const { return step_limit_ != UINT64_MAX; }
  // Throws if time is up or the request was cancelled. Safe on worker threads.
  void check() const;

  // Byte accounting, safe on worker threads. Prefer Buffer, which calls these.
  void charge(std::uint64_t bytes);
  void release(std::uint64_t bytes) noexcept { bytes_ -= bytes; }
  std::uint64_t bytes_free() const;
  // Refuses before any work: throws LimitError, naming `what`, unless this many more bytes fit.
  void expect_bytes(std::uint64_t bytes, std::string_view what) const;

  // Reports to on_progress a few times a second at most. On the requesting thread.
  void progress(std::string_view task, std::uint64_t done, std::uint64_t total);
  // Safe in a signal handler.
  void cancel() noexcept { cancelled_ = true; }

  // Also called, with the last progress, a few times a second during any work. It may throw.
  std::function<void(const Progress&)> on_progress;
  // Where sequences and streamed tables save their state; empty for nowhere.
  std::string checkpoint;

 private:
  friend class Allowance;
  void poll();

  Limits limits_;
  double deadline_ = 0;  // 0 until start()
  double next_report_ = 0;
  std::string task_;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t next_poll_ = 0;
  std::uint64_t step_limit_ = UINT64_MAX;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::atomic<bool> cancelled_ = false;
};

// While it lives, work beyond this many more steps throws OutOfSteps. Optional work is rationed in
// steps so that what gets printed never depends on the clock.
class Allowance {
 public:
  Allowance(Budget& budget, std::uint64_t steps);
  ~Allowance();
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;

 private:
  Budget& budget_;
  std::uint64_t outer_;
};

template <typename T>
struct Counted {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  Counted(Budget& owner) : budget(&owner) {}
  template <typename U>
  Counted(const Counted<U>& other) : budget(other.budget) {}

  T* allocate(std::size_t count) {
    budget->charge(std::uint64_t{count} * sizeof(T));
    try {
      return std::allocator<T>().allocate(count);
    } catch (...) {
      budget->release(std::uint64_t{count} * sizeof(T));
      throw;
    }
  }
  void deallocate(T* data, std::size_t count) noexcept {
    budget->release(std::uint64_t{count} * sizeof(T));
    std::allocator<T>().deallocate(data, count);
  }
  bool operator==(const Counted&) const = default;

  Budget* budget;
};

// A vector that counts against the memory limit: Buffer<int> a(budget), b(size, 0, budget).
template <typename T>
using Buffer = std::vector<T, Counted<T>>;

}  // namespace bouton

// The backstop of the memory limit. A Budget sees only what is charged to it, so a program that
// owns operator new reports every allocation here as well. Without one, a meter does nothing.
#pragma once

#include <atomic>
#include <cstdint>
#include <new>

#include "bouton/budget.h"
#include "bouton/error.h"

namespace bouton {

// Any allocation may throw this, so whoever catches it must drop the planner's caches.
struct OverMemoryLimit : std::bad_alloc {};

// The refusal that stands for a failed allocation: the limit's, or the machine's.
LimitError memory_error(const std::bad_alloc& failure, const Budget& budget);

// While it lives, it holds the heap to a little over a budget's limit. The margin lets the budget
// refuse first, which optional work survives.
class MemoryMeter {
 public:
  enum class Scope : std::uint8_t { process, thread };  // a thread's own meter comes first

  MemoryMeter(const Budget& budget, Scope scope);
  ~MemoryMeter();
  MemoryMeter(const MemoryMeter&) = delete;
  MemoryMeter& operator=(const MemoryMeter&) = delete;

  // Counts a change in the calling thread's use, and returns whether the total is within the limit.
  static bool record(std::int64_t bytes) noexcept;

 private:
  bool add(std::int64_t bytes) noexcept;

  const Budget& budget_;
  Scope scope_;
  std::atomic<std::int64_t> used_ = 0;
  std::atomic<std::int64_t> idle_ = 0;  // freed, but perhaps still resident
};

}  // namespace bouton

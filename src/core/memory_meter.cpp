#include "core/memory_meter.h"

#include <algorithm>

#include "core/limit_errors.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bouton {
namespace {

constexpr std::uint64_t largest_limit = std::uint64_t{1} << 60;
constexpr std::int64_t least_margin = 1 << 20;

std::atomic<MemoryMeter*> process_meter = nullptr;
thread_local MemoryMeter* thread_meter = nullptr;

// malloc keeps freed blocks, and a large new block would come on top of them.
void return_idle_pages() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace

LimitError memory_error(const std::bad_alloc& failure, const Budget& budget) {
  if (dynamic_cast<const OverMemoryLimit*>(&failure) != nullptr) {
    return memory_limit_error(budget.limits());
  }
  return LimitError("the machine ran out of memory before --memory-limit was reached");
}

MemoryMeter::MemoryMeter(const Budget& budget, Scope scope) : budget_(budget), scope_(scope) {
  if (scope_ == Scope::thread) thread_meter = this;
  if (scope_ == Scope::process) process_meter = this;
}

MemoryMeter::~MemoryMeter() {
  if (scope_ == Scope::thread) thread_meter = nullptr;
  if (scope_ == Scope::process) process_meter = nullptr;
}

bool MemoryMeter::record(std::int64_t bytes) noexcept {
  MemoryMeter* meter = thread_meter != nullptr ? thread_meter : process_meter.load();
  return meter == nullptr || meter->add(bytes);
}

bool MemoryMeter::add(std::int64_t bytes) noexcept {
  const std::int64_t used = used_ += bytes;
  if (bytes < 0) {
    idle_ -= bytes;
    return true;
  }
  const auto limit = static_cast<std::int64_t>(std::min(budget_.limits().bytes, largest_limit));
  const std::int64_t margin = least_margin + limit / 20;
  if (used > limit + margin) return false;
  if (idle_ > margin && used + idle_ > limit + margin) {
    idle_ = 0;
    return_idle_pages();
  }
  return true;
}

}  // namespace bouton

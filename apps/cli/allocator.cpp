// Replaces operator new and delete, so that a MemoryMeter sees every allocation. Each thread keeps
// its own balance and reports it only in large steps, which leaves the usual path without atomics.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "core/memory_meter.h"

#ifdef __linux__
#include <malloc.h>

namespace {

constexpr std::int64_t report_step = 64 << 10;

thread_local std::int64_t balance = 0;

// With the word that malloc puts before each block.
std::int64_t size_of(void* block) {
  return static_cast<std::int64_t>(malloc_usable_size(block) + sizeof(std::size_t));
}

[[gnu::noinline]] bool report() noexcept {
  const std::int64_t change = balance;
  balance = 0;
  return bouton::MemoryMeter::record(change);
}

void release(void* block) noexcept {
  if (block == nullptr) return;
  if ((balance -= size_of(block)) < -report_step) report();
  std::free(block);
}

// A block that is refused has not been touched, so it never became resident.
void* admit(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  if ((balance += size_of(block)) <= report_step || report()) return block;
  release(block);
  throw bouton::OverMemoryLimit();
}

}  // namespace

// The array and nothrow forms call these. Over-aligned objects, which are few, go uncounted.
void* operator new(std::size_t bytes) { return admit(std::malloc(bytes == 0 ? 1 : bytes)); }
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { release(block); }

#endif

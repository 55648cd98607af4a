// Replaces operator new and delete, so that a MemoryMeter sees every allocation. Each thread keeps
// its own balance and reports it only in large steps, which leaves the usual path without atomics.
// It also keeps a few small blocks for reuse, which more than pays for the counting.
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "core/memory_meter.h"

#ifdef __linux__
#include <malloc.h>

namespace {

constexpr std::int64_t report_step = 64 << 10;

constexpr std::size_t largest_kept = 248;
constexpr std::size_t shelf_length = 15;

// Freed blocks of one size, which still count as used.
struct Shelf {
  std::size_t count;
  std::array<void*, shelf_length> blocks;
};

// Shelves hold 8, 24, 40... bytes, the sizes that malloc rounds up to anyway.
constexpr std::size_t shelf_for(std::size_t bytes) { return (bytes + 7) / 16; }
constexpr std::size_t bytes_on(std::size_t shelf) { return 16 * shelf + 8; }

thread_local std::int64_t balance = 0;
thread_local std::array<Shelf, shelf_for(largest_kept) + 1> shelves = {};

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
void* operator new(std::size_t bytes) {
  if (bytes > largest_kept) return admit(std::malloc(bytes));
  Shelf& shelf = shelves[shelf_for(bytes)];
  return shelf.count > 0 ? shelf.blocks[--shelf.count]
                         : admit(std::malloc(bytes_on(shelf_for(bytes))));
}

void operator delete(void* block) noexcept { release(block); }

void operator delete(void* block, std::size_t bytes) noexcept {
  if (bytes > largest_kept || block == nullptr) return release(block);
  Shelf& shelf = shelves[shelf_for(bytes)];
  if (shelf.count == shelf_length) return release(block);
  shelf.blocks[shelf.count++] = block;
}

#endif

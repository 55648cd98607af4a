#include "engines/sequence/sparse/one_heap.h"

#include <algorithm>
#include <array>

namespace bouton::sparse {
namespace {

// Marking a split serves every value at once, but a vector scan for one value is about this many
// times as fast.
constexpr std::size_t few_values = 24;
constexpr std::size_t first_marked_parts = 256;
// A scan waits for memory, so a few values cost no more than one.
constexpr std::size_t values_per_scan = 4;
constexpr std::size_t group_heaps = 8;

// The upper half of a row is never marked, so it holds a common value that is missing. One more
// cache line keeps the rows of a group out of each other's cache sets.
std::size_t row_size(const Space& space) { return 2 * space.bound() + 64; }

void mark_unsplit(const Code& code, const Value* values, std::size_t heap, std::uint8_t* seen) {
  if (std::binary_search(code.leaving_none.begin(), code.leaving_none.end(), heap)) seen[0] = 1;
  for (const std::size_t taken : code.leaving_one) {
    if (taken < heap) seen[values[heap - taken]] = 1;
  }
}

void mark_splits(const Code& code, const Value* values, std::size_t heap, std::size_t first,
                 std::size_t end, std::uint8_t* seen) {
  for (const std::size_t taken : code.leaving_two) {
    if (taken >= heap) break;
    const std::size_t total = heap - taken;
    const std::size_t last = std::min(end, code.parts_end(total));
#pragma GCC unroll 8
    for (std::size_t part = first; part < last; ++part) {
      seen[values[part] ^ values[total - part]] = 1;
    }
  }
}

void mark_partners(const Code& code, std::span<const RareHeap> rare, const Value* values,
                   std::size_t heap, std::uint8_t* seen) {
  for (const std::size_t taken : code.leaving_two) {
    while (!rare.empty() && rare.back().heap + taken >= heap) rare = rare.first(rare.size() - 1);
#pragma GCC unroll 8
    for (const RareHeap& part : rare) seen[part.value ^ values[heap - taken - part.heap]] = 1;
  }
}

// Completes step 1, once the splits with a rare part are marked.
std::size_t least_common_missing(const Space& space, const Value* values, std::size_t heap,
                                 std::uint8_t* seen) {
  // A rare heap may have been paired with itself. Then 0 is a rare value, and left to step 2.
  if (space.code().unequal && !space.common(0, heap)) seen[0] = 0;
  mark_unsplit(space.code(), values, heap, seen);
  std::size_t value = 0;
  while (seen[value] >= static_cast<std::uint8_t>(space.common(value, heap))) ++value;
  return value;
}

}  // namespace

std::size_t candidate(const Space& space, const Value* values, std::size_t heap,
                      std::vector<std::uint8_t>& seen) {
  seen.assign(row_size(space), 0);
  mark_partners(space.code(), space.rare(), values, heap, seen.data());
  return least_common_missing(space, values, heap, seen.data());
}

std::size_t OneHeap::value(const Value* values, std::size_t heap, std::size_t& depth) {
  if (space_.crowded(heap)) {
    depth = std::max(depth, heap);
    return value_without_sparse_space(values, heap);
  }
  std::uint8_t* const seen = mark_rare_splits(values, heap);
  const std::size_t guess = least_common_missing(space_, values, heap, seen);
  std::size_t marked = first_marked_parts;
  mark_splits(space_.code(), values, heap, 1, marked, seen);

  // Both loops keep the unseen values without a branch, which would be mispredicted.
  missing_.resize(std::max(missing_.size(), guess + 1));
  std::size_t count = 0;
  for (std::size_t value = 0; value < guess; ++value) {
    missing_[count] = static_cast<Value>(value);
    count += 1U - seen[value];
  }
  while (count > few_values && marked <= heap / 2) {
    const std::size_t end = marked + std::max(first_marked_parts, marked / 4);
    mark_splits(space_.code(), values, heap, marked, end, seen);
    marked = end;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      missing_[kept] = missing_[i];
      kept += 1U - seen[missing_[i]];
    }
    count = kept;
  }
  depth = std::max(depth, marked);

  const std::span<Value> wanted = std::span(missing_).first(count);
  return witnesses_.least_absent(values, heap, wanted, marked, depth).value_or(guess);
}

// With so many rare heaps, one complete vector scan is cheaper than step 1.
std::size_t OneHeap::value_without_sparse_space(const Value* values, std::size_t heap) {
  const std::size_t marked = first_marked_parts + heap / 16;
  row_size_ = 0;  // no group
  seen_.assign(row_size(space_), 0);
  mark_unsplit(space_.code(), values, heap, seen_.data());
  mark_splits(space_.code(), values, heap, 1, marked, seen_.data());
  std::size_t depth = 0;
  for (std::size_t next = 0;;) {
    std::array<Value, values_per_scan> wanted = {};
    for (Value& value : wanted) {
      while (seen_[next] != 0) ++next;
      value = static_cast<Value>(next++);
    }
    if (const auto absent = witnesses_.least_absent(values, heap, wanted, marked, depth)) {
      return *absent;
    }
  }
}

std::uint8_t* OneHeap::mark_rare_splits(const Value* values, std::size_t heap) {
  if (row_size_ != row_size(space_) || heap - group_ >= group_heaps) start_group(values, heap);
  std::uint8_t* const seen = &seen_[(heap - group_) * row_size_];
  const std::span<const RareHeap> rare = space_.rare();
  mark_partners(space_.code(), rare.first(small_rare_end_), values, heap, seen);
  mark_partners(space_.code(), rare.subspan(large_rare_start_), values, heap, seen);
  return seen;
}

void OneHeap::start_group(const Value* values, std::size_t heap) {
  group_ = heap;
  row_size_ = row_size(space_);
  seen_.assign(group_heaps * row_size_, 0);
  const std::span<const RareHeap> rare = space_.rare();
  const auto count_below = [&](std::size_t size) {
    const auto is_below = [&](const RareHeap& part) { return part.heap < size; };
    return static_cast<std::size_t>(std::partition_point(rare.begin(), rare.end(), is_below) -
                                    rare.begin());
  };
  large_rare_start_ = count_below(heap - std::min(heap, space_.code().longest));
  small_rare_end_ = std::min(large_rare_start_, count_below(group_heaps));

  std::array<std::uint8_t*, group_heaps> rows = {};
  for (std::size_t i = 0; i < group_heaps; ++i) rows[i] = &seen_[i * row_size_];
  const auto grouped = rare.subspan(small_rare_end_, large_rare_start_ - small_rare_end_);
  for (const std::size_t taken : space_.code().leaving_two) {
    for (const RareHeap part : grouped) {
      const Value* const partners = values + (heap - taken - part.heap);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < group_heaps; ++i)
        rows[i][std::size_t{partners[i]} ^ part.value] = 1;
    }
  }
}

}  // namespace bouton::sparse

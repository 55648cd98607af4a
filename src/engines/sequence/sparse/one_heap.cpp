#include "engines/sequence/sparse/one_heap.h"

#include <algorithm>

#include "engines/sequence/sparse/kernels.h"

namespace bouton::sparse {
namespace {

// Marking a split serves every value at once, but a vector scan for one value is about this many
// times as fast.
constexpr std::size_t few_values = 16;
constexpr std::size_t first_marked_parts = 256;
constexpr std::size_t first_scanned_parts = 4096;

}  // namespace

bool find_witness(const Code& code, const Value* values, std::size_t heap, Value value,
                  std::size_t first, std::size_t& depth) {
  for (const std::size_t taken : code.leaving_one) {
    if (taken < heap && values[heap - taken] == value) return true;
  }
  for (std::size_t end = first_scanned_parts; first <= heap / 2; end *= 2) {
    for (const std::size_t taken : code.leaving_two) {
      if (taken >= heap) break;
      const std::size_t total = heap - taken;
      if (has_split(values, total, first, std::min(end, code.parts_end(total)), value)) {
        depth = std::max(depth, end);
        return true;
      }
    }
    first = std::max(first, end);
  }
  return false;
}

std::size_t OneHeap::candidate(const Value* values, std::size_t heap) {
  mark_unsplit(values, heap);
  for (const std::size_t taken : space_.code().leaving_two) {
    if (taken < heap) mark_rare_splits(values, heap - taken);
  }
  std::size_t value = 0;
  while (seen_[value] >= static_cast<std::uint8_t>(space_.common(value, heap))) ++value;
  return value;
}

std::size_t OneHeap::value(const Value* values, std::size_t heap, std::size_t& depth) {
  if (4 * space_.rare().size() > heap) {
    depth = std::max(depth, heap);
    return value_without_sparse_space(values, heap);
  }
  const std::size_t guess = candidate(values, heap);
  std::size_t marked = first_marked_parts;
  mark_splits(values, heap, 1, marked);

  // Both loops keep the unseen values without a branch, which would be mispredicted.
  missing_.resize(guess + 1);
  std::size_t count = 0;
  for (std::size_t value = 0; value < guess; ++value) {
    missing_[count] = static_cast<Value>(value);
    count += 1U - seen_[value];
  }
  while (count > few_values && marked <= heap / 2) {
    const std::size_t end = marked + std::max(first_marked_parts, marked / 4);
    mark_splits(values, heap, marked, end);
    marked = end;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      missing_[kept] = missing_[i];
      kept += 1U - seen_[missing_[i]];
    }
    count = kept;
  }
  depth = std::max(depth, marked);

  for (std::size_t i = 0; i < count; ++i) {
    if (!find_witness(space_.code(), values, heap, missing_[i], marked, depth)) return missing_[i];
  }
  return guess;
}

// With so many rare heaps, one complete vector scan is cheaper than step 1.
std::size_t OneHeap::value_without_sparse_space(const Value* values, std::size_t heap) {
  const std::size_t marked = first_marked_parts + heap / 16;
  mark_unsplit(values, heap);
  mark_splits(values, heap, 1, marked);
  std::size_t depth = 0;
  Value value = 0;
  while (seen_[value] != 0 || find_witness(space_.code(), values, heap, value, marked, depth)) {
    ++value;
  }
  return value;
}

void OneHeap::mark_unsplit(const Value* values, std::size_t heap) {
  const Code& code = space_.code();
  seen_.assign(2 * space_.bound(), 0);  // the upper half holds a common value that is never seen
  if (std::binary_search(code.leaving_none.begin(), code.leaving_none.end(), heap)) seen_[0] = 1;
  for (const std::size_t taken : code.leaving_one) {
    if (taken < heap) seen_[values[heap - taken]] = 1;
  }
}

void OneHeap::mark_rare_splits(const Value* values, std::size_t total) {
  const RareHeap* const rare = space_.rare().data();
  std::size_t count = space_.rare().size();
  while (count > 0 && rare[count - 1].heap >= total) --count;
  std::uint8_t* const seen = seen_.data();
  const std::uint8_t zero_seen = seen[0];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i) seen[rare[i].value ^ values[total - rare[i].heap]] = 1;
  // A rare heap may have been paired with itself. Then 0 is a rare value, and left to step 2.
  if (space_.code().unequal && total % 2 == 0) seen[0] = zero_seen;
}

void OneHeap::mark_splits(const Value* values, std::size_t heap, std::size_t first,
                          std::size_t end) {
  std::uint8_t* const seen = seen_.data();
  for (const std::size_t taken : space_.code().leaving_two) {
    if (taken >= heap) break;
    const std::size_t total = heap - taken;
    const std::size_t last = std::min(end, space_.code().parts_end(total));
#pragma GCC unroll 8
    for (std::size_t part = first; part < last; ++part) {
      seen[values[part] ^ values[total - part]] = 1;
    }
  }
}

}  // namespace bouton::sparse

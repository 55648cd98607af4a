#include "engines/sequence/sparse/witness.h"

#include <algorithm>
#include <bit>

#include "engines/sequence/sparse/kernels.h"

namespace bouton::sparse {
namespace {

constexpr std::size_t most_mirrored = std::size_t{1} << 20;
constexpr std::size_t first_stage = 4096;

}  // namespace

void WitnessSearch::update(std::span<const Value> values) {
  const std::size_t count = std::min(values.size(), most_mirrored);
  if (count > mirror_.size()) {
    mirror_.resize(std::bit_ceil(count));
    mirrored_ = 0;
  }
  for (; mirrored_ < count; ++mirrored_)
    mirror_[mirror_.size() - 1 - mirrored_] = values[mirrored_];
}

bool WitnessSearch::find(const Value* values, std::size_t heap, Value value, std::size_t first,
                         std::size_t& depth) const {
  for (const std::size_t taken : code_.leaving_one) {
    if (taken < heap && values[heap - taken] == value) return true;
  }
  for (std::size_t end = first_stage; first <= heap / 2; end *= 2) {
    for (const std::size_t taken : code_.leaving_two) {
      if (taken >= heap) break;
      const std::size_t total = heap - taken;
      if (has_split(values, total, first, std::min(end, code_.parts_end(total)), value)) {
        depth = std::max(depth, end);
        return true;
      }
    }
    first = std::max(first, end);
  }
  return false;
}

bool WitnessSearch::has_split(const Value* values, std::size_t total, std::size_t first,
                              std::size_t end, Value value) const {
  if (const std::size_t near = std::min(end, mirrored_); first < near) {
    if (has_xor(&mirror_[mirror_.size() - near], values + (total + 1 - near), near - first,
                value)) {
      return true;
    }
    first = near;
  }
  for (std::size_t part = first; part < end; ++part) {
    if ((values[part] ^ values[total - part]) == value) return true;
  }
  return false;
}

}  // namespace bouton::sparse

#include "engines/sequence/sparse/witness.h"

#include <algorithm>
#include <bit>

#include "engines/sequence/sparse/kernels.h"

namespace bouton::sparse {
namespace {

constexpr std::size_t most_mirrored = std::size_t{1} << 20;
constexpr std::size_t first_stage = 4096;

std::span<Value> without(std::span<Value> list, Value value) {
  return {list.begin(), std::remove(list.begin(), list.end(), value)};
}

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

std::optional<Value> WitnessSearch::least_absent(const Value* values, std::size_t heap,
                                                 std::span<Value> wanted, std::size_t first,
                                                 std::size_t& depth) const {
  for (const std::size_t taken : code_.leaving_one) {
    if (taken < heap) wanted = without(wanted, values[heap - taken]);
  }
  std::size_t reached = 0;
  for (std::size_t end = first_stage; first <= heap / 2 && !wanted.empty(); end *= 2) {
    for (const std::size_t taken : code_.leaving_two) {
      if (taken >= heap) break;
      const std::size_t total = heap - taken;
      wanted = sift_splits(values, total, first, std::min(end, code_.parts_end(total)), wanted);
    }
    first = std::max(first, end);
    reached = end;
  }
  if (!wanted.empty()) return wanted[0];
  depth = std::max(depth, reached);
  return std::nullopt;
}

std::span<Value> WitnessSearch::sift_splits(const Value* values, std::size_t total,
                                            std::size_t first, std::size_t end,
                                            std::span<Value> wanted) const {
  if (const std::size_t near = std::min(end, mirrored_); first < near) {
    wanted = wanted.first(sift_values(&mirror_[mirror_.size() - near], values + (total + 1 - near),
                                      near - first, wanted));
    first = near;
  }
  for (std::size_t part = first; part < end && !wanted.empty(); ++part) {
    wanted = without(wanted, values[part] ^ values[total - part]);
  }
  return wanted;
}

}  // namespace bouton::sparse

// The sparse space of an octal game. A mask sorts heaps into two classes: *common* if the value
// has an odd number of ones under the mask, else *rare*. Two parts of one class leave a rare value,
// so every common value among a heap's options comes from a split with a rare part, or from no
// split at all. Any mask gives exact values; a good one leaves very few heaps rare.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bouton/budget.h"
#include "bouton/structure.h"

namespace bouton::sparse {

using Value = std::uint16_t;

// An octal code, as the amounts that may be taken, ascending.
struct Code {
  explicit Code(const TakeAndBreak& rule);
  // One more than the largest small part when `total` objects are split in two.
  std::size_t parts_end(std::size_t total) const { return (total + (unequal ? 1 : 2)) / 2; }

  std::vector<std::size_t> leaving_none;
  std::vector<std::size_t> leaving_one;
  std::vector<std::size_t> leaving_two;
  std::size_t longest = 0;
  bool unequal = false;
};

struct RareHeap {
  std::uint32_t heap;
  Value value;
};

class Space {
 public:
  Space(const TakeAndBreak& rule, Budget& budget);

  const Code& code() const { return code_; }
  const Buffer<RareHeap>& rare() const { return rare_; }
  std::size_t last_rare() const { return rare_.empty() ? 0 : rare_.back().heap; }
  // Whether so many of these heaps are rare that the classes save nothing.
  bool crowded(std::size_t heaps) const { return 4 * rare_.size() > heaps; }
  Value largest() const { return largest_; }
  // A power of two above every value, and so above every XOR of values.
  std::size_t bound() const { return odd_ones_.size(); }

  // Whether this heap would be common if it had this value.
  bool common(std::size_t value, std::size_t heap) const {
    return (odd_ones_[value & mask_] ^ (flip_ & (heap + first_split_))) != 0;
  }
  // A value without the mask's lowest bit. This respects XOR, and the order within a class.
  std::size_t rank(std::size_t value) const {
    const std::size_t below = (mask_ & (~mask_ + 1)) - 1;
    return (value & below) | (value >> 1 & ~below);
  }

  // Takes in the next heap, whose class is not known beforehand.
  void add(std::size_t heap, Value value);
  // Takes in a value of heaps that are known to be common.
  void admit(Value value);
  // Moves to the mask that leaves the fewest of these heaps rare, and says if that is a change.
  bool choose_mask(std::span<const Value> values);

 private:
  Code code_;
  std::size_t mask_ = 1;
  // 1 if the class also turns with the parity of the heap, which is sound when all the amounts
  // taken in a split have one parity. 0.127 has no sparse space without it.
  std::size_t flip_ = 0;
  std::size_t first_split_ = 0;
  Value largest_ = 0;
  std::vector<std::uint8_t> odd_ones_ = {0, 1};
  Buffer<RareHeap> rare_;
  std::vector<std::int64_t> histogram_;  // [2 * value + parity of heap + first_split_]
  std::size_t counted_ = 1;
};

}  // namespace bouton::sparse

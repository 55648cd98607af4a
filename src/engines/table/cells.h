// An array of small integers, each stored in as few bytes as the largest needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "bouton/budget.h"
#include "core/marks.h"

namespace bouton {

// A cell holds a Grundy value, an outcome (0 = P, 1 = N), or a mark. So in every table the
// P-positions are the zeros. The mark first_spelt_cell - i stands for entry i of a list of texts.
constexpr std::int64_t first_spelt_cell = no_position_cell - 1;

class Cells {
 public:
  // `count` zeros, each `width` (1, 2, 4 or 8) bytes wide to begin with.
  Cells(std::uint64_t count, unsigned width, Budget& budget);
  // The width that holds every number from -1 - largest to `largest`.
  static unsigned width_for(std::int64_t largest);

  std::uint64_t size() const { return bytes_.size() / width_; }
  unsigned width() const { return width_; }
  // Signed integers of width() bytes, in the machine's byte order.
  const std::byte* data() const { return bytes_.data(); }
  std::byte* data() { return bytes_.data(); }

  std::int64_t operator[](std::uint64_t index) const {
    switch (width_) {
      case 1:
        return load<std::int8_t>(index);
      case 2:
        return load<std::int16_t>(index);
      case 4:
        return load<std::int32_t>(index);
      default:
        return load<std::int64_t>(index);
    }
  }
  void read(std::uint64_t first, std::span<std::int64_t> values) const;
  // These widen every cell if a value needs it.
  void write(std::uint64_t first, std::span<const std::int64_t> values);
  void set(std::uint64_t index, std::int64_t value) { write(index, {&value, 1}); }

  // The least and the greatest cell; the array must not be empty.
  std::pair<std::int64_t, std::int64_t> bounds() const;

 private:
  template <typename T>
  T load(std::uint64_t index) const {
    T value;
    std::memcpy(&value, bytes_.data() + index * sizeof(T), sizeof(T));
    return value;
  }
  void widen(unsigned width);

  unsigned width_;
  Buffer<std::byte> bytes_;
};

}  // namespace bouton

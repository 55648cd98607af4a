// Rows of bytes that describe the most recent heaps, and slide along as the sequence grows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "bouton/budget.h"

namespace bouton::sparse {

// The most heaps that are guessed, or proved, in one go.
constexpr std::size_t largest_batch = 16384;

template <std::size_t HeapsPerByte>
class SlidingRows {
 public:
  // `reach` is how far behind a batch the rows are read.
  SlidingRows(std::size_t rows, std::size_t reach, Budget& budget)
      : rows_(rows),
        reach_(reach),
        // An odd number of cache lines, so that the rows do not compete for the same cache sets.
        stride_((((reach + reach / 2 + 3 * largest_batch) / HeapsPerByte + margin) / 64 | 1) * 64),
        bytes_(rows * stride_, 0, budget) {}

  std::size_t reach() const { return reach_; }
  std::size_t stride() const { return stride_; }
  // A heap's byte in row 0.
  std::uint8_t* at(std::size_t heap) { return &bytes_[heap / HeapsPerByte - origin_]; }
  const std::uint8_t* at(std::size_t heap) const { return &bytes_[heap / HeapsPerByte - origin_]; }

  // Makes room for the batch of heaps from `first` to before `end`, and forgets any earlier guesses
  // for them. Returns the heap from which the rows are blank: the caller fills in the rest.
  std::size_t open(std::size_t first, std::size_t end) {
    const std::size_t oldest = (first - std::min(first, reach_)) / HeapsPerByte;
    std::size_t blank = std::min(filled_, first / HeapsPerByte);
    const bool lost = oldest < origin_ || blank < oldest;
    if (lost) blank = oldest;
    const bool slide = lost || end / HeapsPerByte + margin > origin_ + stride_;
    for (std::size_t row = 0; row < rows_; ++row) {
      std::uint8_t* const bytes = &bytes_[row * stride_];
      if (slide) {
        if (!lost) std::memmove(bytes, bytes + (oldest - origin_), blank - oldest);
        std::memset(bytes + (blank - oldest), 0, stride_ - (blank - oldest));
      } else {
        std::memset(bytes + (blank - origin_), 0, written_ - blank);
      }
    }
    if (slide) origin_ = oldest;
    filled_ = end / HeapsPerByte;
    written_ = filled_ + 1;
    return blank * HeapsPerByte;
  }

  // Says that the rows are wrong, or unfilled, from this heap on.
  void discard_from(std::size_t heap) { filled_ = std::min(filled_, heap / HeapsPerByte); }

 private:
  static constexpr std::size_t margin = 512;  // bytes that may be read past the end of a batch

  std::size_t rows_;
  std::size_t reach_;
  std::size_t stride_;
  Buffer<std::uint8_t> bytes_;
  // These count bytes from heap 0.
  std::size_t origin_ = 0;
  std::size_t filled_ = 0;
  std::size_t written_ = 0;
};

}  // namespace bouton::sparse

// Cram on one connected region that fits a machine word: the form in which search plays Cram.
//
// A state is {width, cells}. Cell (row, column) is bit row * (width + 1) + column, so a clear bit
// parts the rows and a shift by 1 or by width + 1 reaches a neighbour:
//
//     . . x      bits  0  1  -  (3 is the gap)
//     . . .            4  5  6
//
// The width need not be tight: in canonical form every region of up to 7 by 7 cells has width 7.
#pragma once

#include "bouton/ruleset.h"
#include "core/search_hints.h"

namespace bouton {

class CramRegion final : public Ruleset, public SearchHints {
 public:
  CramRegion() : Ruleset("cram-region", {.plain_heaps = false}) {}

  static bool fits(std::int64_t height, std::int64_t width) {
    return height <= word_bits && width <= word_bits && height * (width + 1) - 1 <= word_bits;
  }

  // Each option comes already parted into its regions.
  void moves(View state, Sink& sink) const override;
  void canonicalize(State& state) const override;
  std::uint64_t steps_per_option(View /*state*/) const override { return 12; }
  std::int64_t weight(View state) const override;
  bool small_values() const override { return true; }

 private:
  static constexpr int word_bits = 62;
};

}  // namespace bouton

// The values of Nim with other endings: any coordinate may be lowered, but the positions with a
// coordinate of 0, the faces of the box, have values of their own.
//
// Each line of the box keeps the set of its values so far, so a cell costs a few word operations
// where a search would visit every option.
#pragma once

#include <cstdint>
#include <functional>

#include "bouton/ruleset.h"

namespace bouton {

class NimBox {
 public:
  // Whether a box up to this corner is within the limits on cells and on values.
  static bool fits(View corner);

  // Fills the box. It is quickest and smallest with the longest side first.
  NimBox(State corner, const std::function<std::int64_t(View)>& face, Budget& budget);

  const State& corner() const { return corner_; }
  // For a cell with no coordinate of 0.
  std::int64_t at(View cell) const;

 private:
  State corner_;
  Buffer<std::uint16_t> values_;
};

}  // namespace bouton

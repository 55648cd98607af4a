// Values over a box of positions, in the engine's own memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "bouton/evidence.h"
#include "bouton/position.h"

namespace bouton {

// Copies share their cells, and a table may outlive its Solver.
struct ValueTable {
  // A cell holds a number, an outcome (0 = P, 1 = N), or one of these marks.
  static constexpr std::int64_t moon = -1;         // a loony position
  static constexpr std::int64_t no_position = -2;  // the ruleset objects to these heaps
  static constexpr std::int64_t first_spelt = -3;  // first_spelt - i stands for spelt[i]

  // The cell this many steps from the corner along each axis. Throws InputError outside the box.
  std::int64_t at(std::initializer_list<std::int64_t> steps) const;
  // The cell at an index below `size`; the last axis runs fastest.
  std::int64_t operator[](std::uint64_t index) const;

  std::string family;  // as it was understood
  std::string of;      // "grundy", "outcome"...
  bool misere = false;
  Method method;
  Heaps corner;  // the first heap of each range
  std::vector<std::int64_t> shape;
  std::vector<std::string> positions;  // for a table by size, those along its one axis
  std::vector<std::string> spelt;      // values of 2^63 or more, and symbols such as a genus

  std::uint64_t size = 0;
  unsigned width = 1;               // 1, 2, 4 or 8
  std::shared_ptr<std::byte> data;  // `size` signed integers of `width` bytes
};

}  // namespace bouton

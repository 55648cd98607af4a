// The one parser of positions and families, shared by every front end.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/reader.h"
#include "planner/registry.h"

namespace bouton {

// A position as it was understood.
struct Reading {
  Position position;
  bool misere = false;             // the text said `misere`
  std::vector<std::string> notes;  // remarks on a spelling that might have meant something else
};

Reading read_position(std::string_view text, Registry& registry);

// One range of a family, and the heap that it stands for.
struct Axis {
  Range range;
  std::size_t component = 0;
  std::size_t term = 0;
  std::size_t heap = 0;
};

// A position with ranges, such as `pass nim 5 0..99 0..99`.
struct Family {
  Position corner;  // every range at its first value; a ruleset may object to it, or to other cells
  std::vector<Axis> axes;
  bool misere = false;
};

// Also reads a ruleset without arguments, for `period` and `--size`: its term has no heaps.
Family read_family(std::string_view text, Registry& registry);
std::string to_string(const Family& family);
// The member of a family with these coordinates, one for each axis.
Position member(const Family& family, View coordinates);

}  // namespace bouton

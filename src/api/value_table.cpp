#include "bouton/value_table.h"

#include <cstring>

#include "bouton/error.h"
#include "core/text.h"
#include "engines/table/cells.h"

namespace bouton {
namespace {

static_assert(ValueTable::moon == moon_cell && ValueTable::no_position == no_position_cell &&
              ValueTable::first_spelt == first_spelt_cell);

template <typename T>
std::int64_t load(const std::byte* cell) {
  T value;
  std::memcpy(&value, cell, sizeof(T));
  return value;
}

}  // namespace

std::int64_t ValueTable::at(std::initializer_list<std::int64_t> steps) const {
  bool inside = steps.size() == shape.size();
  std::uint64_t index = 0;
  for (std::size_t axis = 0; inside && axis < shape.size(); ++axis) {
    const std::int64_t step = steps.begin()[axis];
    inside = step >= 0 && step < shape[axis];
    index = index * shape[axis] + step;
  }
  if (inside) return (*this)[index];
  throw InputError(fmt::format("({}) is no cell of a table of shape ({})",
                               join(std::span(steps.begin(), steps.size()), ", "),
                               join(std::span(shape), ", ")));
}

std::int64_t ValueTable::operator[](std::uint64_t index) const {
  const std::byte* cell = data.get() + index * width;
  if (width == 1) return load<std::int8_t>(cell);
  if (width == 2) return load<std::int16_t>(cell);
  return width == 4 ? load<std::int32_t>(cell) : load<std::int64_t>(cell);
}

}  // namespace bouton

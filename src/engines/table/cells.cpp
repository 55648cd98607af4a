#include "engines/table/cells.h"

#include <algorithm>
#include <utility>

#include "engines/table/zeros.h"

namespace bouton {
namespace {

// Calls `use` with a zero of the signed type that is `width` bytes wide.
template <typename Use>
auto with_type(unsigned width, Use use) {
  if (width == 1) return use(std::int8_t{});
  if (width == 2) return use(std::int16_t{});
  if (width == 4) return use(std::int32_t{});
  return use(std::int64_t{});
}

}  // namespace

Cells::Cells(std::uint64_t count, unsigned width, Budget& budget)
    : width_(width),
      bytes_(zeros<std::byte>(std::min(count, UINT64_MAX / width) * width, budget)) {}

unsigned Cells::width_for(std::int64_t largest) {
  if (largest <= INT8_MAX) return 1;
  if (largest <= INT16_MAX) return 2;
  return largest <= INT32_MAX ? 4 : 8;
}

void Cells::read(std::uint64_t first, std::span<std::int64_t> values) const {
  with_type(width_, [&]<typename T>(T) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = load<T>(first + i);
  });
}

void Cells::write(std::uint64_t first, std::span<const std::int64_t> values) {
  std::int64_t magnitude = 0;
  for (const std::int64_t value : values) magnitude |= value < 0 ? ~value : value;
  if (width_for(magnitude) > width_) widen(width_for(magnitude));
  with_type(width_, [&]<typename T>(T) {
    T* cells = reinterpret_cast<T*>(bytes_.data()) + first;
    for (const std::int64_t value : values) *cells++ = static_cast<T>(value);
  });
}

std::pair<std::int64_t, std::int64_t> Cells::bounds() const {
  return with_type(width_, [&]<typename T>(T) {
    T least = load<T>(0);
    T greatest = least;
    const auto include = [&](std::uint64_t index) {
      least = std::min(least, load<T>(index));
      greatest = std::max(greatest, load<T>(index));
    };
    // Compilers turn a loop of fixed length into vector code.
    constexpr std::uint64_t stretch_cells = 1024;
    const std::uint64_t count = size();
    std::uint64_t index = 0;
    for (; index + stretch_cells <= count; index += stretch_cells) {
      for (std::uint64_t i = 0; i < stretch_cells; ++i) include(index + i);
    }
    for (; index < count; ++index) include(index);
    return std::pair<std::int64_t, std::int64_t>(least, greatest);
  });
}

void Cells::widen(unsigned width) {
  constexpr std::uint64_t cells_per_check = 1 << 24;
  Budget& budget = *bytes_.get_allocator().budget;
  Cells wider(size(), width, budget);
  with_type(width, [&]<typename T>(T) {
    T* cells = reinterpret_cast<T*>(wider.data());
    for (std::uint64_t i = 0, count = size(); i < count; ++i) {
      if (i % cells_per_check == 0) budget.check();
      cells[i] = static_cast<T>((*this)[i]);
    }
  });
  *this = std::move(wider);
}

}  // namespace bouton

#include "tools/cube.h"

#include "bouton/error.h"
#include "core/text.h"

namespace bouton {

Cube::Cube(std::size_t heaps, std::int64_t bound) : bound_(bound), strides_(heaps) {
  for (std::size_t place = heaps; place-- > 0;) {
    strides_[place] = cells_;
    cells_ *= static_cast<std::uint64_t>(bound) + 1;
    if (cells_ > UINT32_MAX) {
      throw LimitError(fmt::format("{} heaps from 0 to {} make 2^32 positions or more; lower --box",
                                   heaps, bound));
    }
  }
}

Cube Cube::of_about(std::size_t heaps, std::uint64_t cells) {
  constexpr std::int64_t widest = 30;
  std::int64_t bound = 1;
  while (bound < widest && pow(BigInt(bound + 2), heaps) <= cells) ++bound;
  return {heaps, bound};
}

std::uint64_t Cube::offset(const std::vector<std::size_t>& places) const {
  std::uint64_t offset = 0;
  for (const std::size_t place : places) offset += strides_[place];
  return offset;
}

State Cube::point(std::uint64_t cell) const {
  State point;
  for (const std::uint64_t stride : strides_) {
    point.push_back(static_cast<std::int64_t>(cell / stride) % (bound_ + 1));
  }
  return point;
}

void Cube::for_each(Budget& budget,
                    const std::function<void(std::uint64_t, const State&)>& visit) const {
  State point(heaps());
  for (std::uint64_t cell = 0; cell < cells_; ++cell) {
    budget.step();
    visit(cell, point);
    for (std::size_t place = heaps(); place-- > 0 && ++point[place] > bound_;) point[place] = 0;
  }
}

Family Cube::family(const Ruleset& rules) const {
  Family family{position_of(rules.term(Heaps(heaps())))};
  for (std::size_t place = 0; place < heaps(); ++place) {
    family.axes.push_back({.range = {0, bound_}, .heap = place});
  }
  return family;
}

}  // namespace bouton

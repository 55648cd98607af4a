#include "formats/pictures/colours.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bouton::picture {

Colour mix(Colour from, Colour to, double share) {
  const auto between = [share](int a, int b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  };
  return {between(from.red, to.red), between(from.green, to.green), between(from.blue, to.blue)};
}

Colour ramp(double share) {
  constexpr double scale_reach = 0.94;
  constexpr std::array<Colour, 9> viridis{{{68, 1, 84},
                                           {71, 45, 123},
                                           {59, 82, 139},
                                           {44, 114, 142},
                                           {33, 145, 140},
                                           {40, 174, 128},
                                           {94, 201, 98},
                                           {173, 220, 48},
                                           {253, 231, 37}}};
  const double place = std::clamp(share, 0.0, 1.0) * scale_reach * (viridis.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return mix(viridis[below], viridis[below + 1], place - std::floor(place));
}

}  // namespace bouton::picture

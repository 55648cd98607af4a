// Colours that stay apart for colour-blind readers and in black-and-white print.
#pragma once

#include <cstdint>

namespace bouton::picture {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  bool operator==(const Colour&) const = default;
};

namespace palette {
constexpr Colour paper{255, 255, 255};
constexpr Colour ink{26, 26, 26};
constexpr Colour soft_ink{90, 90, 90};
constexpr Colour pale{221, 221, 221};
// From Okabe and Ito's set.
constexpr Colour blue{0, 114, 178};
constexpr Colour sky{86, 180, 233};
constexpr Colour green{0, 158, 115};
constexpr Colour orange{230, 159, 0};
constexpr Colour vermilion{213, 94, 0};
}  // namespace palette

// `share` of the way from one colour to another, from 0 to 1.
Colour mix(Colour from, Colour to, double share);
// The viridis scale, whose lightness rises steadily from 0 to 1. It stops short of the palest
// yellow, which would be lost on white paper.
Colour ramp(double share);

}  // namespace bouton::picture

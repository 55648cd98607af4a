// PNG files, in builds that have libpng, and stb to draw letters.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "formats/pictures/canvas.h"

#if defined(BOUTON_HAS_PNG) && __has_include(<stb/stb_truetype.h>)
#define BOUTON_DRAWS_PNG 1
#else
#define BOUTON_DRAWS_PNG 0
#endif

namespace bouton::picture {

constexpr bool draws_png = BOUTON_DRAWS_PNG != 0;

// The bytes of a file. These exist only if draws_png.
std::string encode_png(const Image& image, Budget& budget);
std::string encode_png(std::span<const Colour> pixels, std::int64_t width, Budget& budget);

}  // namespace bouton::picture

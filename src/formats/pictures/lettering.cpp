#include "formats/pictures/lettering.h"

#include "formats/pictures/png_file.h"

#if BOUTON_DRAWS_PNG

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_easy_font.h>
#include <stb/stb_truetype.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/files.h"
#include "core/unicode.h"

namespace bouton::picture {
namespace {

Stencil blank(double width, double size) {
  Stencil stencil{static_cast<int>(width) + 2, static_cast<int>(1.4 * size) + 4,
                  static_cast<int>(size) + 2};
  stencil.cover.resize(static_cast<std::size_t>(stencil.width) * stencil.height);
  return stencil;
}

void cover(Stencil& stencil, int x, int y, std::uint8_t share) {
  if (x < 0 || x >= stencil.width || y < 0 || y >= stencil.height) return;
  std::uint8_t& pixel = stencil.cover[static_cast<std::size_t>(y) * stencil.width + x];
  pixel = std::max(pixel, share);
}

Stencil with_font(std::string_view text, double size, const stbtt_fontinfo& font) {
  const float scale = stbtt_ScaleForMappingEmToPixels(&font, static_cast<float>(size));
  std::vector<int> characters;
  std::vector<float> starts{0};
  while (!text.empty()) {
    characters.push_back(static_cast<int>(take_character(text)));
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font, characters.back(), &advance, nullptr);
    starts.push_back(starts.back() + scale * static_cast<float>(advance));
  }
  Stencil stencil = blank(starts.back(), size);
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const float start = std::floor(starts[index]);
    int width = 0;
    int height = 0;
    int left = 0;
    int top = 0;
    unsigned char* glyph =
        stbtt_GetCodepointBitmapSubpixel(&font, scale, scale, starts[index] - start, 0,
                                         characters[index], &width, &height, &left, &top);
    for (int pixel = 0; glyph != nullptr && pixel < width * height; ++pixel) {
      cover(stencil, static_cast<int>(start) + left + pixel % width,
            stencil.baseline + top + pixel / width, glyph[pixel]);
    }
    stbtt_FreeBitmap(glyph, nullptr);
  }
  return stencil;
}

// stb_easy_font gives each stroke as a rectangle, on a grid where capitals are 7 high.
Stencil without_font(std::string_view text, double size) {
  struct Corner {
    float x, y, z;
    std::uint32_t colour;
  };
  constexpr std::size_t most_corners_per_letter = 64;
  std::string ascii;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    const bool plain = character >= ' ' && character <= '~';
    ascii += plain ? static_cast<char>(character) : character == U'è' ? 'e' : '?';
  }
  const int zoom = std::max(1, static_cast<int>(size / 9));
  Stencil stencil = blank(stb_easy_font_width(ascii.data()) * zoom, std::max(size, 9.0));
  std::vector<Corner> corners(most_corners_per_letter * ascii.size());
  const std::size_t strokes =
      stb_easy_font_print(0, -7, ascii.data(), nullptr, corners.data(),
                          static_cast<int>(corners.size() * sizeof(Corner)));
  const auto zoomed = [zoom](float place) { return static_cast<int>(place) * zoom; };
  for (std::size_t stroke = 0; stroke < strokes; ++stroke) {
    const Corner& first = corners[4 * stroke];
    const Corner& last = corners[4 * stroke + 2];
    for (int y = zoomed(first.y); y < zoomed(last.y); ++y) {
      for (int x = zoomed(first.x); x < zoomed(last.x); ++x)
        cover(stencil, x, stencil.baseline + y, 255);
    }
  }
  return stencil;
}

}  // namespace

std::string system_font() {
  constexpr std::array font_places{
      "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
      "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
      "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
      "/System/Library/Fonts/Supplemental/Arial.ttf"};
  const auto found = std::find_if(font_places.begin(), font_places.end(), file_exists);
  return found == font_places.end() ? std::string() : read_file(*found);
}

Stencil letter(std::string_view text, double size, const std::string& font) {
  stbtt_fontinfo face;
  const auto* bytes = reinterpret_cast<const unsigned char*>(font.data());
  const bool usable = !font.empty() && stbtt_InitFont(&face, bytes, 0) != 0;
  return usable ? with_font(text, size, face) : without_font(text, size);
}

}  // namespace bouton::picture

#endif

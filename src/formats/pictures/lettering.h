// Text as pixels, for PNG files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bouton::picture {

// How much of each pixel the letters cover, from 0 to 255, row by row from the top.
struct Stencil {
  int width = 0;
  int height = 0;
  int baseline = 0;
  std::vector<std::uint8_t> cover;
};

// The bytes of a sans-serif TrueType font from one of the usual places; empty if there is none.
std::string system_font();

// Without a font, the letters are plain built-in ones, and ASCII only.
Stencil letter(std::string_view text, double size, const std::string& font);

}  // namespace bouton::picture

#include "api/pictures/picture_flags.h"

#include <algorithm>
#include <cctype>

#include "core/text.h"
#include "formats/pictures/png_file.h"

namespace bouton {
namespace {

constexpr std::int64_t least_pixels = 300;
constexpr std::int64_t usual_pixels = 1000;
constexpr std::int64_t most_pixels = 4096;

}  // namespace

std::vector<Flag> picture_flags() {
  return {{"pixels", "N",
           fmt::format("The least size of a PNG's plot area; {} unless told", usual_pixels)},
          {"title", "TEXT", "The picture's title; an empty one also drops the line under it"}};
}

PictureOptions::PictureOptions(const Call& call, const std::string& format)
    : type(format == "png" ? picture::FileType::png : picture::FileType::svg),
      pixels(call.number("pixels", least_pixels, most_pixels).value_or(usual_pixels)),
      title(call.text("title")) {
  if (type == picture::FileType::png && !picture::draws_png)
    throw InputError("this build writes SVG only: PNG needs libpng and stb");
}

void PictureOptions::write(picture::Figure figure, Writer& out, Budget& budget) const {
  if (title) figure.title = *title;
  if (figure.title.empty()) figure.subtitle.clear();
  write_figure(figure, type, out, budget);
}

void expect_known_picture_name(const Call& call) {
  if (call.has("format")) return;
  const std::string path = call.text("output").value_or("");
  if (path.ends_with(".png") || path.ends_with(".svg")) return;
  std::string name = path;
  std::transform(name.begin(), name.end(), name.begin(),
                 [](unsigned char letter) { return std::tolower(letter); });
  for (const char* ending : {".png", ".svg", ".pdf", ".eps", ".ps", ".jpg", ".jpeg", ".gif", ".bmp",
                             ".tif", ".tiff", ".webp"}) {
    if (name.ends_with(ending))
      throw InputError(
          fmt::format("a picture's name must end in .png or .svg, unlike {}", quote(path)));
  }
}

}  // namespace bouton

// What the commands that draw share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/command.h"
#include "formats/pictures/figure.h"

namespace bouton {

// --pixels and --title.
std::vector<Flag> picture_flags();

// How and how large a picture is wanted. It is read before any work, so that a mistake costs none.
struct PictureOptions {
  // `format` is png, or anything else for SVG.
  PictureOptions(const Call& call, const std::string& format);
  void write(picture::Figure figure, Writer& out, Budget& budget) const;

  picture::FileType type;
  std::int64_t pixels;
  std::optional<std::string> title;
};

// Refuses a file such as `beams.pdf`, whose name promises a kind of picture that is not written.
void expect_known_picture_name(const Call& call);

}  // namespace bouton

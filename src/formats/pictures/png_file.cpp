#include "formats/pictures/png_file.h"

#if BOUTON_DRAWS_PNG

#include <png.h>

#include <memory>

#include "bouton/error.h"

namespace bouton::picture {
namespace {

static_assert(sizeof(Colour) == 3, "libpng reads colours as bytes");

// Beyond this, the best compression would take longer than everything else.
constexpr std::int64_t max_pixels_packed_tightly = 4'000'000;

std::string encode(const void* pixels, std::int64_t width, std::int64_t height,
                   std::span<const Colour> palette) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(width);
  image.height = static_cast<png_uint_32>(height);
  image.format = palette.empty() ? PNG_FORMAT_RGB : PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = static_cast<png_uint_32>(palette.size());
  if (width * height > max_pixels_packed_tightly) image.flags = PNG_IMAGE_FLAG_FAST;
  // Left uninitialised, so that the pages which the file does not need are never touched.
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  const std::unique_ptr<char[]> bytes(new char[size]);
  if (png_image_write_to_memory(&image, bytes.get(), &size, 0, pixels, 0, palette.data()) == 0)
    throw IoError(std::string("cannot make the PNG: ") + image.message);
  return {bytes.get(), size};
}

}  // namespace

std::string encode_png(const Image& image) {
  return encode(image.indices.data(), image.columns, image.rows, image.palette);
}

std::string encode_png(std::span<const Colour> pixels, std::int64_t width) {
  return encode(pixels.data(), width, std::ssize(pixels) / width, {});
}

}  // namespace bouton::picture

#endif

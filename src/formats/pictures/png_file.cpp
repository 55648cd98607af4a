// A file is made a row at a time, because a large one takes seconds to compress.
#include "formats/pictures/png_file.h"

#if BOUTON_DRAWS_PNG

#include <png.h>

#include <csetjmp>
#include <new>
#include <utility>

namespace bouton::picture {
namespace {

static_assert(sizeof(Colour) == sizeof(png_color), "libpng reads colours as bytes");

// Beyond this, the best compression would take longer than everything else.
constexpr std::int64_t max_pixels_packed_tightly = 4'000'000;
constexpr int quick_compression = 3;

class Encoder {
 public:
  // Pixels are colours if the palette is empty, and otherwise bytes that index it.
  Encoder(std::int64_t width, std::int64_t height, std::span<const Colour> palette)
      : width_(width), height_(height), palette_(palette) {}
  ~Encoder() { png_destroy_write_struct(&png_, &info_); }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  std::string encode(const void* pixels, Budget& budget) && {
    if (info_ == nullptr) throw std::bad_alloc();
    guarded([&] { write_header(); });
    const std::int64_t row_bytes = width_ * (palette_.empty() ? 3 : 1);
    for (std::int64_t row = 0; row < height_; ++row) {
      budget.step(row_bytes);
      guarded([&] { png_write_row(png_, static_cast<png_const_bytep>(pixels) + row * row_bytes); });
    }
    guarded([&] { png_write_end(png_, info_); });
    return std::move(file_);
  }

 private:
  // libpng fails by longjmp, and with a valid header only for want of memory.
  template <typename Call>
  void guarded(Call call) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw std::bad_alloc();
    call();
    if (out_of_memory_) throw std::bad_alloc();
  }

  // No exception may pass through libpng.
  static void append(png_structp png, png_bytep bytes, std::size_t count) {
    Encoder& encoder = *static_cast<Encoder*>(png_get_io_ptr(png));
    try {
      encoder.file_.append(reinterpret_cast<const char*>(bytes), count);
    } catch (const std::bad_alloc&) {
      encoder.out_of_memory_ = true;
    }
  }

  void write_header() {
    int depth = palette_.empty() ? 8 : 1;
    while (palette_.size() > std::size_t{1} << depth) depth *= 2;
    png_set_write_fn(png_, this, append, [](png_structp /*png*/) {});
    png_set_IHDR(png_, info_, static_cast<png_uint_32>(width_), static_cast<png_uint_32>(height_),
                 depth, palette_.empty() ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (!palette_.empty()) {
      png_set_PLTE(png_, info_, reinterpret_cast<png_const_colorp>(palette_.data()),
                   static_cast<int>(palette_.size()));
    }
    png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png_, info_);
    png_set_packing(png_);
    if (width_ * height_ <= max_pixels_packed_tightly) return;
    png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_NO_FILTERS);
    png_set_compression_level(png_, quick_compression);
  }

  std::int64_t width_;
  std::int64_t height_;
  std::span<const Colour> palette_;
  png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info_ = png_create_info_struct(png_);
  std::string file_;
  bool out_of_memory_ = false;
};

}  // namespace

std::string encode_png(const Image& image, Budget& budget) {
  return Encoder(image.columns, image.rows, image.palette).encode(image.indices.data(), budget);
}

std::string encode_png(std::span<const Colour> pixels, std::int64_t width, Budget& budget) {
  return Encoder(width, std::ssize(pixels) / width, {}).encode(pixels.data(), budget);
}

}  // namespace bouton::picture

#endif

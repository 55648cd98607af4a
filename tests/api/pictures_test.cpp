#include <algorithm>
#include <cstdio>
#include <numeric>

#include "core/text.h"
#include "formats/pictures/lettering.h"
#include "formats/pictures/png_file.h"
#include "support/support.h"
#include "tools/growth/patterns.h"

#if BOUTON_DRAWS_PNG
#include <png.h>
#endif

namespace bouton::test {
namespace {

using namespace picture;

bool is_well_formed(const std::string& xml) {
  std::FILE* parser =
      popen("python3 -c 'import sys, xml.etree.ElementTree as t; t.parse(sys.stdin.buffer)'", "w");
  std::fwrite(xml.data(), 1, xml.size(), parser);
  return pclose(parser) == 0;
}

bool says(const std::string& line, const std::string& text) {
  return run(line).out.find('>' + text + "</text>") != std::string::npos;
}

TEST(Pictures, AreWellFormedXml) {
  std::vector<std::string> lines{"plot wythoff 0..300 0..300",
                                 "plot nim 0..9 0..9 --mark 'g < 3 and a > 1'",
                                 "plot nim 0..0 0..0 --title '</title>&<script>\x01\xff'",
                                 "plot top-entails 0..50",
                                 "plot officers 0..30000",
                                 "plot pnim --size 0..8 --log",
                                 "plot pass nim 0..4 0..9 0..9 --misere",
                                 "plot nim 10^18..10^18+9 0..3 --where 'b > 0'",
                                 "grow ulam-warburton 40 --chart ratio",
                                 "grow toothpick 0"};
  for (const growth::Pattern& pattern : growth::patterns())
    lines.push_back("grow " + pattern.name + " 7");
  std::string all;
  for (const std::string& line : lines) {
    const Result result = run(line + " --format svg");
    EXPECT_TRUE(result.out.starts_with("<svg ")) << line << ": " << result.error;
    EXPECT_EQ(result.out.find("<script"), std::string::npos);
    all += result.out;
  }
  EXPECT_TRUE(is_well_formed("<all>" + all + "</all>"));
}

TEST(Pictures, PutTheFirstRangeAcrossAndTheOriginAtTheBottomLeft) {
  // Of 4 by 3 cells, (0, 0), (1, 2) and (2, 1) are lost. Paths count rows from the top.
  const std::string svg = run("plot wythoff 0..3 0..2 --kind sheet").out;
  EXPECT_NE(svg.find(R"(d="M1 0h1v1h-1zM2 1h1v1h-1zM0 2h1v1h-1z")"), std::string::npos) << svg;
}

TEST(Pictures, SayWhatTheyShow) {
  EXPECT_TRUE(says("plot nim 0..15 0..15 0..15 --kind sheet", "P-position (256)"));
  EXPECT_TRUE(says("plot nim 0..15 0..15 0..15 --slices 2,9", "a = 9"));
  EXPECT_TRUE(says("plot nim 0..7 0..7 --value 3 --where 'a < b'", "Grundy value 3 (4)"));
  EXPECT_TRUE(says("plot nim 0..7 0..7 --mark 'g < 3'", "other (40)"));
  EXPECT_TRUE(
      says("plot nim 0..5 0..5 --against 'misere nim 0..5 0..5'", "only in misère nim (2)"));
  EXPECT_TRUE(says("plot nim 10^18..10^18+9", "a - 1000000000000000000"));
  EXPECT_TRUE(says("plot kayles 0..99 --row-length 12", "a mod 12"));
  EXPECT_TRUE(run("plot nim 0..3 --json").json()["svg"].as_string().starts_with("<svg "));
}

TEST(Pictures, DrawCompletionsAndFormulas) {
  const auto cells = [](const std::string& line) {
    const std::string svg = run(line).out;
    const std::size_t start = svg.find("crispEdges");
    return svg.substr(start, svg.find("</g>") - start);
  };
  EXPECT_EQ(cells("plot nim 3x0..7 --of completion"), cells("plot nim 0..7 0..7"));
  EXPECT_EQ(cells("plot nim 0..7 0..7 --show 'g - 100'"), cells("plot nim 0..7 0..7"));
  EXPECT_NE(cells("plot nim 0..7 0..7 --show '7 - g'"), cells("plot nim 0..7 0..7"));
}

TEST(Pictures, AreRefusedWithTheLargestThatFits) {
  const Result wide = run("plot wythoff 0..10^6 0..50");
  EXPECT_EQ(wide.status, 3);
  EXPECT_TRUE(wide.error.ends_with("wythoff 0..8199 0..50")) << wide.error;
  const Result heavy = run("plot wythoff 0..3999 0..3999 --memory-limit 2M");
  ASSERT_EQ(heavy.status, 3);
  const std::string largest = heavy.error.substr(heavy.error.rfind("wythoff"));
  EXPECT_EQ(run("plot " + largest + " --memory-limit 2M").error, "");
  for (const char* line :
       {"nim 3 4", "nim 4x0..3", "nim 0..3 -o a.pdf", "nim 2x0..3 --kind scatter", "nim 0..3 --log",
        "nim 0..3 --of completion", "nim 3x0..3 --slices 9", "nim 2x0..3 --against 'nim 2x0..4'",
        "nim 0..3 --show g --value 1"})
    EXPECT_EQ(run(std::string("plot ") + line).status, 2) << line;
}

TEST(Pictures, ShadesLightenSteadilySoThatTheySurvivePrint) {
  double before = 0;
  for (int step = 0; step <= 50; ++step) {
    const Colour colour = ramp(step / 50.0);
    const double grey = 0.2126 * colour.red + 0.7152 * colour.green + 0.0722 * colour.blue;
    EXPECT_GT(grey, before);
    before = grey;
  }
}

#if BOUTON_DRAWS_PNG

std::int64_t count_pixels(const std::string& file, Colour colour) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  EXPECT_TRUE(png_image_begin_read_from_memory(&image, file.data(), file.size()));
  image.format = PNG_FORMAT_RGB;
  std::vector<Colour> pixels(std::size_t{image.width} * image.height);
  EXPECT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  return std::count(pixels.begin(), pixels.end(), colour);
}

TEST(Pictures, GiveEveryCellTheSamePixels) {
  // 64 cells of 16 by 16 have the greatest value, and so has a band of the colour bar.
  const std::string file = run("plot nim 0..63 0..63 --pixels 1024 --format png").out;
  const std::int64_t band = 16 * 28;
  EXPECT_EQ(count_pixels(file, ramp(1)), 64 * 16 * 16 + band);
}

TEST(Pictures, HaveLettersWithOrWithoutAFont) {
  for (const std::string& font : {system_font(), std::string()}) {
    const auto ink = [&](std::string_view text) {
      const Stencil stencil = letter(text, 20, font);
      return std::accumulate(stencil.cover.begin(), stencil.cover.end(), 0);
    };
    EXPECT_EQ(ink(" "), 0);
    EXPECT_GT(ink("Misère 8"), ink("Misère 1"));
    EXPECT_GT(ink("@@@@"), 3 * ink("@"));
  }
}

#endif

}  // namespace
}  // namespace bouton::test

#include "base/error.h"
#include "image/compare.h"
#include "image/read.h"
#include "image/write.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

Image painted(const std::function<Rgb(int, int)>& color) {
  Image image({64, 48});
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) image.at(x, y) = {color(x, y), 1};
  }
  return image;
}

Rgb blob(int x, int y) {
  const auto ramp = static_cast<float>(x) / 100;
  return square(x - 20) + square(y - 15) < 90 ? Rgb{0.8F, 0.2F + ramp, 0.1F} : grey(0.2F);
}

Rgba written_and_read(std::string_view name, Rgb color) {
  write_image(scratch(name), painted([&](int, int) { return color; }));
  return to_image(read_bitmap(scratch(name))).at(3, 3);
}

TEST(ImageFiles, EightBitsAreClampedAndRoundedWithNoGamma) {
  for (const char* name : {"a.png", "a.tif", "A.PNG", "a.bmp"}) {
    const Rgba pixel = written_and_read(name, {0.5F, 7, -1});
    EXPECT_TRUE(is_near(pixel.rgb, {128 / 255.0F, 1, 0})) << name;
    EXPECT_EQ(pixel.alpha, 1);
  }
  EXPECT_TRUE(is_near(written_and_read("a.jpg", grey(0.5F)).rgb, grey(0.5F), 0.01));
}

TEST(ImageFiles, ExrKeepsEveryBit) {
  const Rgb color{0.123456789F, 70000, -1};
  EXPECT_EQ(written_and_read("a.exr", color), (Rgba{color, 1}));
}

TEST(ViewTransforms, FollowTheirDefinitions) {
  EXPECT_TRUE(is_near(displayed({Tone::srgb, 2}, grey(0.25F)), grey(0.735357F)));
  // Below its knee, PBR Neutral only takes off the 4% that a coat reflects.
  EXPECT_TRUE(is_near(displayed({Tone::neutral}, {0.54F, 0.24F, 0.14F}),
                      displayed({Tone::srgb}, {0.5F, 0.2F, 0.1F})));
  EXPECT_TRUE(
      is_near(displayed({Tone::neutral}, grey(1.04F)), displayed({Tone::srgb}, grey(0.88F))));
}

TEST(ImageFiles, ColourUnderZeroAlphaSurvives) {
  const Bitmap bitmap = read_bitmap(write_bytes_image("a.png", 1, 1, 4, {10, 20, 30, 0}));
  EXPECT_EQ(bitmap.bytes, (std::vector<uint8_t>{10, 20, 30, 0}));
}

TEST(ImageFiles, GreyBecomesRgba) {
  EXPECT_EQ(read_bitmap(write_bytes_image("a.png", 1, 1, 1, {9})).bytes,
            (std::vector<uint8_t>{9, 9, 9, 255}));
  EXPECT_EQ(read_bitmap(write_bytes_image("b.png", 1, 1, 2, {9, 40})).bytes,
            (std::vector<uint8_t>{9, 9, 9, 40}));
}

TEST(ImageFiles, ABrokenFileIsAnError) {
  EXPECT_THROW(read_bitmap(write_text("a.png", "not a picture")), Error);
}

TEST(Compare, CountsPixelsPastTheTolerance) {
  const Image a = painted([](int, int) { return grey(100 / 255.0F); });
  Image b = painted([](int, int) { return grey(102 / 255.0F); });
  b.at(5, 7).rgb.g = 110 / 255.0F;
  b.at(6, 7).rgb.g = 103 / 255.0F;
  const Comparison found = compare(a, b, 2);
  EXPECT_EQ(found.differing, 2);
  EXPECT_NEAR(found.worst, 10, 1e-4);
  EXPECT_EQ(std::pair(found.worst_x, found.worst_y), std::pair(5, 7));
  EXPECT_TRUE(found.agrees());
}

TEST(Compare, NotANumberDiffers) {
  EXPECT_FALSE(compare(painted(blob), painted([](int, int) { return grey(NAN); }), 2).agrees());
}

TEST(Compare, NamesTheClassicSlips) {
  const auto hint = [](const std::function<Rgb(int, int)>& color) {
    return explain_difference(painted(blob), painted(color), 2).value_or("none");
  };
  EXPECT_TRUE(mentions(hint([](int x, int y) { return blob(x, 47 - y); }), "top to bottom"));
  EXPECT_TRUE(mentions(hint([](int x, int y) { return blob(63 - x, y); }), "left to right"));
  EXPECT_TRUE(
      mentions(hint([](int x, int y) { return blob(x - 2, y + 1); }), "2 in x and -1 in y"));
  EXPECT_TRUE(mentions(hint([](int x, int y) {
                         const Rgb c = blob(x, y);
                         return Rgb{srgb_from_linear(c.r), srgb_from_linear(c.g),
                                    srgb_from_linear(c.b)};
                       }),
                       "has the sRGB gamma"));
  EXPECT_EQ(hint([](int, int) { return green; }), "none");
}

}  // namespace
}  // namespace lancer::test

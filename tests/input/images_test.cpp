#include <OpenImageIO/imageio.h>

#include "support/samples.h"

namespace lancer::test {
namespace {

using namespace std::string_literals;

Rgba first_texel(const std::filesystem::path& file) {
  return to_image(*read_texture(file)).at(0, 0);
}

std::filesystem::path write_floats(Text name, const OIIO::ImageSpec& spec,
                                   const std::vector<float>& values) {
  const auto output = OIIO::ImageOutput::create(name);
  EXPECT_TRUE(output->open(scratch(name).string(), spec) &&
              output->write_image(OIIO::TypeDesc::FLOAT, values.data()) && output->close());
  return scratch(name);
}

TEST(TextureFiles, EveryKindOfPngGivesItsStoredValue) {
  struct Kind {
    char depth, color_type;
    std::string row, chunks;
    float alpha = 1;
  };
  const std::string palette = png_chunk("PLTE", "UUU");  // 'U' is 85, a third of 255.
  for (const auto& [depth, color_type, row, chunks, alpha] :
       std::vector<Kind>{{2, 0, "@"},
                         {8, 0, "U"},
                         {16, 0, "UU"},
                         {8, 2, "UUU"},
                         {16, 2, "UUUUUU"},
                         {1, 3, "\0"s, palette},
                         {8, 3, "\0"s, palette + png_chunk("tRNS", "3"), 0.2F},
                         {8, 0, "U", png_chunk("tRNS", "\0U"s), 0},
                         {8, 4, "U3", "", 0.2F},
                         {16, 4, "UU33", "", 0.2F},
                         {8, 6, "UUU3", "", 0.2F},
                         {16, 6, "UUUUUU33", "", 0.2F},
                         {8, 6, "UUU3", png_chunk("gAMA", "\0\0\xb1\x8f"s), 0.2F}}) {
    const Rgba texel =
        first_texel(write_text("kind.png", file_png(1, 1, depth, color_type, '\0' + row, chunks)));
    EXPECT_TRUE(is_near(texel.rgb, grey(1 / 3.0F)))
        << int{depth} << " bits, type " << int{color_type};
    EXPECT_NEAR(texel.alpha, alpha, 1e-6) << int{depth} << " bits, type " << int{color_type};
  }
}

TEST(TextureFiles, TheContentCountsAndNotTheName) {
  for (const char* name : {"a.JPG", "a", "a?b=c.png", "a.mp4"})
    EXPECT_TRUE(
        is_near(first_texel(write_text(name, file_png(1, 1, 8, 0, "\0U"s))).rgb, grey(1 / 3.0F)))
        << name;
}

TEST(TextureFiles, AllFormatsAndLayoutsKeepTheirRows) {
  std::vector<float> ramp;
  for (int y = 0; y < 300; ++y)
    ramp.insert(ramp.end(), size_t{3} * 20, static_cast<float>(y) / 299);
  for (const std::string name : {"a.png", "a.jpg", "a.tif", "a.bmp", "a.tga", "a.webp", "a.hdr",
                                 "a.exr", "tiled.exr", "tiled.tif", "moved.exr"}) {
    OIIO::ImageSpec spec(20, 300, 3, OIIO::TypeDesc::UINT8);
    if (name.starts_with("tiled")) spec.tile_width = spec.tile_height = 16;
    if (name.starts_with("moved")) spec.x = spec.y = spec.full_x = spec.full_y = -7;
    const Image image = to_image(read_bitmap(write_floats(name, spec, ramp)));
    for (const int y : {0, 255, 256, 299})
      EXPECT_TRUE(is_near(image.at(19, y).rgb, grey(static_cast<float>(y) / 299), 0.01)) << name;
  }
}

TEST(TextureFiles, PpmStartsAtTheTopAndPfmAtTheBottom) {
  EXPECT_EQ(first_texel(write_text("a.ppm", "P3 1 2 255 255 0 0 0 0 255\n")).rgb, red);
  EXPECT_EQ(
      first_texel(write_text("a.pfm", "PF\n1 2\n-1.0\n" + bytes_of(red) + bytes_of(blue))).rgb,
      blue);
}

TEST(TextureFiles, PremultipliedFilesBecomeStraight) {
  for (const char* name : {"a.exr", "a.tif"}) {
    const Rgba texel =
        first_texel(write_floats(name, {1, 1, 4, OIIO::TypeDesc::UINT8}, {0.2F, 0, 0.4F, 0.4F}));
    EXPECT_TRUE(is_near(texel.rgb, {0.5F, 0, 1}, 0.003)) << name;
    EXPECT_NEAR(texel.alpha, 0.4, 0.001);
  }
}

TEST(TextureFiles, TexelsThatAreNotLightDoNotSpoilARender) {
  const auto sky = write_floats("sky.exr", {1, 1, 3, OIIO::TypeDesc::FLOAT}, {NAN, INFINITY, -1});
  EXPECT_EQ(first_texel(sky).rgb, (Rgb{0, 65504, 0}));
  const std::string body = "<EnvironmentLight file='sky.exr'/>" + floor_at(0, matte(grey(0.5F)));
  EXPECT_TRUE(is_near((1 / 65504.0) * traced(body, {0, 0, 1}, {}), {0, 0.5F, 0}, 0.01));
}

TEST(TextureFiles, OnesThatAreCutShortAreRefused) {
  std::vector<float> noise(size_t{3} * 64 * 64);
  for (size_t i = 0; i < noise.size(); ++i) noise[i] = static_cast<float>(i * i % 251) / 251;
  for (const char* name :
       {"a.png", "a.jpg", "a.tif", "a.bmp", "a.tga", "a.webp", "a.hdr", "a.exr"}) {
    const std::string whole =
        read_text(write_floats(name, {64, 64, 3, OIIO::TypeDesc::UINT8}, noise));
    for (const size_t size : {size_t{0}, size_t{9}, whole.size() / 2})
      EXPECT_THROW(read_bitmap(write_text(name, whole.substr(0, size))), Error) << name << size;
  }
}

}  // namespace
}  // namespace lancer::test

#include "image/mip_map.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "base/error.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

using Bytes = std::vector<uint8_t>;

template <class Value>
std::array<Value, 16> quad_of(const MipMap& map, int level, int x, int y) {
  std::array<Value, 16> quad{};
  map.fetch(level, x, y, quad.data());
  return quad;
}

Bytes mean_of_two(Bytes texels, MipOptions options, bool has_alpha = true) {
  const MipMap map(
      TextureImage::of({.size = {2, 1}, .bytes = std::move(texels), .has_alpha = has_alpha}),
      options);
  const auto quad = quad_of<uint8_t>(map, 1, 0, 0);
  return {quad.begin(), quad.begin() + 4};
}

/// Red is the column, and green the row.
TextureImage::Shared coordinates(ImageSize size) {
  Bitmap bitmap{.size = size, .high_range = true};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      bitmap.floats.insert(bitmap.floats.end(),
                           {static_cast<float>(x), static_cast<float>(y), 0, 1});
  }
  return TextureImage::of(std::move(bitmap));
}

/// Just too large to be held, since it has 16 bits. A texel is its row, modulo 256, over 255.
std::filesystem::path write_large_image() {
  constexpr int width = 2200, height = 2048;
  std::string text = fmt::format("P5 {} {} 65535\n", width, height);
  for (int y = 0; y < height; ++y) text.append(size_t{2} * width, static_cast<char>(y));
  return write_text("large.pgm", text);
}

TEST(MipMap, AQuadIsRightAcrossTilesAndWrapsAtTheEdges) {
  const MipMap map(coordinates({520, 260}), {});
  tbb::parallel_for(0, 3, [&](int level) {
    const int width = 520 >> level;
    const int height = 260 >> level;
    const auto middle = [&](int i) { return (i + 0.5) * (1 << level) - 0.5; };
    for (const int x : {0, 127, 128, width - 1}) {
      for (const int y : {0, 127 % height, height - 1}) {
        const auto quad = quad_of<float>(map, level, x, y);
        for (int k = 0; k < 4; ++k) {
          EXPECT_EQ(quad[4 * k], middle((x + k % 2) % width)) << level << ' ' << x;
          EXPECT_EQ(quad[4 * k + 1], middle((y + k / 2) % height)) << level << ' ' << y;
        }
      }
    }
  });
}

TEST(MipMap, AnOddSideIsSharedByArea) {
  // Five texels become three, and the first covers one and two thirds of the next.
  const auto quad = quad_of<float>(MipMap(coordinates({5, 3}), {}), 1, 0, 0);
  EXPECT_NEAR(quad[0], 2.0 / 5, 1e-6);
  EXPECT_NEAR(quad[4], 2, 1e-6);
  EXPECT_NEAR(quad[1], 1.0 / 3, 1e-6);
  const auto last = quad_of<float>(MipMap(coordinates({131, 37}), {}), 8, 0, 0);
  EXPECT_NEAR(last[0], 65, 1e-3);
  EXPECT_NEAR(last[1], 18, 1e-3);
}

TEST(MipMap, ColoursAreAveragedAsLightAndHolesHaveNone) {
  const Bytes red_and_hole{255, 0, 0, 255, 0, 254, 0, 0};
  EXPECT_EQ(mean_of_two(red_and_hole, {})[1], 127);
  EXPECT_EQ(mean_of_two(red_and_hole, {.is_srgb = true})[0], 188);
  EXPECT_EQ(mean_of_two(red_and_hole, {.weighs_by_alpha = true}), (Bytes{255, 0, 0, 128}));
  EXPECT_EQ(mean_of_two({9, 9, 9, 0, 9, 9, 9, 0}, {.weighs_by_alpha = true})[0], 9);
}

TEST(MipMap, ACutoffGivesTheShareThatReachesIt) {
  EXPECT_EQ(mean_of_two({0, 0, 0, 60, 0, 0, 0, 40}, {.cutoff = 0.2F})[3], 128);
  EXPECT_EQ(mean_of_two({60, 60, 60, 255, 70, 70, 70, 255}, {.cutoff = 0.2F}, false)[0], 255);
}

TEST(LargeImage, IsReadWhenItIsNeeded) {
  const auto image = TextureImage::open(write_large_image());
  EXPECT_EQ(image->resident(), nullptr);
  EXPECT_EQ(image->size(), (ImageSize{2200, 2048}));
  const auto quad = quad_of<float>(MipMap(image, {}), 0, 2199, 2047);
  EXPECT_NEAR(quad[0], 1, 2.0 / 65535);
  EXPECT_EQ(quad[8], 0);

  const auto first = [](std::span<const Rgba> texels) { return texels[0].rgb; };
  EXPECT_EQ(TextureImage::combined({1, 16}, {image}, first)->bitmap()->bytes[4 * 15],
            (15 * 128 + 64) % 256);
}

TEST(LargeImage, ThatIsBrokenOrHasChangedStopsTheRender) {
  const std::filesystem::path file = write_large_image();
  const std::string body =
      ambient() + camera({0, -1, 1}, {}) + floor_at(0, matte(white, "<Texture file='large.pgm'/>"));
  const auto failure = [](const scene::Description& description) -> std::string {
    try {
      job::Renderer(description, sized(4, 4)).render();
    } catch (const Error& cause) {
      return cause.what();
    }
    return "";
  };
  const scene::Description before = load(body);
  resize_file(file, 100'000);
  EXPECT_TRUE(mentions(failure(before), "large.pgm has changed"));
  EXPECT_TRUE(mentions(failure(load(body)), "large.pgm: it is cut short"));
}

}  // namespace
}  // namespace lancer::test

#include <OpenImageIO/imageio.h>
#include <gmock/gmock.h>

#include "image/read.h"
#include "support/samples.h"

namespace lancer::test {
namespace {

/// Each pixel is the same.
struct Part {
  OIIO::ImageSpec spec;
  std::vector<float> pixel;
};

Part part_of(const std::vector<std::pair<std::string, float>>& channels, Text name = "") {
  Part part{{2, 2, static_cast<int>(channels.size()), OIIO::TypeDesc::FLOAT}};
  part.spec.channelnames.clear();
  for (const auto& [channel, value] : channels) {
    part.spec.channelnames.push_back(channel);
    part.pixel.push_back(value);
  }
  if (!name.empty()) part.spec["name"] = name;
  return part;
}

Part rgb_part(Rgb color, Text name = "") {
  return part_of({{"R", color.r}, {"G", color.g}, {"B", color.b}}, name);
}

Image read_back(const std::vector<Part>& parts) {
  std::vector<OIIO::ImageSpec> specs(parts.size());
  std::ranges::transform(parts, specs.begin(), &Part::spec);
  const std::string path = scratch("a.exr");
  const auto output = OIIO::ImageOutput::create(path);
  EXPECT_TRUE(output->open(path, static_cast<int>(specs.size()), specs.data()));
  for (const Part& part : parts) {
    if (&part != parts.data()) output->open(path, part.spec, OIIO::ImageOutput::AppendSubimage);
    std::vector<float> values;
    for (size_t i = 0; i < part.spec.image_pixels(); ++i)
      values.insert(values.end(), part.pixel.begin(), part.pixel.end());
    EXPECT_TRUE(output->write_image(OIIO::TypeDesc::FLOAT, values.data()));
  }
  EXPECT_TRUE(output->close());
  return to_image(read_bitmap(path));
}

Rgba texel(const std::vector<Part>& parts) { return read_back(parts).at(1, 1); }

Rgb converted(Rgb color, const std::array<float, 8>& chromaticities) {
  Part part = rgb_part(color);
  part.spec.attribute("chromaticities", {OIIO::TypeDesc::FLOAT, 8}, chromaticities.data());
  return texel({part}).rgb;
}

TEST(ExrFiles, ChromaticitiesGiveThePublishedMatrices) {
  constexpr std::array ap0{0.7347F, 0.2653F, 0.0F, 1.0F, 0.0001F, -0.077F, 0.32168F, 0.33767F};
  EXPECT_TRUE(is_near(converted(red, ap0), {2.52169F, -0.27648F, -0.01538F}, 1e-4));
  EXPECT_TRUE(is_near(converted(white, ap0), white, 1e-5));
  EXPECT_GT(converted(grey(INFINITY), ap0).g, 65000);
  EXPECT_TRUE(is_near(converted({0.95046F, 1, 1.08906F}, {1, 0, 0, 1, 0, 0, 1 / 3.0F, 1 / 3.0F}),
                      white, 1e-4));
  EXPECT_EQ(converted(red, {0.64F, 0.33F, 0.3F, 0.6F, 0.15F, 0.06F, 0.3127F, 0.329F}), red);
  EXPECT_THROW(converted(red, {1, 1, 1, 1, 1, 1, 1, 1}), Error);

  Part named = rgb_part(red);
  named.spec["colorInteropID"] = "lin_rec2020_scene";
  EXPECT_TRUE(is_near(texel({named}).rgb, {1.6605F, -0.1246F, -0.0182F}, 1e-4));
}

TEST(ExrFiles, ThePictureIsFoundAmongLayersAndParts) {
  Part layers = part_of({{"View.AO.R", 1},
                         {"View.AO.G", 1},
                         {"View.AO.B", 1},
                         {"View.Combined.R", 0.25F},
                         {"View.Combined.G", 0},
                         {"View.Combined.B", 0.5F},
                         {"View.Combined.A", 0.5F},
                         {"View.Depth.Z", 9}});
  EXPECT_EQ(texel({layers}), (Rgba{{0.5F, 0, 1}, 0.5F}));
  layers.spec.channelformats.assign(7, OIIO::TypeDesc::HALF);
  layers.spec.channelformats.emplace_back(OIIO::TypeDesc::FLOAT);
  layers.spec.tile_width = layers.spec.tile_height = 16;
  EXPECT_EQ(texel({layers}), (Rgba{{0.5F, 0, 1}, 0.5F}));
  EXPECT_EQ(texel({rgb_part(white, "AO"), rgb_part(blue, "beauty")}).rgb, blue);
  EXPECT_EQ(texel({part_of({{"Z", 9}}, "depth"), rgb_part(blue, "rgba.left")}).rgb, blue);
  EXPECT_EQ(texel({part_of({{"albedo.R", 1}, {"albedo.G", 0}, {"albedo.B", 0}})}).rgb, red);
  EXPECT_THAT([] { texel({rgb_part(white, "AO"), rgb_part(blue, "Mist")}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("AO (b g r), Mist (b g r)")));
}

TEST(ExrFiles, ChannelsCountByTheirNames) {
  EXPECT_EQ(texel({part_of({{"Y", 3}})}), (Rgba{grey(3), 1}));
  EXPECT_EQ(texel({part_of({{"Y", 3}, {"Z", 9}})}), (Rgba{grey(3), 1}));
  EXPECT_EQ(texel({part_of({{"Y", 1}, {"A", 0.5F}})}), (Rgba{grey(2), 0.5F}));
  EXPECT_EQ(texel({part_of({{"height", 3}})}), (Rgba{grey(3), 1}));
  EXPECT_EQ(texel({part_of({{"R", 1}, {"B", 2}})}), (Rgba{{1, 0, 2}, 1}));
}

/// The library cannot write such a file.
TEST(ExrFiles, SubsampledChromaIsRead) {
  using namespace std::string_literals;
  const auto ints = [](auto... values) { return (bytes_of(int32_t{values}) + ...); };
  const auto field = [&](Text name, Text type, Text value) {
    return name + '\0' + type + '\0' + ints(static_cast<int>(value.size())) + value;
  };
  const std::string channels =
      "BY\0"s + ints(1, 0, 2, 2) + "RY\0"s + ints(1, 0, 2, 2) + "Y\0"s + ints(1, 0, 1, 1) + '\0';
  const std::string header =
      ints(20000630, 2) + field("channels", "chlist", channels) +
      field("compression", "compression", "\0"s) + field("dataWindow", "box2i", ints(0, 0, 1, 1)) +
      field("displayWindow", "box2i", ints(0, 0, 1, 1)) + field("lineOrder", "lineOrder", "\0"s) +
      field("pixelAspectRatio", "float", bytes_of(1.0F)) +
      field("screenWindowCenter", "v2f", ints(0, 0)) +
      field("screenWindowWidth", "float", bytes_of(1.0F)) + '\0';
  // In halves: B = Y / 2 and R = 3 Y / 2, with Y = 1.
  const std::string luminance = "\0\x3c\0\x3c"s;
  const std::string top = ints(0, 8) + "\0\xb8\0\x38"s + luminance;
  const int start = static_cast<int>(header.size()) + 16;
  const std::string file = header + ints(start, 0, start + 16, 0) + top + ints(1, 4) + luminance;
  EXPECT_TRUE(is_near(to_image(read_bitmap(write_text("a.exr", file))).at(1, 1).rgb,
                      {1.5F, (1 - 0.2126F * 1.5F - 0.0722F * 0.5F) / 0.7152F, 0.5F}, 2e-3));
}

TEST(ExrFiles, TheDisplayWindowIsThePicture) {
  Part part = rgb_part(red);
  part.spec.x = -1;
  part.spec.y = 2;
  part.spec.full_width = 3;
  part.spec.full_height = 5;
  const Image image = read_back({part});
  ASSERT_EQ(image.size(), (ImageSize{3, 5}));
  for (int y = 0; y < 5; ++y) {
    for (int x = 0; x < 3; ++x)
      EXPECT_EQ(image.at(x, y), (Rgba{x == 0 && (y == 2 || y == 3) ? red : black, 1})) << x << y;
  }
}

}  // namespace
}  // namespace lancer::test

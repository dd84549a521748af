#include <fmt/format.h>

#include "support/probing.h"
#include "support/samples.h"

namespace lancer::test {
namespace {

constexpr const char* xyz = "property float x\nproperty float y\nproperty float z\n";
constexpr const char* indices = "property list uchar int vertex_indices\n";
constexpr const char* vertex_lines = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";

scene::Description ply(Text header, Text body, Text format = "ascii") {
  return load_file(
      write_text("ply/a.ply", "ply\nformat " + format + " 1.0\n" + header + "end_header\n" + body));
}

TEST(Ply, FacesHaveTheirOwnColoursWhereTheVerticesHaveNone) {
  const std::string rgb =
      "property uchar diffuse_red\nproperty uchar diffuse_green\nproperty uchar diffuse_blue\n";
  const std::string faces = "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n";
  for (const bool has_white_vertices : {false, true}) {
    const scene::Description scene =
        ply(std::string("element vertex 4\n") + xyz + (has_white_vertices ? rgb : "") +
                "element face 2\n" + indices + rgb,
            replaced(vertex_lines, "\n", has_white_vertices ? " 255 255 255\n" : "\n") + faces);
    EXPECT_TRUE(is_near(albedo_of(scene, lower), red));
    EXPECT_TRUE(is_near(albedo_of(scene, upper), blue));
  }
}

TEST(Ply, EachFaceChoosesItsImageAndItsCornersUvs) {
  write_bytes_image("ply/a.png", 1, 2, 3, {255, 0, 0, 0, 255, 0});
  write_bytes_image("ply/b b.png", 1, 1, 3, {0, 0, 255});
  const auto colors = [](Text faces) {
    const scene::Description scene = ply(
        std::string("comment TextureFile a.png\ncomment TextureFile b b.png\nelement vertex 4\n") +
            xyz + "element face 2\n" + indices +
            "property list uchar float texcoord\nproperty int texnumber\n",
        vertex_lines + faces);
    return std::pair(albedo_of(scene, lower), albedo_of(scene, upper));
  };
  const std::string top = " 6 0 .75 0 .75 0 .75 ", bottom = " 6 0 .25 0 .25 0 .25 ";
  EXPECT_EQ(colors("3 0 1 2" + top + "0\n3 0 2 3" + bottom + "0\n"), std::pair(red, green));
  EXPECT_EQ(colors("3 0 1 2" + top + "1\n3 0 2 3" + top + "0\n"), std::pair(blue, red));
}

TEST(Ply, StripsAndUnknownElementsInEitherByteOrder) {
  for (const bool is_big : {false, true}) {
    std::string body;
    const auto add = [&](auto... values) {
      for (std::string bytes : {bytes_of(values)...}) {
        if (is_big) std::ranges::reverse(bytes);
        body += bytes;
      }
    };
    add(uint8_t{2}, 7.0, 8.0);
    for (const int16_t x : {0, 1, 3}) add(x, 0.0, 0.0F, x, 1.0, 0.0F);
    add(9, 1, 0, 3, 2, -1, 3, 2, 5, 4);
    const scene::Description scene =
        ply("element camera 1\nproperty list uchar double x\nelement vertex 6\nproperty short "
            "x\nproperty double y\n"
            "property float z\nelement tristrips 1\nproperty list int int vertex_indices\n",
            body, is_big ? "binary_big_endian" : "binary_little_endian");
    EXPECT_EQ(area_of(scene), 3);
    const scene::Mesh& mesh = scene.meshes[{0}];
    for (const auto [a, b, c] : mesh.triangles)
      EXPECT_GT(
          cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]).z, 0);
  }
}

TEST(Ply, ALargeTextKnowsItsElementsWhereverItIsCut) {
  constexpr int strips = 20'000;
  std::string body;
  for (int i = 0; i <= strips; ++i) body += fmt::format("{0} 0 0\n\n{0} 1 0\n", i);
  for (int i = 0; i < 2 * strips; i += 2)
    body += fmt::format("4 {} {} {} {} {}\n", i, i + 2, i + 3, i + 1, i < strips ? 255 : 0);
  const scene::Description scene =
      ply(fmt::format("element vertex {}\n{}element face {}\n{}property uchar red\n",
                      2 * strips + 2, xyz, strips, indices),
          body);
  EXPECT_EQ(area_of(scene), strips);
  EXPECT_TRUE(is_near(albedo_of(scene, {9999.5, 0.3}), red));
  EXPECT_EQ(albedo_of(scene, {10000.5, 0.3}), black);
}

TEST(Ply, ACloudIsBallsThatCloseItsGaps) {
  std::string body = "nan nan nan 0\n";
  for (int i = 0; i < 2500; ++i) body += fmt::format("{} {} 0 {}\n", i % 50, i / 50, i % 2);
  const scene::Description scene =
      ply(std::string("element vertex 2501\n") + xyz + "property float red\n", body);
  EXPECT_NEAR(found_at(scene, {7, 7}).height, 0.7, 1e-9);
  EXPECT_GT(found_at(scene, {7.5, 7.4}).height, 0);
  EXPECT_TRUE(is_near(albedo_of(scene, {7, 7}), red));
  EXPECT_EQ(albedo_of(scene, {8, 7}), black);
  EXPECT_NEAR(found_at(ply(std::string("element vertex 1\n") + xyz + "property float radius\n",
                           "1 2 0 0.25\n"),
                       {1, 2})
                  .height,
              0.25, 1e-9);
}

std::pair<Rgb, Rgb> stl_colors(std::string header, uint16_t first, uint16_t second) {
  header.resize(80, ' ');
  const scene::Description scene = load_file(write_text(
      "colors.stl",
      header + bytes_of(2) + bytes_of(std::array<float, 12>{0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0}) +
          bytes_of(first) + bytes_of(std::array<float, 12>{0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0}) +
          bytes_of(second)));
  return {albedo_of(scene, lower), albedo_of(scene, upper)};
}

TEST(Stl, BothConventionsOfColourAndNoBlackByAccident) {
  const Rgb unpainted = linear_from_srgb(scene::unpainted_color);
  const std::string magics("COLOR=\0\xff\0\xff", 10);
  struct Case {
    std::string header;
    uint16_t first, second;
    Rgb lower, upper;
  };
  for (const Case& each : std::vector<Case>{{"VisCAM", 0x801f, 0xfc00, blue, red},
                                            {"VisCAM", 0x83e0, 0x0000, green, unpainted},
                                            {"VisCAM", 0x83e0, 0x8000, green, black},
                                            {magics, 0x001f, 0x8000, red, green},
                                            {magics, 0x0000, 0x0000, green, green},
                                            {"COLOR=", 0x0000, 0x0000, unpainted, unpainted},
                                            {"other", 0x8000, 0x8000, unpainted, unpainted},
                                            {"other", 0x2020, 0x001f, unpainted, unpainted}}) {
    const auto [first, second] = stl_colors(each.header, each.first, each.second);
    EXPECT_TRUE(is_near(first, each.lower)) << each.header << each.first;
    EXPECT_TRUE(is_near(second, each.upper)) << each.header << each.second;
  }
}

TEST(Stl, FacetsThatAreWoundEitherWayAreSmoothedAlike) {
  constexpr int sides = 3000;
  std::string text = "solid cone\n";
  const auto rim = [](int i) {
    return fmt::format("vertex {} {} -0.1\n", std::cos(2 * pi * (i % sides) / sides),
                       std::sin(2 * pi * (i % sides) / sides));
  };
  for (int i = 0; i < sides; ++i) {
    const bool is_reversed = i % 3 == 0;
    text += "facet normal 0 0 0\nouter loop\nvertex 0 0 0\n" + rim(is_reversed ? i + 1 : i) +
            rim(is_reversed ? i : i + 1) + "endloop\nendfacet\n";
  }
  const scene::Description scene = load_file(write_text("mixed.stl", text + "endsolid\n"));
  EXPECT_EQ(scene.meshes[{0}].triangles.size(), sides);
  // Half way between the tip's normal, which is the axis, and the rim's.
  for (const double facet : {0.5, 1.5, 2.5, 2001.5}) {
    const Vec3 out{std::cos(2 * pi * facet / sides), std::sin(2 * pi * facet / sides)};
    EXPECT_TRUE(is_near(found_at(scene, 0.5 * out).normal,
                        normalize(Vec3{0, 0, 1} + normalize(0.1 * out + Vec3{0, 0, 1})), 1e-5));
  }
}

}  // namespace
}  // namespace lancer::test

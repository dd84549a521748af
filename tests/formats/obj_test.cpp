#include <fmt/format.h>

#include "support/probing.h"
#include "support/samples.h"

namespace lancer::test {
namespace {

constexpr const char* unit_square =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

/// The unit square, whose (u, v) is (x, y), in the material that these statements define.
scene::Description square_with(Text statements, Text header = "") {
  write_bytes_image("mtl/four texels.png", 2, 2, 3, {255, 0, 0, 0, 255, 0, 0, 0, 255, 51, 51, 51});
  write_text("mtl/a.mtl", header + "newmtl a\n" + statements + "\n");
  return load_file(write_text(
      "mtl/a.obj", std::string("mtllib a.mtl\nusemtl a\n") + unit_square + "f 1/1 2/2 3/3 4/4\n"));
}

Found middle_of(Text statements, Text header = "") {
  return found_at(square_with(statements, header), {0.25, 0.75});
}

TEST(Obj, ALargeFileReadsTheSameWhereverItIsCut) {
  // Each strip is a unit square of its own colour, in indices that count backwards.
  constexpr int strips = 12'000;
  write_text("obj/long.mtl", "newmtl 0\nKd 1 0 0\nnewmtl 1\nKd 0 0 1\n");
  std::string text = "mtllib long.mtl\nv 0 0 0\nv 0 1 0\n";
  for (int i = 1; i <= strips; ++i) {
    if (i % 5000 == 1) text += fmt::format("usemtl {}\n", i / 5000 % 2);
    text += fmt::format("v {0} 0 0\nv {0} 1 0\nvn 0 0 1\nf -4//-1 -2//-1 \\\n -1//-1 -3//1\n", i);
  }
  const scene::Description scene = load_file(write_text("obj/long.obj", text));
  EXPECT_EQ(area_of(scene), strips);
  for (const auto& [x, color] :
       {std::pair{4999.5, red}, {5000.5, blue}, {9999.5, blue}, {11999.5, red}})
    EXPECT_EQ(albedo_of(scene, {x, 0.25}), color) << x;
  EXPECT_TRUE(mentions(complaints_about(write_text("obj/long.obj", text + "f 1 2 x\n")),
                       fmt::format("long.obj:{}:7: error", std::ranges::count(text, '\n') + 1)));
}

TEST(Obj, AConcavePolygonKeepsItsOutlineFromAnyFirstCorner) {
  const std::string points =
      "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\n";
  for (const auto& [corners, area] :
       {std::pair{std::vector{1, 2, 3, 4, 5, 6, 7, 8}, 7.0}, {{1, 2, 6, 8}, 3.0}}) {
    for (size_t first = 0; first < corners.size(); ++first) {
      std::string face = "f";
      for (size_t i = 0; i < corners.size(); ++i)
        face += fmt::format(" {}", corners[(first + i) % corners.size()]);
      EXPECT_NEAR(area_of(load_file(write_text("obj/u.obj", points + face + "\n"))), area, 1e-12)
          << face;
    }
  }
}

TEST(Obj, SmoothingGroupsOverrideTheCreaseAngle) {
  const auto ridge_normal = [](double drop, Text left, Text right) {
    const std::string text =
        fmt::format("v 0 -1 0\nv 0 1 0\nv -1 0 -{0}\nv 1 0 -{0}\n{1}\nf 1 2 3\n{2}\nf 2 1 4\n",
                    drop, left, right);
    return found_at(load_file(write_text("obj/ridge.obj", text)), {1e-7, 0}).normal;
  };
  EXPECT_TRUE(is_near(ridge_normal(1, "", ""), normalize({1, 0, 1}), 1e-5));
  EXPECT_TRUE(is_near(ridge_normal(1, "s 1", ""), {0, 0, 1}, 1e-5));
  EXPECT_TRUE(is_near(ridge_normal(0.1, "", ""), {0, 0, 1}, 1e-5));
  for (const auto& [left, right] : {std::pair{"s off", ""}, {"s 1", "s 2"}, {"s 1", "s 0"}})
    EXPECT_TRUE(is_near(ridge_normal(0.1, left, right), normalize({0.1, 0, 1}), 1e-5))
        << left << right;
}

TEST(Obj, SurveyCoordinatesKeepTheirMillimetres) {
  const scene::Description scene = load_file(write_text(
      "obj/far.obj",
      "v 512345 5412345 300\nv 512345.004 5412345 300.002\nv 512345 5412345.004 300\nf 1 2 3\n"));
  EXPECT_NEAR(found_at(scene, {512345.001, 5412345.001, 300}).height, 300.0005, 1e-8);
}

TEST(Obj, VertexColoursRunUpToOneOr255) {
  for (const char* color : {"0.2 1 0", "51 255 0"}) {
    const auto file = write_text(
        "obj/colors.obj", fmt::format("v 0 0 0 {0}\nv 1 0 0 {0}\nv 0 1 0 {0}\nf 1 2 3\n", color));
    EXPECT_TRUE(is_near(albedo_of(load_file(file), {0.2, 0.2}), {0.033105F, 1, 0})) << color;
  }
}

TEST(Obj, AFaceDoesWithoutAUvOrANormalThatIsMissing) {
  write_text("obj/sloppy.mtl", "newmtl a\nKa nan nan nan\nKd 0 1 0\nillum two\n");
  const auto file =
      write_text("obj/sloppy.obj",
                 std::string(unit_square) + "mtllib sloppy.mtl\nusemtl a\nf 1/1/1 2/9/2 3/-9/3\n");
  EXPECT_TRUE(mentions(complaints_about(file), "warning: there is no uv"));
  EXPECT_EQ(albedo_of(load_file(file), {0.7, 0.2}), green);
}

TEST(Obj, ZBrushPaintsInComments) {
  const auto file =
      write_text("obj/zbrush.obj",
                 "v 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB ffff0000ff00ff00\n#MRGB ff0000ff\nf 1 2 3\n");
  EXPECT_TRUE(is_near(albedo_of(load_file(file), {0.2, 0.3}), {0.5F, 0.2F, 0.3F}));
}

TEST(Obj, LibrariesAreFoundAsExportersNameThem) {
  write_text("libraries/one.mtl", "newmtl a\nKd 1 0 0\n");
  write_text("libraries/and two.mtl", "newmtl B\nKd 0 0 1\nnewmtl a\nKd 0 1 0\n");
  write_text("libraries/renamed.mtl", "newmtl a\nKd 0 1 0\n");
  const auto color = [](Text name, Text statements) {
    return albedo_of(
        load_file(write_text("libraries/" + name, statements + "\n" + unit_square + "f 1 2 3 4\n")),
        {0.2, 0.5});
  };
  EXPECT_EQ(color("a.obj", "mtllib one.mtl and two.mtl\nusemtl a"), red);
  EXPECT_EQ(color("a.obj", "mtllib one.mtl and two.mtl\nusemtl b"), blue);
  EXPECT_EQ(color("a.obj", "usemtl B\nmtllib and two.mtl"), blue);
  EXPECT_EQ(color("renamed.obj", "mtllib lost.mtl\nusemtl a"), green);
  EXPECT_TRUE(is_near(color("a.obj", "mtllib one.mtl"), linear_from_srgb(scene::unpainted_color)));
  color("a.obj", "mtllib one.mtl\nusemtl c");
  EXPECT_TRUE(mentions(complaints_about(scratch("libraries/a.obj")),
                       "a.obj:2:1: warning: no library has the material 'c'"));
}

TEST(Mtl, ColoursAndOpacity) {
  EXPECT_EQ(middle_of("Kd 0.5").look.diffuse, grey(0.5F));
  EXPECT_TRUE(is_near(middle_of("Kd xyz 0.4124 0.2126 0.0193").look.diffuse, red, 1e-3));
  for (const auto& [statements, alpha] :
       {std::pair{"Tr 0.25", 0.75F}, {"Tr 1", 1}, {"d 0.5\nTr 0.1", 0.5F}, {"d -halo 0.25", 0.25F}})
    EXPECT_EQ(middle_of(statements).look.alpha, alpha) << statements;
}

TEST(Mtl, GlassMirrorsAndBlendersOwnMeanings) {
  const Found glass = middle_of("illum 7\nNi 1.33\nTf 0.1 0.05 0.1");
  EXPECT_TRUE(is_near(glass.look.transparent, {1, 0.5F, 1}));
  EXPECT_EQ(glass.material.refraction_index, 1.33F);
  // Maya writes this for every material.
  EXPECT_EQ(middle_of("illum 4\nNi 1\nTf 1 1 1").look.transparent, black);
  EXPECT_EQ(middle_of("illum 5\nKd 0.01\nKs 0.95").look.metallic, 1);
  const kernel::MaterialPoint blenders =
      middle_of("Ns 250\nKa 0.75 0.75 0.75\nillum 3", "# Blender 4.2 MTL File\n").look;
  EXPECT_EQ(blenders.roughness, 0.5F);
  EXPECT_EQ(blenders.metallic, 0.75F);
  EXPECT_EQ(middle_of("Tf 1 1 1\nNi 1.45\nillum 2", "# Blender 4.2 MTL File\n").look.transparent,
            white);
}

TEST(Mtl, MapOptionsScaleShiftAndClamp) {
  const auto at = [](Text options, double u, double v) {
    return albedo_of(square_with("map_Kd " + options), {u, v});
  };
  EXPECT_TRUE(is_near(at("four texels.png", 0.25, 0.75), red));
  EXPECT_TRUE(is_near(at("-s 2 4 four texels.png", 0.875, 0.4375), green));
  EXPECT_TRUE(
      is_near(at("-blendu on -o 0.5 -0.5 0 -s 2 1 1 \"four texels.png\"", 0.375, 0.75), blue));
  EXPECT_TRUE(is_near(at("four texels.png -clamp on -o 3 3", 0.25, 0.25), green));
  EXPECT_TRUE(is_near(at("-mm 0.2 0.8 four texels.png", 0.25, 0.75), {1, 0.033105F, 0.033105F}));
}

TEST(Mtl, MapsOfNumbersTakeTheirChannel) {
  const scene::Description scene = square_with(
      "map_Pr -imfchan r four texels.png\nmap_Pm -imfchan b -mm 0 0.4 four texels.png\nmap_d "
      "-imfchan r -mm 0.2 0.8 four texels.png");
  const kernel::MaterialPoint top = found_at(scene, {0.25, 0.75}).look;
  const kernel::MaterialPoint bottom = found_at(scene, {0.25, 0.25}).look;
  EXPECT_TRUE(is_near(Rgb{top.roughness, top.metallic, top.alpha}, {1, 0, 1}));
  EXPECT_TRUE(is_near(Rgb{bottom.roughness, bottom.metallic, bottom.alpha}, {0, 0.4F, 0.2F}));
}

TEST(Mtl, ABumpsMultiplierScalesItsSlope) {
  write_bytes_image("mtl/ramp.png", 4, 1, 1, {0, 85, 170, 255});
  for (const double strength : {0.0, 1.0, 30.0}) {
    // White is 1% of a tile high, and the ramp rises by a third of that in a quarter of a tile.
    const Vec3 normal =
        found_at(square_with(fmt::format("bump ramp.png -bm {}", strength)), {0.5, 0.4}).normal;
    EXPECT_TRUE(is_near(normal, normalize({-strength * 0.01 * 4 / 3, 0, 1}), 1e-5)) << strength;
  }
}

TEST(Mtl, ImagesAreFoundWhereModelsArePacked) {
  write_bytes_image("mtl/textures/wood/oak.png", 1, 1, 3, {0, 255, 0});
  write_bytes_image("mtl/textures/elm.png", 1, 1, 3, {0, 0, 255});
  EXPECT_EQ(middle_of(R"(map_Kd D:\work\Textures\Wood\oak.png)").look.diffuse, green);
  EXPECT_EQ(
      middle_of("map_Kd ../maps/elm.png\ndecal lost.png\nrefl -type sphere lost.png").look.diffuse,
      blue);
  write_text("mtl/broken.png", "not an image");
  EXPECT_EQ(middle_of("Kd 1 0 0\nmap_Kd broken.png").look.diffuse, red);
}

}  // namespace
}  // namespace lancer::test

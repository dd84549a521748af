#include <fmt/format.h>

#include "fuzz/package.h"
#include "support/probing.h"
#include "support/samples.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

struct Box {
  Vec3 low, high{1, 1, 1};
  /// The attributes of the two triangles of its top: the one with the corner (1, 0), which comes
  /// between (0, 0) and (1, 1), and the other.
  std::string lower, upper;
  std::string rest;
};

std::string mesh(const std::vector<Box>& boxes) {
  constexpr std::array<std::array<size_t, 3>, 12> faces{{{4, 5, 7},
                                                         {4, 7, 6},
                                                         {0, 2, 3},
                                                         {0, 3, 1},
                                                         {0, 1, 5},
                                                         {0, 5, 4},
                                                         {1, 3, 7},
                                                         {1, 7, 5},
                                                         {3, 2, 6},
                                                         {3, 6, 7},
                                                         {2, 0, 4},
                                                         {2, 4, 6}}};
  std::string vertices, triangles;
  for (size_t i = 0; i < boxes.size(); ++i) {
    const Box& box = boxes[i];
    for (size_t k = 0; k < 8; ++k) {
      vertices += fmt::format("<vertex x='{}' y='{}' z='{}'/>", (k % 2 == 0 ? box.low : box.high).x,
                              (k % 4 < 2 ? box.low : box.high).y, (k < 4 ? box.low : box.high).z);
    }
    const std::array attributes{box.lower, box.upper, box.rest};
    for (size_t t = 0; t < faces.size(); ++t) {
      triangles +=
          fmt::format("<triangle v1='{}' v2='{}' v3='{}' {}/>", 8 * i + faces[t][0],
                      8 * i + faces[t][1], 8 * i + faces[t][2], attributes[std::min<size_t>(t, 2)]);
    }
  }
  return "<mesh><vertices>" + vertices + "</vertices><triangles>" + triangles +
         "</triangles></mesh>";
}

fs::path package(Text resources, Text more_parts = "", Text items = "<item objectid='1'/>") {
  return write_text("a.3mf", fuzz::zip_of_parts("--- 3D/3dmodel.model\n<model><resources>" +
                                                resources + "</resources><build>" + items +
                                                "</build></model>\n" + more_parts));
}

std::string object(const std::vector<Box>& boxes, Text attributes = "id='1'") {
  return "<object " + attributes + ">" + mesh(boxes) + "</object>";
}

constexpr const char* bases =
    "<basematerials id='5'><base displaycolor='#FF0000'/><base "
    "displaycolor='#0000ff80'/></basematerials>";

TEST(ThreeMf, ObjectsAndTrianglesHaveTheirOwnMaterials) {
  const scene::Description scene = load_file(package(
      bases + object({{.lower = "p1='1'"}}, "id='1' pid='5' pindex='0'") + object({{}}, "id='2'"),
      "", "<item objectid='1'/><item objectid='2' transform='0 1 0 -1 0 0 0 0 2 5 0 0'/>"));
  EXPECT_TRUE(is_near(albedo_of(scene, lower), blue));
  EXPECT_NEAR(found_at(scene, lower).look.alpha, 128 / 255.0, 1e-6);
  EXPECT_TRUE(is_near(albedo_of(scene, upper), red));
  EXPECT_EQ(found_at(scene, upper).look.alpha, 1);
  EXPECT_TRUE(is_near(albedo_of(scene, {4.3, 0.5}), linear_from_srgb(scene::unpainted_color)));
  EXPECT_NEAR(found_at(scene, {4.3, 0.5}).height, 2, 1e-6);
}

TEST(ThreeMf, ColoursBlendInSrgbAcrossATriangleAndLeaveItsSolidClosed) {
  const scene::Description scene = load_file(package(
      "<x:colorgroup id='5'><x:color color='#FF0000'/><x:color color='#0000FF00'/></x:colorgroup>" +
      object({{.lower = "pid='5' p1='0' p2='1' p3='0'", .upper = "pid='5' p1='1'"}})));
  EXPECT_TRUE(is_near(albedo_of(scene, lower), {0.21404F, 0, 0.21404F}));
  EXPECT_TRUE(is_near(albedo_of(scene, upper), blue));
  ASSERT_EQ(scene.meshes.size(), 1);
  EXPECT_EQ(scene.meshes[{0}].closure, scene::Closure::outward);
}

TEST(ThreeMf, ItsUnitSaysHowLongAMillimetreIs) {
  const fs::path file = write_text(
      "a.3mf",
      fuzz::zip_of_parts("--- 3D/3dmodel.model\n<model unit='inch'><resources>" + object({{}}) +
                         "</resources><build><item objectid='1'/></build></model>\n"));
  EXPECT_NEAR(load_file(file).millimetre, 1 / 25.4, 1e-9);
}

TEST(ThreeMf, TheSolidsOfOneObjectCanBeRestyledByColour) {
  const std::string second = "p1='1'";
  const fs::path file =
      package(replaced(bases, "ff80", "ff") +
              object({{}, {{2, 0, 0}, {3, 1, 1}, second, second, second}}, "id='1' pid='5'"));
  const scene::Description scene = load_file(
      file,
      {.shot = {.restylings = {{.parts = scene::PartQuery{.color = blue}, .new_color = green}}}});
  EXPECT_TRUE(is_near(albedo_of(scene, lower), red));
  EXPECT_TRUE(is_near(albedo_of(scene, {2.3, 0.5}), green));
}

TEST(ThreeMf, TexturesCompositesAndLayers) {
  const std::string image =
      read_text(write_bytes_image("3mf.png", 1, 2, 4, {0, 255, 0, 255, 0, 0, 255, 0}));
  const std::string groups =
      "<basematerials id='5' displaypropertiesid='9'><base displaycolor='#FF0000'/><base "
      "displaycolor='#00FF00'/></basematerials>"
      "<texture2d id='2' path='/3D/My%20Image.png' filter='nearest'/>"
      "<texture2dgroup id='3' texid='2'><tex2coord u='0' v='0'/><tex2coord u='1' v='0'/><tex2coord "
      "u='1' v='1'/></texture2dgroup>"
      "<compositematerials id='4' matid='5' matindices='1 0'><composite values='0.2 "
      "0.6'/></compositematerials>"
      "<multiproperties id='6' pids='5 3'><multi pindices='0'/><multi pindices='0 1'/><multi "
      "pindices='0 2'/></multiproperties>"
      "<pbmetallicdisplayproperties id='9'><pbmetallic metallicness='1' "
      "roughness='0.25'/></pbmetallicdisplayproperties>";
  const auto look = [&](int group, Vec3 at) {
    const Box box{.lower = fmt::format("pid='{}' p1='0' p2='1' p3='2'", group)};
    return found_at(load_file(package(groups + object({box}), "--- 3d/my image.png\n" + image)), at)
        .look;
  };
  constexpr Vec3 high{0.9, 0.75};
  EXPECT_EQ(look(3, high).diffuse, green);
  EXPECT_EQ(look(3, lower).diffuse, blue);
  EXPECT_TRUE(is_near(look(4, lower).diffuse, {0.75F, 0.25F, 0}));
  const kernel::MaterialPoint covered = look(6, high), bare = look(6, lower);
  EXPECT_EQ(std::tuple(covered.diffuse, covered.metallic), std::tuple(green, 0));
  EXPECT_EQ(std::tuple(bare.diffuse, bare.metallic, bare.roughness), std::tuple(red, 1, 0.25F));
}

constexpr const char* bambu_colors =
    "--- Metadata/project_settings.config\n{\"filament_colour\": [\"#FF0000\", \"#00FF00\", "
    "\"#0000FFFF\", \"#FFFFFF\"]}\n";

TEST(ThreeMf, PaintingCutsATriangleAsTheSlicersDo) {
  // The triangle's corners are a = (0, 0), b = (1, 0) and c = (1, 1).
  const auto expect = [](Text code, const std::vector<std::pair<Vec3, Rgb>>& colors) {
    const scene::Description scene =
        load_file(package(object({{.lower = "paint_color='" + code + "'"}}), bambu_colors));
    for (const auto& [at, color] : colors)
      EXPECT_TRUE(is_near(albedo_of(scene, at), color)) << code << ' ' << at.x << ' ' << at.y;
    EXPECT_TRUE(is_near(albedo_of(scene, upper), red)) << code;
    EXPECT_EQ(scene.meshes[{0}].closure, scene::Closure::outward) << code;
    EXPECT_NEAR(area_of(scene), 6, 1e-12) << code;
  };
  constexpr Vec3 near_a{0.2, 0.05}, near_b{0.95, 0.05}, near_c{0.95, 0.8}, middle{0.7, 0.4};
  expect("8", {{near_a, green}, {near_c, green}});
  expect("1C", {{near_b, white}});
  expect("80C1", {{near_b, green}, {near_c, blue}});
  expect("80C5", {{near_c, green}, {near_a, blue}});
  expect("80C1C2", {{near_a, green}, {{0.6, 0.1}, blue}, {near_c, white}});
  expect("80C1C03", {{near_a, green}, {near_b, blue}, {near_c, white}, {middle, red}});
  expect("80C1C030003", {{{0.1, 0.02}, green}, {{0.48, 0.02}, blue}, {near_b, red}});
  EXPECT_TRUE(
      mentions(complaints_about(package(object({{.lower = "paint_color='43'"}}))), "cut short"));
}

TEST(ThreeMf, ABambuProjectHasPartsInFilesNegativesModifiersAndPlates) {
  const std::string use = "<component p:path='/3D/Objects/a.model' objectid='7' transform='";
  const fs::path file = package(
      "<object id='1'><components>" + use + "4 0 0 0 1 0 0 0 1 0 0 0'/>" + use +
          "1 0 0 0 3 0 0 0 1 1 -1 0.5'/>" + use + "1 0 0 0 1 0 0 0 3 2 0 0'/>" + use +
          "0.5 0 0 0 0.5 0 0 0 0.25 3.25 0.25 0.75'/></components></object>",
      "--- 3D/Objects/a.model\n<model><resources>" + object({{}}, "id='7'") +
          "</resources></model>\n" + bambu_colors +
          "--- Metadata/model_settings.config\n<config><object id='1'><metadata key='extruder' "
          "value='2'/>"
          "<part id='7' subtype='normal_part'/><part id='7' subtype='negative_part'/><part id='7' "
          "subtype='modifier_part'/>"
          "<part id='7' subtype='normal_part'><metadata key='extruder' value='3'/></part></object>"
          "<plate><model_instance><metadata key='object_id' value='1'/><metadata key='instance_id' "
          "value='0'/></model_instance></plate>"
          "<plate><metadata key='plater_name' value='Lids'/><model_instance><metadata "
          "key='object_id' value='1'/>"
          "<metadata key='instance_id' value='1'/></model_instance></plate></config>",
      "<item objectid='1'/><item objectid='1' transform='1 0 0 0 1 0 0 0 1 0 10 0'/>");
  const scene::Description scene = load_file(file);
  for (const auto& [x, height, color] :
       {std::tuple{0.4, 1.0, green}, {1.4, 0.5, green}, {2.4, 1.0, green}, {3.4, 1.0, blue}}) {
    EXPECT_NEAR(found_at(scene, {x, 10.5}).height, height, 1e-5) << x;
    EXPECT_TRUE(is_near(albedo_of(scene, {x, 0.5}), color)) << x;
  }
  for (const std::string plate : {"2", "lids"}) {
    EXPECT_EQ(found_at(load_file(file, {.plate = plate}), lower).height, -infinity);
    EXPECT_NEAR(found_at(load_file(file, {.plate = plate}), {0.4, 10.5}).height, 1, 1e-5);
  }
  EXPECT_TRUE(
      mentions(complaints_about(file, {.plate = "3"}), "no plate '3'; there are 1, 2 (Lids)"));
  EXPECT_NEAR(distance_seen(subtract("<Mesh file='a.3mf'/>" + sphere(0.25, {1.5, 0.5, 0.5})),
                            {1.5, 0.5, 5}, {1.5, 0.5, 0}),
              4.75, 1e-5);
}

TEST(ThreeMf, APrusaProjectHasVolumesInOneMesh) {
  const auto volume = [](int box, Text type) {
    return fmt::format(
        "<volume firstid='{}' lastid='{}'><metadata key='volume_type' value='{}'/></volume>",
        12 * box, 12 * box + 11, type);
  };
  const scene::Description scene =
      load_file(package(object({{.upper = "slic3rpe:mmu_segmentation='8'"},
                                {{0.5, 0, 0.25}, {1, 0.5, 1}},
                                {{-1, -1, -1}, {2, 2, 2}}}),
                        "--- Metadata/Slic3r_PE.config\n; default_filament_colour = #111111\n; "
                        "extruder_colour = \"\";\"#00FF00\"\n; filament_colour = #FF0000;#0000FF\n"
                        "--- Metadata/Slic3r_PE_model.config\n<config><object id='1'>" +
                            volume(0, "ModelPart") + volume(1, "NegativeVolume") +
                            volume(2, "SupportBlocker") + "</object></config>"));
  EXPECT_NEAR(found_at(scene, {0.7, 0.25}).height, 0.25, 1e-5);
  EXPECT_TRUE(is_near(albedo_of(scene, {0.7, 0.25}), red));
  EXPECT_TRUE(is_near(albedo_of(scene, upper), green));
}

TEST(ThreeMf, APartWithAHoleInItsSurfaceIsStillCut) {
  const std::string boxes = replaced(object({{}, {{0.5, 0, 0.25}, {1, 0.5, 1}}}),
                                     "<triangle v1='0' v2='2' v3='3' />", "");
  const fs::path file = package(boxes,
                                "--- Metadata/Slic3r_PE_model.config\n<config><object "
                                "id='1'><volume firstid='0' lastid='10'/>"
                                "<volume firstid='11' lastid='22'><metadata key='volume_type' "
                                "value='NegativeVolume'/></volume></object></config>");
  EXPECT_EQ(complaints_about(file), "");
  EXPECT_NEAR(found_at(load_file(file), {0.7, 0.25}).height, 0.25, 1e-5);
}

TEST(ThreeMf, FaultsAreNamedWithTheirPlace) {
  EXPECT_TRUE(mentions(
      complaints_about(
          package("\n<basematerials id='5'>\n <base displaycolor='red'/></basematerials>")),
      "3D/3dmodel.model:3:"));
  EXPECT_TRUE(mentions(complaints_about(package(bases + object({{.lower = "pid='5' p1='2'"}}))),
                       "no entry 2"));
  EXPECT_TRUE(mentions(complaints_about(package(object({{}}, "id='1' pid='4'"))),
                       "warning: some triangles name a property group that does not exist"));
  const std::string lattice =
      "--- 3D/3dmodel.model\n<model xmlns:b='urn:/beamlattice/' requiredextensions='b'/>";
  EXPECT_TRUE(mentions(complaints_about(write_text("a.3mf", fuzz::zip_of_parts(lattice))),
                       "needs the extension urn:/beamlattice/"));
}

TEST(RealModels, AllOpen) {
  if (!corpus("3mf")) GTEST_SKIP() << "LANCER_CORPUS is not set";
  for (const char* folder : {"3mf", "gltf"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(corpus(folder).value_or(""))) {
      if (file.extension() != ".3mf" && file.extension() != ".gltf" && file.extension() != ".glb")
        continue;
      EXPECT_GT(area_of(load_file(file)), 0) << file;
    }
  }
}

}  // namespace
}  // namespace lancer::test

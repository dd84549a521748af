#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include "formats/save.h"
#include "support/gltf_writer.h"
#include "support/samples.h"

namespace lancer::test {
namespace {

constexpr const char* normalized = R"(, "normalized": true)";

/// One node with one strip, whose POSITION is accessor 0.
std::string strip(Text attributes = "", Text primitive = "", Text node = "") {
  return R"("meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0)" + attributes +
         "}" + primitive + R"(}]}], "nodes": [{"mesh": 0)" + node + "}]";
}

TEST(GltfAccessors, IntegersAreConvertedAndStridesFollowed) {
  GltfWriter gltf;
  // A position in shorts and a normal in bytes, each padded.
  std::string vertices;
  for (const auto& [x, y] : {std::pair<int16_t, int16_t>{-2, 0}, {2, 0}, {-2, 4}, {2, 4}})
    vertices +=
        bytes_of(std::array<int16_t, 4>{x, y, -300}) + bytes_of(std::array<int8_t, 4>{-76, 0, 102});
  gltf.view(vertices, R"(, "byteStride": 12)");
  gltf.accessor(R"("bufferView": 0, "componentType": 5122, "type": "VEC3", "count": 4)");
  gltf.accessor(
      R"("bufferView": 0, "byteOffset": 8, "componentType": 5120, "type": "VEC3", "count": 4, "normalized": true)");
  gltf.numbers<uint16_t>("VEC3", {0, 0, 13107, 65535, 0, 13107, 0, 0, 13107, 65535, 0, 13107},
                         normalized);
  const Found found =
      found_at(load_file(gltf.write(strip(R"(, "NORMAL": 1, "COLOR_0": 2)"))), {-1, 1.5, -300});
  EXPECT_EQ(found.height, -300);
  EXPECT_TRUE(is_near(found.normal, normalize({-76, 0, 102})));
  EXPECT_TRUE(is_near(found.look.diffuse, {0.25F, 0, 0.2F}));
}

TEST(GltfAccessors, SparseValuesReplaceABuffersOrZeros) {
  for (const bool is_target : {false, true}) {
    GltfWriter gltf;
    gltf.view(bytes_of(std::array<uint8_t, 2>{1, 3}));
    gltf.view(bytes_of(is_target ? std::array<float, 6>{0, 0, 2, 0, 0, 2}
                                 : std::array<float, 6>{1, 0, 2, 1, 1, 2}));
    const std::string sparse =
        R"("sparse": {"count": 2, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 1}})";
    gltf.numbers<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},
                        is_target ? "" : ", " + sparse);
    gltf.accessor(R"("componentType": 5126, "type": "VEC3", "count": 4, )" + sparse);
    const auto file = gltf.write(
        strip("", R"(, "targets": [{"POSITION": 1}])", is_target ? R"(, "weights": [1])" : ""));
    EXPECT_NEAR(found_at(load_file(file), {0.25, 0.5}).height, 0.5, 1e-6);
  }
}

TEST(GltfAccessors, APrimitiveKeepsOnlyTheVerticesThatItUses) {
  GltfWriter gltf;
  std::vector<float> positions(3000);
  positions[1503] = positions[1507] = 1;
  gltf.numbers("VEC3", positions);
  gltf.numbers<uint16_t>("SCALAR", {500, 501, 502});
  const scene::Description scene = load_file(gltf.write(strip("", R"(, "indices": 1)")));
  EXPECT_EQ(scene.meshes[{0}].positions.size(), 3);
  EXPECT_EQ(area_of(scene), 0.5);
}

TEST(GltfCompression, Meshopt) {
  const std::array<float, 12> positions{0, 0, 1, 1, 0, 1, 0, 1, 3, 1, 1, 3};
  const std::array<unsigned, 6> indices{0, 1, 2, 2, 1, 3};
  std::array<uint32_t, 12> filtered{};
  meshopt_encodeFilterExp(filtered.data(), 4, 12, 16, positions.data(), meshopt_EncodeExpSeparate);
  GltfWriter gltf;
  std::vector<unsigned char> room(4096);
  const auto add = [&](size_t size, Text how, Text accessor) {
    const std::string extension = fmt::format(
        R"(, "extensions": {{"EXT_meshopt_compression": {{"buffer": 0, "byteOffset": {}, "byteLength": {}, {}}}}})",
        gltf.bytes(), size, how);
    gltf.accessor(fmt::format(R"("bufferView": {}, {})",
                              gltf.view({room.data(), room.data() + size}, extension), accessor));
  };
  add(meshopt_encodeVertexBuffer(room.data(), room.size(), filtered.data(), 4, 12),
      R"("mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12)",
      R"("componentType": 5126, "type": "VEC3", "count": 4)");
  add(meshopt_encodeIndexBuffer(room.data(), room.size(), indices.data(), 6),
      R"("mode": "TRIANGLES", "count": 6, "byteStride": 2)",
      R"("componentType": 5123, "type": "SCALAR", "count": 6)");
  const auto file =
      gltf.write(replaced(strip("", R"(, "indices": 1)"), "\"mode\": 5", "\"mode\": 4") +
                 R"(, "extensionsRequired": ["EXT_meshopt_compression"])");
  EXPECT_NEAR(found_at(load_file(file), {0.8, 0.75}).height, 2.5, 1e-6);
}

TEST(GltfCompression, Draco) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const std::array<float, 9> positions{0, 0, 1, 1, 0, 1, 0, 1, 3};
  const std::array<uint8_t, 3> color{255, 51, 0};
  const int position =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), positions.data(), &positions[3],
                                    &positions[6]);
  builder.SetPerFaceAttributeValueForFace(
      builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8),
      draco::FaceIndex(0), color.data());
  draco::EncoderBuffer encoded;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
  GltfWriter gltf;
  gltf.view({encoded.data(), encoded.size()});
  gltf.accessor(R"("componentType": 5126, "type": "VEC3", "count": 3)");
  gltf.accessor(R"("componentType": 5121, "type": "VEC3", "count": 3, "normalized": true)");
  const Found found = found_at(
      load_file(gltf.write(strip(
          R"(, "COLOR_0": 1)",
          R"(, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0, "COLOR_0": 1}}})"))),
      {0.1, 0.75});
  EXPECT_NEAR(found.height, 2.5, 1e-6);
  EXPECT_TRUE(is_near(found.look.diffuse, {1, 0.2F, 0}));
}

TEST(GltfNodes, AScaleOfZeroFlattensOrHides) {
  GltfWriter gltf;
  gltf.numbers<float>("VEC3", {0, 0, 1, 1, 0, 2, 0, 1, 1, 1, 1, 2});
  const auto height = [&](Text scale) {
    return found_at(load_file(gltf.write(strip("", "", R"(, "scale": )" + scale))), {1.2, 0.5})
        .height;
  };
  EXPECT_NEAR(height("[2, 1, 0]"), 0, 1e-5);
  EXPECT_EQ(height("[2, 0, 0]"), -infinity);
}

TEST(GltfNodes, InstancesLieWithinTheirNode) {
  GltfWriter gltf;
  gltf.square();
  gltf.numbers<float>("VEC3", {0, 0, 1, 5, 0, 2});
  gltf.numbers<int8_t>("VEC4", {0, 0, 0, 127, 0, 0, 127, 0}, normalized);
  const scene::Description scene = load_file(gltf.write(strip(
      "", "",
      R"(, "translation": [10, 0, 0], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "ROTATION": 2}}})")));
  EXPECT_EQ(scene.meshes.size(), 1);
  EXPECT_NEAR(found_at(scene, {10.3, 0.5}).height, 1, 1e-6);
  EXPECT_NEAR(found_at(scene, {14.3, -0.5}).height, 2, 1e-6);
}

TEST(GltfNodes, TheNearPlaneCutsButDepthCountsFromTheCamera) {
  GltfWriter gltf;
  gltf.square();
  const auto depth = [&](double near, Options options) {
    options.view.size = {1, 1};
    options.shading = Shading::depth;
    const auto file = gltf.write(
        replaced(
            strip(), R"({"mesh": 0})",
            R"({"mesh": 0}, {"mesh": 0, "translation": [0, 0, 4]}, {"camera": 0, "translation": [0.3, 0.5, 5]})") +
        fmt::format(R"(, "cameras": [{{"perspective": {{"yfov": 0.1, "znear": {}}}}}])", near));
    return picture_of(load_file(file), options).at(0, 0).rgb.r;
  };
  EXPECT_NEAR(depth(0.9, {}), 1, 1e-5);
  EXPECT_NEAR(depth(1.1, {}), 5, 1e-5);
  EXPECT_NEAR(depth(1.1, {.view = {.eye = Vec3{0.3, 0.5, 4.5}}}), 0.5, 1e-5);
}

TEST(GltfNodes, PointsAloneAreBallsAndLinesAreNamed) {
  GltfWriter gltf;
  gltf.square();
  EXPECT_GT(found_at(load_file(gltf.write(replaced(strip(), "\"mode\": 5", "\"mode\": 0"))), {1, 1})
                .height,
            0);
  const auto file = gltf.write(
      replaced(strip(), "}}]}]",
               "}},\n{\"attributes\": {}},\n{\"mode\": 1, \"attributes\": {\"POSITION\": 0}}]}]"));
  EXPECT_TRUE(mentions(complaints_about(file), "written.glb:4:2: warning: lines"));
}

/// Its vertex colours go from red and unseen at x = 0 to blue and opaque.
std::filesystem::path shaded_square(Text materials, Text primitive = "", Text more = "") {
  GltfWriter gltf;
  gltf.square();
  gltf.numbers<uint8_t>("VEC4", {255, 0, 0, 0, 0, 0, 255, 255, 255, 0, 0, 0, 0, 0, 255, 255},
                        normalized);
  return gltf.write(strip(R"(, "COLOR_0": 1)", R"(, "material": 0)" + primitive) +
                    R"(, "materials": [)" + materials + "]" + more);
}

/// The same after a save as .scn.
scene::Description saved_again(const std::filesystem::path& file) {
  Diagnostics diagnostics;
  const LoadedScene loaded = load_with_source(file, diagnostics);
  save_scene(loaded, loaded.description, scratch("gltf/again.scn"));
  return load_file(scratch("gltf/again.scn"));
}

TEST(GltfMaterials, AMaskIsAllOrNothingWithVertexAlphaToo) {
  const auto file = shaded_square(
      R"({"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.8]}})");
  for (const scene::Description& scene : {load_file(file), saved_again(file)}) {
    EXPECT_EQ(found_at(scene, {0.6, 0.5}).look.alpha, 0);
    EXPECT_EQ(found_at(scene, {0.65, 0.5}).look.alpha, 1);
  }
  EXPECT_EQ(
      found_at(load_file(shaded_square(R"({"alphaMode": "MASK", "alphaCutoff": 0})")), {0.1, 0.5})
          .look.alpha,
      1);
}

TEST(GltfMaterials, UnlitShowsItsVertexColoursAndEmissionDoesNot) {
  const auto shown = [](const scene::Description& scene) {
    return seen_in(scene, {0.25, 0.5, 5}, {0.25, 0.5, 0}, unbiased(4));
  };
  const auto unlit = shaded_square(
      R"({"extensions": {"KHR_materials_unlit": {}}, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 0.5, 1]}})");
  EXPECT_TRUE(is_near(shown(load_file(unlit)), {0.75F, 0, 0.125F}));
  EXPECT_TRUE(is_near(shown(saved_again(unlit)), {0.75F, 0, 0.125F}));
  EXPECT_TRUE(is_near(shown(load_file(shaded_square(R"({"emissiveFactor": [1, 1, 1]})"))), white));
}

TEST(GltfMaterials, AnIndexOfOneReflectsNothingAndZeroEverything) {
  for (const auto& [index, reflectance] : {std::pair{1.0, 0.0}, {0.0, 1.0}, {2.0, 1 / 9.0}}) {
    const auto file = shaded_square(
        fmt::format(R"({{"extensions": {{"KHR_materials_ior": {{"ior": {}}}}}}})", index));
    EXPECT_NEAR(found_at(saved_again(file), {0.3, 0.5}).material.coat_reflectance, reflectance,
                1e-6);
  }
}

TEST(GltfMaterials, AVariantIsChosenByNameOrNumber) {
  const auto file = shaded_square(
      R"({}, {"pbrMetallicRoughness": {"roughnessFactor": 0.25}})",
      R"(, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}})",
      R"(, "extensions": {"KHR_materials_variants": {"variants": [{"name": "Matte"}, {"name": "Shiny"}]}})");
  for (const auto& [variant, roughness] :
       {std::pair{"", 1.0F}, {"Matte", 1.0F}, {"shiny", 0.25F}, {"2", 0.25F}})
    EXPECT_EQ(found_at(load_file(file, {.variant = variant}), {0.3, 0.5}).look.roughness, roughness)
        << variant;
  EXPECT_TRUE(
      mentions(complaints_about(file, {.variant = "dull"}), "there are 1 (Matte), 2 (Shiny)"));
  EXPECT_TRUE(mentions(complaints_about(write_text("a.obj", cube_obj()), {.variant = "1"}),
                       "--variant is for a glTF file"));
}

TEST(GltfMaterials, ANormalMapFollowsTheFilesTangentsEvenWhenMirrored) {
  const auto normal = [](float sign, Text node) {
    GltfWriter gltf;
    gltf.square();
    gltf.numbers<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    gltf.numbers<float>("VEC2", {0, 1, 1, 1, 0, 0, 1, 0});
    gltf.numbers<float>("VEC4", {0, 1, 0, sign, 0, 1, 0, sign, 0, 1, 0, sign, 0, 1, 0, sign});
    const int image =
        gltf.view(read_text(write_bytes_image("gltf/normal.png", 1, 1, 3, {255, 51, 255})));
    const auto file = gltf.write(
        strip(R"(, "NORMAL": 1, "TEXCOORD_0": 2, "TANGENT": 3)", R"(, "material": 0)", node) +
        fmt::format(
            R"(, "materials": [{{"normalTexture": {{"index": 0}}}}], "textures": [{{"source": 0}}], "images": [{{"bufferView": {}}}])",
            image));
    const Vec3 found = found_at(load_file(file), {0.3, 0.5}).normal;
    EXPECT_TRUE(is_near(found_at(saved_again(file), {0.3, 0.5}).normal, found));
    return found;
  };
  // The tangent is +Y, so the bitangent is -X times the sign.
  EXPECT_TRUE(is_near(normal(1, ""), normalize({0.6, 1, 1})));
  EXPECT_TRUE(is_near(normal(-1, ""), normalize({-0.6, 1, 1})));
  EXPECT_TRUE(is_near(normal(1, R"(, "scale": [-1, 1, 1], "translation": [1, 0, 0])"),
                      normalize({-0.6, 1, 1})));
}

}  // namespace
}  // namespace lancer::test

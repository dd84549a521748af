#include <fmt/format.h>

#include "kernel/bsdf/layers_at.h"
#include "kernel/bsdf/material_point.h"
#include "render/probe.h"
#include "support/models.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

/// Mesh 0 is the square from (0, 0) to (1, 1), facing +Z. Its first UV set is (x, y), its second is
/// (y, x), and its colours go from red at x = 0 to blue, with alpha 0.5.
fs::path square_model(Text material, Text more = "", Text attributes = "",
                      Text nodes = R"({"mesh": 0})", Text roots = "0") {
  constexpr std::array<float, 44> numbers{0, 0, 0, 1,   0, 0, 0, 1,   0, 1, 1, 0,  //
                                          0, 0, 1, 0,   0, 1, 1, 1,                //
                                          0, 0, 0, 1,   1, 0, 1, 1,                //
                                          1, 0, 0, 0.5, 0, 0, 1, 0.5, 1, 0, 0, 0.5, 0, 0, 1, 0.5};
  write_text("gltf/the square.bin",
             {reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
  write_bytes_image("gltf/four texels.png", 2, 2, 4,
                    {255, 0, 0, 255, 0, 255, 0, 200, 0, 0, 255, 100, 128, 128, 128, 0});
  const auto accessor = [](int offset, const char* type) {
    return fmt::format(
        R"({{"bufferView": 0, "byteOffset": {}, "componentType": 5126, "count": 4, "type": "{}"}})",
        offset, type);
  };
  return write_text("gltf/square.gltf",
                    R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [)" + roots +
                        R"(]}],
 "nodes": [)" + nodes + R"(],
 "meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2)" +
                        attributes + R"(}}]}],
 "buffers": [{"uri": "the%20square.bin", "byteLength": 176}],
 "bufferViews": [{"buffer": 0, "byteLength": 176}],
 "accessors": [)" + accessor(0, "VEC3") +
                        "," + accessor(48, "VEC2") + "," + accessor(80, "VEC2") + "," +
                        accessor(112, "VEC4") + R"(],
 "images": [{"uri": "four%20texels.png"}],
 "samplers": [{"magFilter": 9728}, {"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}],
 "textures": [{"source": 0, "sampler": 0}, {"source": 0, "sampler": 1}],
 "materials": [{)" + material +
                        "}]" + more + "}");
}

constexpr const char* dull = R"("pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]})";
const Options no_bounce{.mode = scene::Mode::path, .samples = 2048, .depth = 0, .no_denoise = true};

Rgb at_point(const fs::path& model, double x, double y, const Options& options = no_bounce) {
  return seen_in(load_file(model), {x, y, 5}, {x, y, 0}, options);
}

std::string glowing(Text texture) {
  return R"("emissiveFactor": [1, 1, 1], "emissiveTexture": {)" + texture + "}";
}

/// What `read` makes of the material there, or `in_a_hole`.
template <class Result, class Read>
Result read_at_point(const fs::path& model, double x, double y, Result in_a_hole, Read read) {
  const job::Renderer renderer(load_file(model), {.no_studio = true});
  const kernel::Scene& scene = renderer.setup().scene();
  const auto hit = render::Probe(renderer.setup()).first_hit({{x, y, 5}, {0, 0, -1}});
  return hit ? read(scene, scene.materials[hit->surface.material], hit->surface) : in_a_hole;
}

kernel::MaterialPoint look_at_point(const fs::path& model, double x, double y) {
  return read_at_point(model, x, y, kernel::MaterialPoint{.alpha = 0},
                       [](const auto&... at) { return kernel::material_at(at...); });
}

LayerValues<float> layers_at_point(const fs::path& model, double x, double y) {
  return read_at_point(model, x, y, LayerValues<float>{},
                       [](const auto&... at) { return kernel::layers_at(at...); });
}

TEST(Gltf, AnSrgbTexelOnAUnitEmitterComesOutAsItWentIn) {
  const fs::path model = square_model(glowing(R"("index": 0)"));
  EXPECT_TRUE(is_near(at_point(model, 0.25, 0.25), red));
  EXPECT_TRUE(is_near(at_point(model, 0.75, 0.25), green));
  EXPECT_NEAR(255 * displayed({Tone::srgb}, at_point(model, 0.75, 0.75)).g, 128, 0.01);
}

TEST(Gltf, EachTextureHasItsOwnTransformAndUvSetAndOnlyColourIsSrgb) {
  const fs::path model = square_model(
      glowing(
          R"("index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "texCoord": 1}})") +
      R"(, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1},
           "metallicRoughnessTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [0.5, 3]}}}})");
  EXPECT_TRUE(is_near(at_point(model, 0.25, 0.25), green));
  EXPECT_TRUE(is_near(at_point(model, 0.75, 0.75), blue));
  const kernel::MaterialPoint look = look_at_point(model, 0.75, 0.25);
  EXPECT_TRUE(is_near(look.diffuse, blue));
  EXPECT_NEAR(look.roughness, 128 / 255.0, 1e-6);
  EXPECT_NEAR(look_at_point(model, 0.75, 0.75).diffuse.r, 0.21586, 1e-5);
}

TEST(Gltf, EachLayerReadsItsOwnChannel) {
  const fs::path model = square_model(R"("extensions": {
      "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatTexture": {"index": 0},
          "clearcoatRoughnessFactor": 0.8, "clearcoatRoughnessTexture": {"index": 0}},
      "KHR_materials_sheen": {"sheenColorFactor": [1, 1, 0.5], "sheenColorTexture": {"index": 0},
          "sheenRoughnessFactor": 1, "sheenRoughnessTexture": {"index": 0}},
      "KHR_materials_specular": {"specularTexture": {"index": 0, "texCoord": 1},
          "specularColorFactor": [2, 2, 2], "specularColorTexture": {"index": 0}},
      "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceTexture": {"index": 0},
          "iridescenceThicknessMinimum": 600, "iridescenceThicknessTexture": {"index": 0}},
      "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.5,
          "diffuseTransmissionTexture": {"index": 0}}})");
  const LayerValues<float> on_red = layers_at_point(model, 0.25, 0.25);
  EXPECT_NEAR(on_red.clearcoat, 0.5, 1e-5);
  EXPECT_NEAR(on_red.iridescence, 1, 1e-5);
  EXPECT_NEAR(on_red.iridescence_thickness, 600, 1e-2);
  const LayerValues<float> on_green = layers_at_point(model, 0.75, 0.25);
  EXPECT_NEAR(on_green.clearcoat_roughness, 0.8, 1e-5);
  EXPECT_NEAR(on_green.sheen_roughness, 200 / 255.0, 1e-5);
  EXPECT_NEAR(on_green.specular, 100 / 255.0, 1e-5);
  EXPECT_NEAR(on_green.iridescence_thickness, 400, 1e-2);
  EXPECT_NEAR(on_green.diffuse_transmission, 100 / 255.0, 1e-5);
  // Only colours are sRGB.
  const LayerValues<float> on_grey = layers_at_point(model, 0.75, 0.75);
  EXPECT_NEAR(on_grey.clearcoat, 64 / 255.0, 1e-5);
  EXPECT_TRUE(is_near(on_grey.sheen, 0.21586F * Rgb{1, 1, 0.5F}));
  EXPECT_TRUE(is_near(on_grey.specular_color, grey(2 * 0.21586F)));
}

TEST(Gltf, GlossinessIsOneLessRoughnessAndWinsOverTheFallback) {
  const fs::path model = square_model(std::string(dull) + R"(, "extensions": {
      "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 1], "glossinessFactor": 0.5,
          "specularFactor": [0.2, 0.4, 0.6], "specularGlossinessTexture": {"index": 0}}})");
  const kernel::MaterialPoint look = look_at_point(model, 0.75, 0.25);
  EXPECT_TRUE(is_near(look.diffuse, red));
  EXPECT_EQ(look.metallic, 0);
  EXPECT_NEAR(look.roughness, 1 - 100 / 255.0, 1e-5);
  EXPECT_TRUE(is_near(layers_at_point(model, 0.75, 0.25).specular_color, {0, 0.4F, 0}));
}

TEST(Gltf, ATextureTurnsAsTheExtensionSays) {
  // A quarter turn takes (u, v) to (v, -u), which the offset then moves.
  const fs::path model = square_model(glowing(
      R"("index": 1, "extensions": {"KHR_texture_transform": {"rotation": 1.5707963, "offset": [0, 1], "scale": [1, 0.8]}})"));
  EXPECT_TRUE(is_near(at_point(model, 0.75, 0.6), red));
  EXPECT_TRUE(is_near(at_point(model, 0.75, 0.65), green));
  EXPECT_TRUE(is_near(at_point(model, 0.25, 0.25), blue));
}

TEST(Gltf, SamplersClampAndMirror) {
  const auto shifted = [](int sampler) {
    return square_model(glowing(fmt::format(
        R"("index": {}, "extensions": {{"KHR_texture_transform": {{"offset": [1, 1]}}}})",
        sampler)));
  };
  EXPECT_TRUE(is_near(at_point(shifted(0), 0.25, 0.75), blue));
  EXPECT_TRUE(is_near(at_point(shifted(1), 0.25, 0.75), green));
}

TEST(Gltf, AlphaModes) {
  const auto alpha = [](Text mode, double x, double y) {
    return look_at_point(
               square_model(
                   mode +
                   R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [1, 1, 1, 0.8]})"),
               x, y)
        .alpha;
  };
  EXPECT_EQ(alpha("", 0.75, 0.75), 1);
  EXPECT_NEAR(alpha(R"("alphaMode": "BLEND", )", 0.25, 0.75), 0.8 * 100 / 255, 1e-6);
  EXPECT_EQ(alpha(R"("alphaMode": "MASK", )", 0.75, 0.25), 1);
  EXPECT_EQ(alpha(R"("alphaMode": "MASK", "alphaCutoff": 0.7, )", 0.75, 0.25), 0);
}

TEST(Gltf, VertexColoursMultiplyTheBaseColour) {
  const std::string base = R"("pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1]})";
  const kernel::MaterialPoint look =
      look_at_point(square_model(base, "", R"(, "COLOR_0": 3)"), 0.25, 0.6);
  EXPECT_TRUE(is_near(look.diffuse, {0.375F, 0, 0.25F}));
  EXPECT_EQ(look.alpha, 1);
  EXPECT_NEAR(
      look_at_point(square_model(base + R"(, "alphaMode": "BLEND")", "", R"(, "COLOR_0": 3)"), 0.25,
                    0.6)
          .alpha,
      0.5, 1e-6);
}

TEST(Gltf, ASingleSidedFaceIsUnseenFromBehindEvenWhenMirrored) {
  const std::string lit =
      R"("emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}})";
  const std::string mirrored = R"({"mesh": 0, "scale": [1, 1, -1]})";
  EXPECT_TRUE(is_near(at_point(square_model(lit), 0.3, 0.5), {4, 2, 0}));
  EXPECT_EQ(at_point(square_model(lit, "", "", mirrored), 0.3, 0.5), black);
  EXPECT_TRUE(
      is_near(at_point(square_model(lit + R"(, "doubleSided": true)", "", "", mirrored), 0.3, 0.5),
              {4, 2, 0}));
}

TEST(Gltf, NodesNestAndShareTheirMesh) {
  const scene::Description scene = load_file(square_model(
      dull, "", "", R"({"children": [1, 2], "translation": [10, 0, 0], "name": "pair"}, {"mesh": 0},
                       {"mesh": 0, "translation": [0, 0, 1], "rotation": [0, 0, 1, 0], "scale": [2, 2, 2]})"));
  EXPECT_EQ(scene.meshes.size(), 1);
  EXPECT_EQ(scene.objects[{1}].name, "pair");
  EXPECT_NEAR(seen_in(scene, {10.5, 0.4, 5}, {10.5, 0.4, 0}, {.shading = Shading::depth}).r, 5,
              1e-5);
  EXPECT_NEAR(seen_in(scene, {8.2, -1.7, 5}, {8.2, -1.7, 0}, {.shading = Shading::depth}).r, 4,
              1e-5);
}

TEST(Gltf, PunctualLightsAreInCandelaAndLuxAndMayBeShared) {
  const auto irradiance = [](Text light, Text second_position) {
    const std::string use = R"("extensions": {"KHR_lights_punctual": {"light": 0}})";
    scene::Description scene = load_file(square_model(
        dull,
        R"(, "extensionsUsed": ["KHR_lights_punctual"], "extensions": {"KHR_lights_punctual": {"lights": [{)" +
            light + "}]}}",
        "",
        R"({"mesh": 0}, {"translation": [0.5, 0.4, 2], )" + use + R"(}, {"translation": )" +
            second_position + ", " + use + "}",
        "0, 1, 2"));
    scene.materials[{1}] = {.diffuse = white};
    return pi * seen_in(scene, {0.5, 0.4, 1}, {0.5, 0.4, 0}, unbiased(4)).g;
  };
  EXPECT_NEAR(irradiance(R"("type": "point", "intensity": 8)", "[0.5, 0.4, 4]"), 8 / 4.0 + 8 / 16.0,
              1e-4);
  EXPECT_NEAR(
      irradiance(R"("type": "directional", "intensity": 3, "color": [1, 0.5, 1])", "[0, 0, 0]"), 3,
      1e-4);
  EXPECT_NEAR(irradiance(R"("type": "spot", "intensity": 8, "spot": {"outerConeAngle": 0.3})",
                         "[3, 0.4, 4]"),
              2, 1e-4);
}

TEST(Gltf, ItsCameraHasAVerticalFieldOfViewAndItsOwnAspect) {
  for (const char* aspect : {"", R"(, "aspectRatio": 2)"}) {
    const render::Setup setup =
        job::Renderer(
            load_file(square_model(
                dull,
                fmt::format(
                    R"(, "cameras": [{{"type": "perspective", "perspective": {{"yfov": 0.5, "znear": 0.1{}}}}}])",
                    aspect),
                "", R"({"mesh": 0}, {"camera": 0, "translation": [1, 2, 3]})", "0, 1")),
            {})
            .setup();
    EXPECT_EQ(setup.view.camera.field_of_view, 0.5);
    EXPECT_EQ(setup.size(), (ImageSize{1280, *aspect == '\0' ? 960 : 640}));
    EXPECT_EQ(setup.view.world_from_camera, translation({1, 2, 3}));
  }
}

TEST(Gltf, AThinPaneIsTintedByItsBaseColourAndKeepsItsLightWhenRough) {
  const auto in_white_sky = [](Text base, double index) {
    scene::Description scene = load_file(square_model(fmt::format(
        R"("pbrMetallicRoughness": {{"metallicFactor": 0, {}}}, "extensions": {{"KHR_materials_transmission": {{"transmissionFactor": 1}}, "KHR_materials_ior": {{"ior": {}}}}})",
        base, index)));
    scene.add({scene.lights.add({.kind = scene::LightKind::environment})});
    return seen_in(scene, {0.5, 0.4, 5}, {0.5, 0.4, 0}, unbiased(4096));
  };
  const float mirrored = 2 * 0.04F / 1.04F;
  EXPECT_TRUE(
      is_near(in_white_sky(R"("roughnessFactor": 0, "baseColorFactor": [1, 0.5, 0, 1])", 1.5),
              {1, 0.5F + mirrored / 2, mirrored}, 0.002));
  EXPECT_TRUE(is_near(in_white_sky(R"("roughnessFactor": 0.6)", 1.5), white, 0.01));
}

TEST(Gltf, WhatIsLeftOutOrWrongIsNamed) {
  EXPECT_TRUE(
      mentions(complaints_about(square_model(dull, R"(, "extensionsUsed": ["KHR_materials_fur"])")),
               "warning: the extension KHR_materials_fur is not supported"));
  EXPECT_TRUE(mentions(
      complaints_about(square_model(
          dull,
          R"(, "extensionsUsed": ["KHR_texture_basisu"], "extensionsRequired": ["KHR_texture_basisu"])")),
      "needs the extension KHR_texture_basisu"));
  const fs::path model = square_model(glowing(R"("index": 0)"));
  fs::remove(scratch("gltf/four texels.png"));
  EXPECT_TRUE(mentions(complaints_about(model), "cannot find 'four texels.png'"));
  fs::remove(scratch("gltf/the square.bin"));
  EXPECT_TRUE(mentions(complaints_about(model), "the square.bin"));
  EXPECT_TRUE(
      mentions(complaints_about(write_text("gltf/cut.gltf", R"({"asset": {)")), "not valid glTF"));
  EXPECT_TRUE(mentions(complaints_about(write_text("gltf/cut.glb", "glTF\2")), "cut short"));
}

TEST(Gltf, AMeshElementBringsItsMaterialsUnlessItHasItsOwn) {
  square_model(R"("emissiveFactor": [0, 0, 1], )" + std::string(dull));
  const auto color = [](Text inside) {
    return seen(tag("Mesh", "file='gltf/square.gltf'", at({2, 0, 0}) + inside) + ambient(black),
                {2.5, 0.4, 5}, {2.5, 0.4, 0});
  };
  EXPECT_EQ(color(""), blue);
  EXPECT_EQ(color(glow(red)), red);
}

}  // namespace
}  // namespace lancer::test

#include "formats/save.h"

#include "scene/material_parameters.h"
#include "scene/patterns.h"
#include "support/models.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

void expect_same_once_saved(const fs::path& path,
                            const std::function<void(scene::Description&)>& edit = {}) {
  SCOPED_TRACE(path);
  Diagnostics diagnostics;
  const LoadedScene original = load_with_source(path, diagnostics);
  scene::Description edited = original.description;
  if (edit) edit(edited);
  const fs::path target = scratch("saved/copy.scn");
  save_scene(original, edited, target);
  EXPECT_EQ(complaints_about(target), "");
  const scene::Description copy = load_file(target);
  for (const scene::Mode mode : {scene::Mode::classic, scene::Mode::path}) {
    const Options options{
        .mode = mode, .view = {.size = ImageSize{48, 36}}, .samples = 4, .no_denoise = true};
    const Image expected = picture_of(edited, options);
    EXPECT_GT(average(mean_of(expected)), 0);
    // Frames are rounded in the last digit, which can send a stray path another way.
    EXPECT_LE(differing(picture_of(copy, options), expected), 48 * 36 / 100);
  }
  const render::Setup before = job::Renderer(edited, {}).setup();
  const render::Setup after = job::Renderer(copy, {}).setup();
  EXPECT_EQ(
      std::tuple(after.mode, after.size(), after.view_transform.tone, after.schedule.max_samples),
      std::tuple(before.mode, before.size(), before.view_transform.tone,
                 before.schedule.max_samples));
}

fs::path sheared_design() {
  return write_text("design.csg", R"(difference() {
  color([0, 0.5, 1, 1]) { multmatrix([[1, 0.3, 0, 0], [0, -1, 0.2, 0], [0, 0, 1, 0], [0, 0, 0, 1]]) { cube(size = [4, 4, 2], center = true); } }
  hull() { sphere($fn = 0, $fa = 12, $fs = 2, r = 1.3); cylinder($fn = 6, h = 3, r1 = 0.5, r2 = 0.5, center = false); }
}
color([1, 0, 0, 0.5]) { cylinder($fn = 0, $fa = 12, $fs = 2, h = 3, r1 = 0.3, r2 = 0.6, center = false); })");
}

TEST(Saving, ADesignBecomesAScnThatRendersTheSame) { expect_same_once_saved(sheared_design()); }

TEST(Saving, SoDoesAPbrtScene) {
  expect_same_once_saved(write_text("room.pbrt", R"(LookAt 3 4 2 0 0 0.5 0 0 1
Camera "perspective" "float fov" 40
Film "rgb" "integer xresolution" 40 "integer yresolution" 30
WorldBegin
LightSource "spot" "point3 from" [0 2 5] "point3 to" [0 0 0] "rgb I" [60 60 50] "float conedeltaangle" 15
LightSource "infinite" "rgb L" [0.2 0.2 0.3]
Texture "tiles" "spectrum" "checkerboard" "float uscale" 6 "float vscale" 6 "rgb tex1" [0.9 0.1 0.1] "rgb tex2" [0.8 0.8 0.8]
Material "coateddiffuse" "texture reflectance" "tiles" "float roughness" 0.1
Shape "disk" "float radius" 4
Material "conductor" "float roughness" 0.05
Translate 1 0 0.7
Shape "sphere" "float radius" 0.7
)"));
}

TEST(Saving, AMeshElementIsOnlyUnpackedIfItsModelWasEdited) {
  sheared_design();
  const fs::path path =
      write_text("holder.scn", tag("Scene", "", tag("Mesh", "file='design.csg'", at({1, 0, 0}))));
  expect_same_once_saved(path, [](scene::Description& scene) { scene.background = blue; });
  EXPECT_TRUE(mentions(read_text(scratch("saved/copy.scn")), R"(<Mesh file="../design.csg">)"));
  expect_same_once_saved(path, [](scene::Description& scene) {
    for (uint32_t i = 1; i < scene.materials.size(); ++i) scene.materials[{i}].diffuse.g = 1;
  });
}

scene::Description saved_copy(const fs::path& path,
                              const std::function<void(scene::Description&)>& edit) {
  Diagnostics diagnostics;
  const LoadedScene original = load_with_source(path, diagnostics);
  scene::Description edited = original.description;
  edit(edited);
  const fs::path target = scratch("saved/copy.scn");
  save_scene(original, edited, target);
  EXPECT_EQ(complaints_about(target), "");
  return load_file(target);
}

fs::path ball_in(Text material) {
  return write_text("ball.scn", tag("Scene", "", tag("Sphere", "", material)));
}

scene::Material& last_material(scene::Description& scene) {
  return scene.materials[{scene.materials.size() - 1}];
}

TEST(Saving, EachParameterComesBackAndChangesNoOther) {
  const fs::path path = ball_in(surface(red, 0, 0.5, rgb("TransparentColor", green)));
  for (const scene::MaterialParameter& parameter : scene::material_parameters()) {
    scene::Material expected;
    scene::Description copy = saved_copy(path, [&](scene::Description& scene) {
      parameter.set(last_material(scene),
                    parameter.range.low == 1 ? grey(1.75F) : Rgb{0.3F, 0.2F, 0.7F});
      expected = last_material(scene);
    });
    EXPECT_FALSE(parameter.is_default(expected)) << parameter.name;
    EXPECT_TRUE(last_material(copy) == expected) << parameter.name;
  }
}

TEST(Saving, SoDoesEachMap) {
  const fs::path path = ball_in("<Material><Surface/><TransparentColor red='1'/></Material>");
  for (const scene::MapSlot& slot : scene::map_slots()) {
    scene::Material expected;
    scene::Description copy = saved_copy(path, [&](scene::Description& scene) {
      slot.set(last_material(scene),
               scene.texture_maps.add(scene::pattern_map(Pattern::cells, false)));
      expected = last_material(scene);
    });
    ASSERT_TRUE(last_material(copy) == expected) << slot.name;
    EXPECT_EQ(copy.texture_maps[slot.get(expected)].pattern, Pattern::cells);
  }
}

TEST(Saving, AndTheShutter) {
  const auto open_shutter = [](scene::Description& scene) { scene.defaults.shutter = 0.5; };
  EXPECT_EQ(saved_copy(ball_in(""), open_shutter).defaults.shutter, 0.5);
  EXPECT_EQ(saved_copy(sheared_design(), open_shutter).defaults.shutter, 0.5);
}

TEST(Saving, ASolidBecomesAVolumeAndBack) {
  scene::Description copy = saved_copy(ball_in(glass(1.5, red)), [](scene::Description& scene) {
    last_material(scene) = {.absorption = red, .model = MaterialModel::volume, .scattering = blue};
  });
  EXPECT_EQ(last_material(copy).model, MaterialModel::volume);
  EXPECT_EQ(last_material(copy).absorption, red);
  copy = saved_copy(
      write_text("fog.scn", read_text(scratch("saved/copy.scn"))),
      [](scene::Description& scene) { last_material(scene).model = MaterialModel::surface; });
  EXPECT_EQ(last_material(copy).model, MaterialModel::surface);
  EXPECT_EQ(last_material(copy).scattering, blue);
}

TEST(Saving, LayersPatternsMixesAndMediaRenderTheSamePatchedOrWrittenAfresh) {
  write_text("tiles.png", read_text(LANCER_SOURCE "/examples/tiles.png"));
  const fs::path path = write_text("layers.scn", read_text(LANCER_SOURCE "/fuzz/seeds/layers.scn"));
  expect_same_once_saved(path, [](scene::Description& scene) {
    scene.atmosphere.radius = 5;
    scene.materials[scene.atmosphere.medium].scattering = green;
    for (uint32_t i = 0; i < scene.materials.size(); ++i) {
      scene::Material& material = scene.materials[{i}];
      if (material.mix.first) material.emission = blue;
      if (material.bump_map) material.color_map = material.bump_map = {};
    }
  });
  expect_same_once_saved(path, [](scene::Description& scene) {
    scene::TextureMap smoke = scene::pattern_map(Pattern::grid, false);
    smoke.grid = std::make_shared<scene::Grid>(scene::Grid{{}, {2, 1, 1}, {0.5F, 3}});
    scene.materials[scene.atmosphere.medium].density_map = scene.texture_maps.add(smoke);
    scene.files.front().replace_extension(".obj");  // So that its own text is not used.
  });
}

TEST(Saving, GltfModelsKeepTheirTexturesAndMaterials) {
  const auto folder = corpus("gltf");
  if (!folder) GTEST_SKIP() << "LANCER_CORPUS is not set";
  for (const char* name : {"MultiUVTest/glTF-Binary/MultiUVTest.glb",
                           "TextureTransformTest/glTF/TextureTransformTest.gltf",
                           "AttenuationTest/glTF-Binary/AttenuationTest.glb",
                           "NegativeScaleTest/glTF/NegativeScaleTest.gltf",
                           "IridescentDishWithOlives/glTF/IridescentDishWithOlives.gltf"}) {
    expect_same_once_saved(*folder / name);
  }
}

}  // namespace
}  // namespace lancer::test

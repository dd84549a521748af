#include "formats/save.h"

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

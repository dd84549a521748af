#include "formats/load.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

constexpr Rgb silver = grey(192 / 255.0F);
constexpr Rgb orange{1, 165 / 255.0F, 0};
constexpr Rgb linear_orange{1, 0.376262F, 0};

/// The colour of the last material in a scene, once what is of `color` has been made orange.
Rgb repainted(Text body, Rgb color, std::optional<scene::Mode> mode = {}) {
  Diagnostics diagnostics;
  const scene::Description scene = load_scene(
      write_text("a.scn", "<Scene>" + body + "</Scene>"), diagnostics,
      {.shot = {.restylings = {{scene::PartQuery{.color = color}, {}, orange}}}, .mode = mode});
  return scene.materials[{scene.materials.size() - 1}].diffuse;
}

TEST(Restyling, AModelsColoursMeanTheSameInAScene) {
  write_text("part.csg", "color([0.752941, 0.752941, 0.752941, 1]) { cube(); }");
  for (const std::string render : {"", "<Render mode='path'/>", "<Render srgb='true'/>"})
    EXPECT_TRUE(is_near(repainted(render + "<Mesh file='part.csg'/>", silver), linear_orange));
}

TEST(Restyling, AScenesOwnColoursAreThoseThatItsModeShows) {
  const std::string ball = "<Sphere radius='1'>" + matte(grey(0.527115F)) + "</Sphere>";
  const std::string path = "<Render mode='path'/>";
  EXPECT_TRUE(is_near(repainted(ball, grey(0.527F)), orange));
  EXPECT_THROW(repainted(ball, silver), Error);
  EXPECT_TRUE(is_near(repainted(path + ball, silver), linear_orange));
  EXPECT_TRUE(is_near(repainted(path + ball, grey(0.527F)), linear_orange));
  EXPECT_TRUE(is_near(repainted(ball, silver, scene::Mode::path), linear_orange));
  EXPECT_TRUE(is_near(repainted(path + ball, grey(0.527F), scene::Mode::classic), orange));
}

scene::Description restyled(Text body, scene::Preset preset) {
  Diagnostics diagnostics;
  return load_scene(write_text("a.scn", tag("Scene", "", body)), diagnostics,
                    {.shot = {.restylings = {{{}, preset}}}});
}

TEST(Restyling, GrainRunsAlongWhatIsLeftOfAPartAndGrowsWithIt) {
  const auto grain_of = [](double size) {
    const scene::Description scene =
        restyled(subtract(box(size * Vec3{2, 9, 1}, {}) + box({1e3, size, size / 2}, {})),
                 scene::Preset::oak);
    return scene.texture_maps[scene.materials[scene::Description::default_material].color_map]
        .frame;
  };
  EXPECT_GT(normalize(grain_of(1).z).y, 0.99);
  EXPECT_TRUE(is_near(grain_of(10).z, 10 * grain_of(1).z));
}

TEST(Restyling, APresetClearsLayersAndLeavesVolumes) {
  const scene::Description scene = restyled(
      "<Box><Material><Surface><Sheen/></Surface></Material></Box>"
      "<Sphere><Material><Medium/></Material></Sphere>",
      scene::Preset::matte);
  EXPECT_TRUE(scene.materials[{1}].layers.is_default());
  EXPECT_EQ(scene.materials[{2}].model, MaterialModel::volume);
}

}  // namespace
}  // namespace lancer::test

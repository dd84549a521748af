#include "job/scene_cache.h"

#include "support/pictures.h"

namespace lancer::test {
namespace {

/// Where the table is that a renderer's mode makes of its environment.
const float* sky_table(const job::Renderer& renderer) {
  const kernel::Environment& sky = renderer.setup().scene().environments[0];
  return renderer.setup().mode == scene::Mode::path ? sky.columns.sums.data()
                                                    : sky.irradiance.floats;
}

TEST(SceneCache, AnEnvironmentIsTabulatedOnceForAllFramesAndEdits) {
  write_bytes_image("sky.png", 4, 2, 1, {0, 40, 255, 10, 90, 0, 0, 200});
  for (Options options : {unbiased(2, 8), sized(8, 8)}) {
    scene::Description scene = load(tag("EnvironmentLight", "file='sky.png'") + lamp({0, -4, 4}) +
                                    sphere(1, {}, matte(red)) + camera({0, -4, 1}, {}));
    options.turntable = 8;
    job::SceneCache cache;
    const auto first = cache.renderer_for(scene, options);
    ASSERT_NE(sky_table(*first), nullptr);
    const auto keeps_table = [&] {
      const auto next = cache.renderer_for(scene, options);
      EXPECT_EQ(differing(rendered(*next).image, rendered(scene, options).image, 0), 0);
      return sky_table(*next) == sky_table(*first);
    };
    options.frame = 3;
    EXPECT_TRUE(keeps_table());
    scene.lights[{1}].position.x = 3;
    EXPECT_TRUE(keeps_table());
    scene.materials[{1}].transparent = grey(0.5F);
    EXPECT_TRUE(keeps_table());
    scene.lights[{0}].color = green;
    EXPECT_TRUE(keeps_table());
    scene.lights[{0}].image = std::make_shared<Bitmap>(*scene.lights[{0}].image);
    EXPECT_FALSE(keeps_table());
  }
}

}  // namespace
}  // namespace lancer::test

#include "render/caustics/caustics.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

/// A white floor, of which a patch around the origin is seen from just above.
std::string with_floor(Text body) {
  return floor_at(0, matte(white)) + body + camera({0, 0, 0.5}, {}, "orthographicHeight='0.4'");
}

Options at_depth(int depth, int samples = 64) {
  Options options = unbiased(samples, 32);
  options.depth = depth;
  return options;
}

double patch_brightness(Text body, int depth, int samples = 64) {
  return mean_of(picture(with_floor(body), at_depth(depth, samples))).r;
}

bool sends_photons(const scene::Description& description) {
  const job::Renderer renderer(description, at_depth(8));
  return !render::Caustics(renderer.setup(), renderer.setup().accelerator()).is_idle();
}

/// A mirror in the plane x = 2, which reflects 0.8.
std::string wall() {
  return tag("Plane", "width='2' height='2'",
             at({2, 0, 1.5}, turn({0, 1, 0}, 90)) + mirror(grey(0.8F)));
}

constexpr Vec3 overhead{0, 0, 3};

/// A ball, a disk, a cylinder, a mesh and a boolean, which are each their own mirror image.
std::vector<std::string> small_lamps(Vec3 center) {
  constexpr double r = 0.02;
  const std::string light = glow(grey(1e4));
  return {sphere(r, center, light), tag("Disk", "radius='0.02'", at(center) + light),
          cylinder(r, 2 * r, center, light),
          cube_mesh(at(center, xyz("scale", splat(2 * r))) + light),
          subtract(light + box(splat(2 * r), center) + sphere(r, center - Vec3{0, 0, r}))};
}

TEST(PhotonSources, AMirrorAddsTheImageOfASmallEmitterOfAnyKind) {
  const std::vector<std::string> lamps = small_lamps(overhead);
  const std::vector<std::string> images = small_lamps({4, 0, 3});
  for (size_t i = 0; i < lamps.size(); ++i) {
    EXPECT_TRUE(sends_photons(load(with_floor(lamps[i] + wall())))) << i;
    const double added = patch_brightness(lamps[i] + wall(), 2) - patch_brightness(lamps[i], 1);
    EXPECT_NEAR(added / patch_brightness(images[i], 1, 512), 0.8, 0.008) << i;
  }
}

TEST(PhotonSources, AThickBulbLetsThroughWhatASlabDoes) {
  // The lamp's rays meet both surfaces squarely, and those that are turned back meet the lamp.
  const std::string bulb = subtract(glass(1.5) + sphere(0.5, overhead) + sphere(0.1, overhead));
  const double pane = 0.96 * 0.96 / (1 - 0.04 * 0.04);
  EXPECT_NEAR(patch_brightness(bulb + sphere(0.002, overhead, glow(grey(1e6))), 8) / (4.0 / 9),
              pane, 0.01);
}

/// Its sun is one texel, 45° up and away from the mirror, on an even sky.
std::string sunny_sky(uint8_t sky) {
  constexpr int width = 129, height = 66;
  std::vector<uint8_t> texels(size_t{width} * height, sky);
  texels[16 * width + 64] = 255;
  write_bytes_image("sunny.png", width, height, 1, texels);
  return tag("EnvironmentLight", "file='sunny.png'", at({}, turn({0, 0, 1}, 180)));
}

TEST(PhotonSources, AMirrorAddsTheImageOfTheSunOfASky) {
  const double direct = 2 * pi / 129 * (pi / 66) * 0.5 / pi;
  EXPECT_NEAR(patch_brightness(sunny_sky(0) + wall(), 2) / direct, 1.8, 0.018);
}

TEST(PhotonSources, PhotonsAndPathsShareASkyExactly) {
  const scene::Description description = load(with_floor(sunny_sky(1) + wall()));
  EXPECT_TRUE(sends_photons(description));
  const double sun = 2 * pi / 129 * (pi / 66) * 0.5 / pi;
  const double sky = 1 / (255 * 12.92);
  // The mirror takes a fifth of the sky that it hides, which is under a tenth.
  const double found = mean_of(rendered(description, at_depth(2)).image).r;
  EXPECT_NEAR(found / (1.8 * sun + 0.985 * sky), 1, 0.01);
}

TEST(PhotonSources, AMirrorAddsTheImageOfADiscInTheSky) {
  const std::string frame = at({}, turn({0, 1, 0}, -std::acos(0.6) * 180 / pi));
  scene::Description description = load(with_floor(wall() + tag("EnvironmentLight", "", frame)));
  scene::Light& sky = description.lights[{0}];
  sky.color = grey(1e4);
  sky.disc_radius = 0.01;
  EXPECT_NEAR(mean_of(rendered(description, at_depth(2)).image).r, 0.6 * 1.8, 0.01);
}

TEST(PhotonSources, NoneAreSentWhereTheyDoNotPay) {
  EXPECT_FALSE(sends_photons(load(with_floor(sphere(1, overhead, glow(white)) + wall()))))
      << "paths find a large light";
  const std::string lamp = sphere(0.02, overhead, glow(grey(1e4)));
  EXPECT_FALSE(sends_photons(load(with_floor(lamp + sphere(0.5, {0, 0, -2}, glass(1.5))))))
      << "no light reaches the glass";
}

TEST(ThinWalls, FollowTheViewAndShrinkAsSamplesAreAdded) {
  const job::Renderer renderer(load(floor_at(0) + sphere(1, {9, 0, 0}, glass(1.5)) +
                                    camera({0, 0, 5}, {}, "fieldOfView='1deg'")),
                               unbiased(1, 64));
  render::Caustics caustics(renderer.setup(), renderer.setup().accelerator());
  for (const auto& [sample, factor] : {std::pair{0, 1.0}, {252, 1.0}, {1024, 0.5}, {2044, 0.5}}) {
    caustics.shoot(sample / 4);
    EXPECT_NEAR(caustics.map().walls.max_length, 0.05 * factor, 1e-4) << sample;
    EXPECT_NEAR(caustics.map().walls.max_bend, 0.01 * factor, 1e-6) << sample;
  }
}

}  // namespace
}  // namespace lancer::test

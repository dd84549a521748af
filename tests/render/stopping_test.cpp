#include <tbb/task_arena.h>

#include "image/write.h"
#include "render/path_mode.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

constexpr int side = 32;

Options until_clean(int width = side, int height = side) {
  Options options = sized(width, height);
  options.mode = scene::Mode::path;
  options.no_denoise = true;
  return options;
}

/// Looks along +y. At the origin, a pixel is 0.1 wide.
std::string front_camera(Text attributes = "fieldOfView='18.1806deg'") {
  return camera({0, -10, 0}, {}, attributes);
}

/// The picture's light, times the area that it has at the origin.
double light_seen(Text body) {
  return mean_of(picture(body, until_clean())).r * square(0.1 * side);
}

std::string speck(Vec3 center) { return sphere(0.004, center, glow(grey(500))); }
constexpr double light_of_speck = 500 * pi * 0.004 * 0.004;

TEST(Stopping, FindsALightMuchSmallerThanAPixel) {
  const Vec3 place{0.13, 0, -0.21};
  for (const char* lens : {"fieldOfView='18.1806deg'", "orthographicHeight='3.2'",
                           "fieldOfView='18.1806deg' aperture='0.4' focusDistance='6'"})
    EXPECT_NEAR(light_seen(speck(place) + front_camera(lens)) / light_of_speck, 1, 0.15) << lens;

  const std::string ball = sphere(0.05, place, glow(grey(500)));
  const std::string cut = intersect(ball + box({0.007, 0.007, 0.007}, place, glow(grey(500))));
  EXPECT_NEAR(light_seen(cut + front_camera()) / (500 * 0.007 * 0.007), 1, 0.15);

  const std::string mesh = node(at(place, xyz("scale", splat(0.007))) + cube_mesh(glow(grey(500))));
  EXPECT_NEAR(light_seen(mesh + front_camera()) / (500 * 0.007 * 0.007), 1, 0.15);
}

TEST(Stopping, FindsASmallLightInAMirror) {
  // It is behind the camera, and its image is three times as far as the origin.
  const std::string wall = box({9, 1, 9}, {0, 0.5, 0}, mirror(white));
  const std::string far_speck = sphere(0.012, {0.4, -20, 0.5}, glow(grey(500)));
  EXPECT_NEAR(light_seen(wall + far_speck + front_camera()) / light_of_speck, 1, 0.15);
}

TEST(Stopping, AThinTubeHasNoGaps) {
  const Image image =
      picture(cylinder(0.0005, 4, {0.03, 0, -2}, glow(grey(100))) + front_camera(), until_clean());
  for (int y = 0; y < side; ++y) {
    double row = 0;
    for (int x = 0; x < side; ++x) row += image.at(x, y).rgb.r;
    EXPECT_NEAR(row, 100 * 0.001 / 0.1, 0.25) << y;
  }
}

TEST(Stopping, FindsASmallSun) {
  Image sky({512, 256});
  sky.at(256, 128).rgb = grey(300);
  write_image(scratch("sun.exr"), sky, {}, {}, Alpha::unused);
  const std::string scene =
      "<EnvironmentLight file='sun.exr'/>" + camera({}, {1, 0, 0}, "fieldOfView='90deg'");
  // On the axis, the picture's solid angle is its area at a distance of 1.
  const double light = mean_of(picture(scene, until_clean(8, 8))).r * 4;
  EXPECT_NEAR(light / (300 * square(pi / 256)), 1, 0.15);
}

TEST(Stopping, AnEdgeIsNotHiddenByItsCleanTile) {
  // It crosses the middle of one column, which is a sixteenth of its tiles.
  const std::string half = box({4, 0.001, 4}, {2.05, 0, 0}, glow(white));
  Options options = until_clean();
  options.filter = scene::FilterKind::box;
  options.noise = 6;
  const job::Renderer renderer(load(half + front_camera("orthographicHeight='3.2'")), options);
  const render::Film film = render_path(renderer.setup(), {}).state.film;
  // After 16 samples, its standard error is 21 levels, and that of the tile 5.
  for (int y = 1; y < side - 1; ++y) EXPECT_GT(film.samples_at({16, y}), 16) << y;
  EXPECT_EQ(film.samples_at({24, 9}), 16);
}

TEST(Stopping, TilesThatHaveNotMetARareLightGoOn) {
  // Only scattered rays find the lamp, one in 10,000 of them. It gives 0.2 to the floor.
  Options options = until_clean(96, 96);
  options.strategy = kernel::Strategy::materials;
  options.noise = 6;
  options.samples = 64;
  for (const std::string& dim_light : {std::string(), ambient(grey(0.01F))}) {
    const std::string scene = floor_at(0, matte(white)) + dim_light +
                              sphere(1, {0, 0, 100}, glow(grey(2000))) + camera({0, 0, 1}, {});
    EXPECT_EQ(rendered(load(scene), options).samples, 64) << dim_light;
  }
}

TEST(Stopping, ResumingOrThreadsChangeNoSampleOfASmallLight) {
  const job::Renderer renderer(load(speck({}) + floor_at(-1) + front_camera()), until_clean());
  std::vector<render::RenderState> states;
  const Image whole = render_path(renderer.setup(), {.is_checkpoint_due = [] { return true; },
                                                     .write_checkpoint =
                                                         [&](const render::RenderState& state) {
                                                           if (state.next_sample >= 1024)
                                                             states.push_back(state);
                                                         }})
                          .state.film.mean(render::Film::Channel::color);
  ASSERT_GT(states.size(), 1);
  for (const render::RenderState& state : states) {
    const render::PathSamples rest = tbb::task_arena(1).execute([&] {
      return render_path(renderer.setup(), {.resumed = state, .resumes_same_schedule = true});
    });
    EXPECT_EQ(differing(rest.state.film.mean(render::Film::Channel::color), whole, 0), 0);
  }
}

}  // namespace
}  // namespace lancer::test

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include "render/slice.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

using scene::Mode;

/// It moves this far along x in each frame.
std::string drift(double step) {
  return tag("KeyFrame", "time='4'", xyz("TranslationKeyFrame", {4 * step, 0, 0}));
}

/// Looks down on x from -8 to 8, with a pixel to a unit.
std::string camera_above(Text keys = "") {
  return node(keys +
              "<Camera xResolution='16' yResolution='2' orthographicHeight='2'><LookAt>"
              "<From z='9'/><To/><Up y='1'/></LookAt></Camera>");
}

/// At rest it covers all to the left of x = -4.
std::string sheet(Text keys = "") {
  return node(keys + box({100, 9, 1}, {-54, 0, 0}, glow(white)));
}

Options blurred(Mode mode, double shutter) {
  Options options;
  options.mode = mode;
  options.shutter = shutter;
  options.filter = scene::FilterKind::box;
  options.no_denoise = true;
  options.samples = 1024;
  return options;
}

/// An edge that goes evenly from `from` to `to` covers a place for the rest of the time.
void expect_ramp(const Image& image, double from, double to, bool in_alpha = false) {
  for (int x = 0; x < 16; ++x) {
    const Rgba pixel = image.at(x, 0);
    EXPECT_NEAR(in_alpha ? pixel.alpha : pixel.rgb.r,
                std::clamp((to - (x - 7.5)) / (to - from), 0.0, 1.0), 0.02)
        << x;
  }
}

TEST(Shutter, AMovingEdgeIsARampInBothModes) {
  for (const Mode mode : {Mode::classic, Mode::path}) {
    expect_ramp(picture(camera_above() + sheet(drift(16)), blurred(mode, 0.5)), -4, 4);
    Options later = blurred(mode, 2);
    later.frame = 1;
    later.transparent = true;
    expect_ramp(picture(camera_above() + sheet(drift(3)), later), -1, 5, true);
  }
}

TEST(Shutter, TheCameraBlursWhatKeepsStillAndCompilesNothing) {
  const job::Renderer renderer(load(camera_above(drift(-8)) + sheet()), blurred(Mode::path, 1));
  expect_ramp(rendered(renderer).image, -4, 4);
  EXPECT_EQ(slice_of_sample(renderer.setup(), 1).setup.compiled.appearance,
            renderer.setup().compiled.appearance);
}

TEST(Shutter, AMovingLightGivesItsMean) {
  // From a height of 1, the cosine is 1 / sqrt(1 + x²), whose integral is asinh.
  const std::string body = floor_at(0, matte(white)) + node(drift(2) + lamp({0, 0, 1}));
  EXPECT_NEAR(seen(body, {0, 0, 5}, {}, blurred(Mode::classic, 1)).r, std::asinh(2) / 2, 0.005);
}

TEST(Shutter, ItSetsTheSamplesOnlyIfSomethingMoves) {
  const auto samples = [](Text body, Mode mode) {
    Options options;
    options.mode = mode;
    const job::Renderer renderer(load("<Render shutter='1'/>" + camera_above() + body), options);
    const render::Setup& setup = renderer.setup();
    if (mode == Mode::classic) return setup.classic.samples;
    return setup.schedule.noise > 0 ? 0 : setup.schedule.max_samples;
  };
  EXPECT_EQ(samples(sheet(drift(1)), Mode::classic), 64);
  EXPECT_EQ(samples(sheet(drift(1)), Mode::path), 128);
  EXPECT_EQ(samples(sheet(), Mode::classic), 1);
  EXPECT_EQ(samples(sheet(), Mode::path), 0);
}

TEST(Shutter, ThreadsChangeNoBit) {
  const scene::Description description =
      load(camera({0, -6, 4}, {}, "xResolution='40' yResolution='20'") + lamp({-3, 1, 5}) +
           floor_at(0, matte(grey(0.6F))) + node(drift(1) + sphere(1, {0, 0, 1}, glass(1.5))));
  for (const Mode mode : {Mode::classic, Mode::path}) {
    Options options = blurred(mode, 1);
    options.samples = 2;
    const auto with = [&](int threads) {
      return tbb::task_arena(threads).execute([&] { return rendered(description, options).image; });
    };
    EXPECT_EQ(differing(with(1), with(2), 0), 0);
  }
}

}  // namespace
}  // namespace lancer::test

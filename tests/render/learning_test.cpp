#include <ranges>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "render/learning/sample_order.h"
#include "render/pixel.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

std::string room(Vec3 size, Text material) {
  std::string walls;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string turned = axis == 2 ? "" : turn(unit_axis(1 - axis), 90);
    for (const double side : {-0.5, 0.5})
      walls += tag("Plane", "", at(side * size[axis] * unit_axis(axis), turned) + material);
  }
  return walls;
}

/// A wall with a slit cuts the room in two, and the lamp is in the other half.
std::string two_rooms() {
  const std::string paint = matte(grey(0.6F));
  return room({8, 4, 3}, paint) + box({0.1, 4, 4}, {0, -1, 0}, paint) +
         box({0.1, 4, 4}, {0, 3.1, 0}, paint) + sphere(0.3, {3, -1.5, 0}, glow(grey(2000))) +
         camera({-0.5, 0, 0}, {-4, 0, -1});
}

/// Of the pixels' means. The light varies little between neighbours, so they differ by its noise.
double variance(const Image& image) {
  double sum = 0;
  for (size_t i = 0; i < image.pixels().size(); i += 2)
    sum += square(image.pixels()[i].rgb.r - image.pixels()[i + 1].rgb.r);
  return sum / static_cast<double>(image.pixels().size());
}

TEST(SampleOrder, HasEverySampleOnce) {
  for (const ImageSize size : {ImageSize{1, 1}, ImageSize{12, 5}, ImageSize{8, 8}}) {
    const render::SampleOrder order(size);
    std::vector<uint64_t> places;
    for (const kernel::PixelSample& sample : order.between(7, 150))
      places.push_back(order.place_of(sample));
    std::ranges::sort(places);
    EXPECT_TRUE(std::ranges::equal(places, std::views::iota(uint64_t{7}, uint64_t{150})));
  }
}

TEST(Learning, AGlowingRoomKeepsItsClosedForm) {
  // Walls that emit 1 and reflect half have a radiance of 2, whatever the room's shape.
  const std::string walls = matte(grey(0.5F), rgb("EmissiveColor", white));
  const std::string scene = room({4, 4, 3}, walls) + sphere(0.5, {1, 0, 0}, glass(1.5)) +
                            box({1, 1, 1}, {1, 1, -1}, walls) + camera({-1.5, 0, 0}, {1, 0, 0});
  EXPECT_NEAR(mean_of(picture(scene, unbiased(160, 64))).r, 2, 0.01);
}

TEST(Learning, LightThroughASlitHasItsMeanAndFarLessNoise) {
  Options options = unbiased(160, 64);
  const Image learned = picture(two_rooms(), options);
  options.plain = true;
  const Image plain = picture(two_rooms(), options);
  const double standard_error = std::sqrt((variance(plain) + variance(learned)) / square(64));
  EXPECT_NEAR(mean_of(learned).r, mean_of(plain).r, 4 * standard_error);
  EXPECT_LT(variance(learned), variance(plain) / 4);
}

TEST(Learning, LeavesASceneInTheOpenAsItIs) {
  const std::string scene =
      floor_at(0) + sphere(1, {0, 0, 1}) + sun({1, 0, -1}) + camera({0, -5, 2}, {0, 0, 1});
  Options options = unbiased(16, 32);
  const Image by_default = picture(scene, options);
  options.plain = true;
  EXPECT_TRUE(std::ranges::equal(picture(scene, options).pixels(), by_default.pixels()));
}

TEST(Learning, NoSampleDependsOnThreadsOrOnTheSchedule) {
  // Training ends within the ninth sample, so the last has branches.
  Options options = unbiased(10, 250);
  const auto with_threads = [&](int threads) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute([&] { return picture(two_rooms(), options); });
  };
  const Image whole = with_threads(2);
  options.samples = 1;
  const Image first = with_threads(1);
  options.samples = 9;
  options.first_sample = 1;
  const Image rest = with_threads(3);
  for (size_t i = 0; i < whole.pixels().size(); ++i) {
    const Rgb mean = 0.1 * first.pixels()[i].rgb + 0.9 * rest.pixels()[i].rgb;
    ASSERT_TRUE(is_near(mean, whole.pixels()[i].rgb, 1e-5 * (1 + mean.r))) << i;
  }
}

TEST(Learning, TheInspectorSeesTheRendersOwnSamples) {
  const job::Renderer renderer(load(two_rooms()), unbiased(384, 40));
  const Image image = rendered(renderer).image;
  device::RayLog log;
  const Rgb inspected = trace_pixel(renderer.setup(), {20, 20}, 384, log);
  EXPECT_TRUE(is_near(inspected, image.pixels()[20 * 40 + 20].rgb, 1e-4));
  Vec3 terms;
  for (const device::RayLog::Entry& ray : log.rays) {
    for (const device::RayLog::Share& share : ray.shares) terms += to_vec3(share.value) / 384;
  }
  EXPECT_TRUE(is_near(to_rgb(terms), inspected, 1e-4));
  EXPECT_GT(std::ranges::count(log.rays, kernel::RayKind::guided, &device::RayLog::Entry::kind), 0);
  EXPECT_TRUE(std::ranges::any_of(log.rays, [](const auto& ray) { return ray.branches > 1; }));
}

}  // namespace
}  // namespace lancer::test

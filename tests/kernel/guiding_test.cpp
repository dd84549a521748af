#include "kernel/guiding/fitting.h"
#include "kernel/guiding/guide.h"
#include "math/random.h"
#include "support/chi_square.h"

namespace lancer::test {
namespace {

using kernel::GuideLobe;

/// Long, thin and skewed.
GuideLobe<float> lobe_around(Vec3 axis, float weight) {
  const Basis3<float> frame = basis_around(narrow(normalize(axis)));
  return {frame.z, 6 * frame.x, 1.5F * frame.y + 2 * frame.x, 0.4F, weight, 9};
}

TEST(GuideLobes, AMixtureFollowsItsDensity) {
  const kernel::LobeMixture<float, 3> mixture{
      {lobe_around({1, 2, 3}, 0.5F), lobe_around({0, 0, 1}, 0), lobe_around({-1, 0, -1}, 0.3F)},
      {0.5F, -1, 0.3F}};
  EXPECT_TRUE(samples_follow(
      [&](Vec2 u, double) {
        const auto drawn = mixture.sample(narrow(0.999999 * u));
        return drawn.is_guided ? widen(drawn.direction) : uniform_cone(widen(drawn.u), 2);
      },
      [&](Vec3 d) { return mixture.pdf(narrow(d), 1 / (4 * pi)); }));
}

/// From a point of the cell, through a slit 4 units away that is 0.04 wide and 2 long.
kernel::DirectionSample<float> through_slit(uint32_t i, float weight) {
  const Vec2 from = 2 * uniform_point(hash(1, i)) - Vec2{1, 1};
  const Vec2 to = uniform_point(hash(2, i)) - Vec2{0.5, 0.5};
  const Vec3 offset{0.5 * from.x, 0.5 * from.y, 0};
  return {narrow(offset), narrow(normalize(Vec3{0.04 * to.x, 2 * to.y, 4} - offset)),
          static_cast<float>(1 / (4 * pi)), weight};
}

TEST(GuideLobes, AFitFindsASlitAndItsDistance) {
  constexpr uint32_t count = 256;
  kernel::GuideLobes<float, 1> lobes;
  for (int round = 0; round < 2; ++round)
    fit_lobes(lobes, count, [](uint32_t i) { return through_slit(i, 1.0F / count); });
  EXPECT_NEAR(lobes[0].parallax, 1 / 4.0, 0.01);
  EXPECT_GT(lobes[0].weight, 0.8);
  // An even density over the slit's solid angle would be 200, on directions it has not seen too.
  double mean = 0;
  for (uint32_t i = count; i < 2 * count; ++i) {
    const auto fresh = through_slit(i, 0);
    mean += lobes[0].pdf(fresh.offset, fresh.direction) / count;
  }
  EXPECT_GT(mean, 100);
}

TEST(GuideLobes, GetNoWeightWhereTheBaseStrategyIsRight) {
  constexpr uint32_t count = 256;
  kernel::GuideLobes<float, kernel::scatter_lobe_count> lobes;
  fit_lobes(lobes, count, [](uint32_t i) {
    return kernel::DirectionSample<float>{
        {}, narrow(uniform_cone(plastic_point(i, {}), 0.01)), 1 / (0.02 * pi), 1.0F / count};
  });
  EXPECT_LT((kernel::LobeMixture<float, kernel::scatter_lobe_count>{lobes}.weight()), 0.25);
}

}  // namespace
}  // namespace lancer::test

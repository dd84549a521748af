#include "math/bounds.h"
#include "math/fast_power.h"
#include "math/random.h"
#include "math/roots.h"
#include "math/warp.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

TEST(Affine, InverseUndoesAMirroredSkewedMap) {
  const Affine map = translation({1, 2, 3}) * rotation({1, 1, 0}, 0.7) * scaling({2, -3, 0.5}) *
                     rotation({0, 0, 1}, 0.3);
  EXPECT_TRUE(is_near(inverse(map).point(map.point({4, 5, 6})), {4, 5, 6}, 1e-13));
  EXPECT_NEAR(determinant(map), -3, 1e-13);
  EXPECT_FALSE(is_similarity(map));
  EXPECT_TRUE(is_similarity(rotation({1, 2, 3}, 1) * scaling({-2, 2, 2})));
}

TEST(Affine, QuaternionOfAnyNormTurnsAnticlockwise) {
  EXPECT_TRUE(is_near(quaternion_rotation({0, 0, 1}, 1).vector({1, 0, 0}), {0, 1, 0}, 1e-15));
}

TEST(Affine, LookingStraightDownPutsYAtTheTop) {
  EXPECT_TRUE(is_near(look_at({0, 0, 5}, {}, {0, 0, 1}).y, {0, 1, 0}));
}

TEST(Bounds, AHalfSpaceTrimsABox) {
  const Bounds cut = overlap(Bounds{splat(0), splat(4)}, HalfSpace{{1, 1, 0}, 1});
  EXPECT_TRUE(is_near(cut.high, {1, 1, 4}));
  EXPECT_TRUE(overlap(Bounds{splat(1), splat(4)}, HalfSpace{{1, 1, 0}, 1}).is_empty());
}

TEST(Roots, FindsAllThreeOfACubic) {
  const auto cubic = [](double x) { return ValueAndSlope{x * x * x - x, 3 * x * x - 1}; };
  const Roots roots =
      roots_between(cubic, -5, 7, {{-std::sqrt(1 / 3.0), std::sqrt(1 / 3.0)}, 2}, 1e-12);
  ASSERT_EQ(roots.count, 3);
  EXPECT_TRUE(is_near(Vec3{roots.at[0], roots.at[1], roots.at[2]}, {-1, 0, 1}, 1e-12));
}

TEST(FastPower, MatchesTheLibrary) {
  for (const float exponent : {0.0F, 0.5F, 1.0F, 16.0F, 1000.0F}) {
    for (int i = -10; i <= 1000; ++i) {
      const float cosine = static_cast<float>(i) / 1000;
      EXPECT_NEAR(cosine_power(cosine, exponent), std::pow(std::max(cosine, 0.0F), exponent), 5e-7);
    }
  }
}

TEST(Warp, CirclePointMatchesTheLibrary) {
  for (int i = 0; i <= 1000; ++i) {
    const Vec2 p = circle_point(i / 1000.0);
    EXPECT_NEAR(p.x, std::cos(2 * pi * i / 1000), 1e-9);
    EXPECT_NEAR(p.y, std::sin(2 * pi * i / 1000), 1e-9);
  }
}

TEST(Scalar, WrappingNeverGivesOne) { EXPECT_LT(wrap_unit(-1e-20), 1); }

}  // namespace
}  // namespace lancer::test

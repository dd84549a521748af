#include "support/pictures.h"

namespace lancer::test {
namespace {

/// Glows where x > edge, at z = 0.
std::string bright_right_of(double edge) {
  return tag("Plane", "width='100'", at({edge + 50, 0, 0}) + glow(white));
}

TEST(Camera, TheFieldOfViewIsVerticalAndRowZeroIsTheTop) {
  const Image uv = picture("<Plane/>" + tag("Camera", "fieldOfView='90deg'", at({0, 0, 1})),
                           sized(4, 2, Shading::uv));
  EXPECT_TRUE(is_near(uv.at(0, 0).rgb, {-1.5F, 0.5F, 0}));
  EXPECT_TRUE(is_near(uv.at(3, 1).rgb, {1.5F, -0.5F, 0}));
}

TEST(Camera, OrthographicRaysAreParallel) {
  const Image uv = picture("<Plane/>" + camera({0, 0, 77}, {}, "orthographicHeight='6'"),
                           sized(4, 2, Shading::uv));
  EXPECT_TRUE(is_near(uv.at(0, 0).rgb, {-4.5F, 1.5F, 0}));
}

TEST(Camera, SamplingIsAGridOfCellCentres) {
  const auto pixel = [](Text attributes, std::optional<int> samples,
                        std::optional<Shading> shading = {}) {
    Options options = sized(1, 1, shading);
    options.samples = samples;
    return picture(bright_right_of(0.15) +
                       camera({0, 0, 1}, {}, "orthographicHeight='1' " + attributes),
                   options)
        .at(0, 0)
        .rgb.r;
  };
  EXPECT_FLOAT_EQ(pixel("", {}), 0);
  EXPECT_FLOAT_EQ(pixel("sampling='2'", {}), 0.5);
  EXPECT_FLOAT_EQ(pixel("sampling='4'", {}), 0.25);
  EXPECT_FLOAT_EQ(pixel("sampling='4'", 25), 0.4F);
  EXPECT_FLOAT_EQ(pixel("", 1000), 0.35F);
  EXPECT_FLOAT_EQ(pixel("sampling='4'", {}, Shading::textures), 0)
      << "a step of the lab takes one ray";
}

TEST(Camera, FiltersWeighByTheirShape) {
  const auto pixel = [](scene::FilterKind filter) {
    Options options = sized(1, 1);
    options.samples = 5000;
    options.filter = filter;
    return picture(bright_right_of(0.5) + camera({0, 0, 1}, {}, "orthographicHeight='1'"), options)
        .at(0, 0)
        .rgb.r;
  };
  EXPECT_EQ(pixel(scene::FilterKind::box), 0);
  EXPECT_NEAR(pixel(scene::FilterKind::tent), 0.125, 1e-3);
  // A normal curve of sigma 0.5 from 1 to 3 sigma, less its height at 3 sigma.
  EXPECT_NEAR(pixel(scene::FilterKind::gaussian),
              (0.15731 - 2 * 0.004432) / (0.9973 - 6 * 0.004432), 1e-3);
}

TEST(Camera, ALensBlursByItsCircleOfConfusion) {
  const auto pixel = [](Text lens) {
    Options options = sized(1, 1);
    options.samples = 4096;
    return picture(bright_right_of(0.25) + camera({0, 0, 4}, {}, "fieldOfView='1e-4' " + lens),
                   options)
        .at(0, 0)
        .rgb.r;
  };
  EXPECT_EQ(pixel("aperture='1'"), 0) << "the LookAt's target is in focus";
  // At twice the focus distance the beam is as wide as the lens, and the edge is half-way out.
  EXPECT_NEAR(pixel("aperture='1' focusDistance='2'"), 1.0 / 3 - std::sqrt(3) / (4 * pi), 0.004);
}

}  // namespace
}  // namespace lancer::test

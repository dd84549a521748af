#include <set>

#include "compile/lights/distributions.h"
#include "kernel/light/emitter_sampling.h"
#include "kernel/light/environment_sampling.h"
#include "kernel/sampler/sobol.h"
#include "support/chi_square.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

using kernel::reverse_bits;
using kernel::sobol_point;

TEST(Sobol, EveryPowerOfTwoFillsEveryGrid) {
  for (const uint32_t dimension : {0U, 7U}) {
    for (int columns = 1; columns <= 64; columns *= 2) {
      std::set<std::pair<int, int>> cells;
      for (uint32_t i = 64; i < 128; ++i) {
        const Vec2 p = sobol_point(reverse_bits(i), 99, dimension);
        cells.emplace(p.x * columns, p.y * 64 / columns);
      }
      EXPECT_EQ(cells.size(), 64);
    }
  }
}

TEST(Sobol, DimensionsAreIndependent) {
  std::vector<double> counts(64);
  for (uint32_t key = 0; key < 6400; ++key) {
    ++counts[static_cast<int>(8 * sobol_point(0, key, 1).x) * 8 +
             static_cast<int>(8 * sobol_point(0, key, 2).y)];
  }
  EXPECT_TRUE(counts_follow(counts, std::vector<double>(64, 100)));
}

TEST(Warp, TurnsAgreeWithTheLibrary) {
  for (uint32_t i = 0; i < 1000; ++i) {
    const Vec2 p = uniform_point(hash(3, i)) - Vec2{0.5, 0.5};
    ASSERT_NEAR(turn_of(p), std::atan2(p.y, p.x) / (2 * pi), 1e-9);
  }
  EXPECT_NEAR(turn_of({}), 0, 1e-9);
}

TEST(Warp, CosineAroundFollowsItsDensity) {
  const Vec3 normal = normalize({1, -2, 0.5});
  EXPECT_TRUE(samples_follow([&](Vec2 u, double) { return cosine_around(normal, u); },
                             [&](Vec3 d) { return std::max(0.0, dot(d, normal)) / pi; }));
}

TEST(LightSampling, EveryShapeFollowsItsDensity) {
  const std::string skewed =
      at({0.3, 0.2, 1.6}, turn({1, 2, 0}, 25) + "<scale x='-1.5' y='0.9' z='0.8'/>") + glow(white);
  for (const std::string& element :
       {sphere(1, {0.3, 0.2, 1.6}, glow(white)), tag("Box", "", skewed),
        tag("Plane", "width='2' height='3'", skewed), tag("Disk", "innerRadius='0.4'", skewed),
        tag("Disk", "", skewed),
        tag("Triangle", "", "<A x='-1' y='-1'/><B x='2'/><C y='2'/>" + skewed)}) {
    const render::Setup setup = job::Renderer(load(element), unbiased(1)).setup();
    const kernel::Scene& scene = setup.scene();
    const kernel::Emitter& emitter = scene.emitters.all[0];
    const auto density = [&](Vec3 direction) {
      const Ray ray{{}, direction};
      double sum = 0;
      const auto add = [&](kernel::Crossing crossing) {
        if (crossing.t > 0)
          sum += pdf(scene.emitters, emitter, Vec3{}, ray.at(crossing.t), crossing.face, true);
      };
      const kernel::Shape& shape = scene.geometry.primitives[0].shape;
      if (emitter.kind == kernel::EmitterKind::triangle) {
        const Ray local = shape.local_from_outer * ray;
        const kernel::Triangle triangle = scene.geometry.meshes.triangle(0);
        const double t = dot(triangle.a - local.origin, triangle.area_vector()) /
                         dot(local.direction, triangle.area_vector());
        if (min_component(triangle.weights(local.at(t))) > 0) add({t});
        return sum;
      }
      analytic_spans(shape, ray, [&](const kernel::Span& span) {
        add(span.enter);
        if (span.exit.t > span.enter.t && emitter.kind != kernel::EmitterKind::ball) add(span.exit);
      });
      return sum;
    };
    EXPECT_TRUE(samples_follow(
        [&](Vec2 u, double) { return sample(scene.emitters, emitter, Vec3{}, u, true).direction; },
        density))
        << element;
  }
}

/// Seen from inside, where no surface is edge-on and the density is smooth.
template <class Kind>
testing::AssertionResult follows_area_density(const Kind& shape, Vec3 from) {
  const auto density = [&](Vec3 direction) {
    const Ray ray{from, direction};
    double sum = 0;
    spans(shape, ray, [&](const kernel::Span& span) {
      for (const auto [t, face] : {span.enter, span.exit}) {
        if (t > 0)
          sum += area_density(shape, ray.at(t)) * t * t /
                 std::abs(dot(normalize(normal_at(shape, ray.at(t), face)), direction));
      }
    });
    return sum;
  };
  const auto draw = [&](Vec2 u, double) {
    const Vec3 p = sample_surface(shape, u).p;
    return p.x == 0 && p.y == 0 ? Vec3{} : normalize(p - from);
  };
  return samples_follow(draw, density);
}

TEST(LightSampling, CurvedShapesFollowTheirDensity) {
  EXPECT_TRUE(follows_area_density(kernel::Sphere{2}, {0.5, 0.3, 0.2}));
  EXPECT_TRUE(follows_area_density(kernel::Cone{2, 0.5, 3}, {0.2, 0.1, 1}));
  EXPECT_TRUE(follows_area_density(kernel::Cone{1, 1, 2}, {0.2, 0.1, 1}));
  EXPECT_TRUE(follows_area_density(kernel::Torus{0.4, 1}, {0.3, 0.1, 0.1}));
}

TEST(LightSampling, AnEnvironmentFollowsItsDensity) {
  write_bytes_image("sky.png", 4, 3, 1, {0, 40, 255, 10, 90, 0, 0, 200, 5, 5, 120, 0});
  const render::Setup setup =
      job::Renderer(load(tag("EnvironmentLight", "file='sky.png'", at({}, turn({1, 2, 3}, 40)))),
                    unbiased(1))
          .setup();
  const kernel::Environment& sky = setup.scene().environments[0];
  const auto sample = [&](Vec2 u, double) {
    constexpr float below_one = 1 - 0x1p-24F;
    return widen(
        kernel::sample(sky, Vec2f{min(narrow(u).x, below_one), min(narrow(u).y, below_one)})
            .direction);
  };
  // The density is infinite at the poles, so its integral needs many points.
  EXPECT_TRUE(samples_follow(
      sample, [&](Vec3 d) { return eval(sky, locate(sky, narrow(d))).pdf; }, 3'000'000));
  for (const double u : {0.0, 1 - 0x1p-31}) EXPECT_TRUE(is_finite(sample({u, u}, 0)));
}

TEST(LightSampling, EverySampleOfASunOfOneTexelCountsAlike) {
  std::vector<uint8_t> texels(64 * 32);
  texels[16 * 64 + 5] = 255;
  write_bytes_image("sun.png", 64, 32, 1, texels);
  const render::Setup setup =
      job::Renderer(load("<EnvironmentLight file='sun.png'/>"), unbiased(1)).setup();
  const double solid_angle = 2 * pi / 64 * std::sin(pi / 32);
  for (int i = 0; i < 100; ++i) {
    const auto [radiance, pdf] =
        kernel::sample(setup.scene().environments[0], narrow(uniform_point(hash(2, i)))).value;
    EXPECT_NEAR(radiance.g / pdf / solid_angle, 1, 0.012) << "only the sine varies across it";
  }
}

TEST(LightSampling, AWideDistributionFindsTheCellThatASearchFinds) {
  std::vector<double> weights(3000);
  for (size_t i = 0; i < weights.size(); ++i)
    weights[i] = i % 700 < 300 ? 0 : std::pow(uniform_point(hash(1, i)).x, 20);
  compile::Distributions tables(1, static_cast<int>(weights.size()));
  tables.set(0, weights);
  const kernel::Distributions view = tables.view();
  for (int i = 0; i < 4096; ++i) {
    const float u = static_cast<float>(i) / 4096;
    ASSERT_EQ(view.sample(0, u).cell,
              std::ranges::upper_bound(view.sums, u) - view.sums.begin() - 1);
  }
}

TEST(LightSampling, TheTreeChoosesAsOftenAsItSays) {
  std::string lights = cube_mesh(at({1, 1, 2}) + glow(white));
  for (int i = 0; i < 30; ++i)
    lights += sphere(0.2, {std::sin(i) * 3, std::cos(7 * i) * 3, i % 4 - 1.0},
                     glow(grey(1 + static_cast<float>(i))));
  const render::Setup setup = job::Renderer(load(lights), unbiased(1)).setup();
  const kernel::Emitters& emitters = setup.scene().emitters;
  const Vec3 position{0.1, 0.2, 0};
  const kernel::LightSampleContext<float> context{{0, 0, 1}, {{0.6F, 0, 0.8F}, 0.3F, 0.5F}};
  constexpr int samples = 50'000;
  std::vector<double> observed(emitters.all.size());
  std::vector<double> expected;
  expected.reserve(observed.size());
  for (const kernel::Emitter& emitter : emitters.all)
    expected.push_back(samples * light_pmf(emitters.tree, position, context, emitter.place));
  for (int i = 0; i < samples; ++i) {
    const auto choice = choose_light(emitters.tree, position, context, uniform_point(hash(5, i)).x);
    if (choice.emitter == kernel::none) continue;
    ++observed[choice.emitter];
    ASSERT_NEAR(samples * choice.pmf, expected[choice.emitter], 1e-6);
  }
  EXPECT_TRUE(counts_follow(observed, expected));
}

}  // namespace
}  // namespace lancer::test

#include <fmt/format.h>

#include "device/cpu/accelerator.h"
#include "device/cpu/instruction_set.h"
#include "device/cpu/tracer.h"
#include "math/random.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

using cpu::batch_size;
using cpu::InstructionSet;

Vec3 random_point(uint64_t key) {
  return 2 * Vec3{uniform_point(hash(key, 0)).x, uniform_point(hash(key, 1)).x,
                  uniform_point(hash(key, 2)).x} -
         splat(1);
}

std::string mesh_of(std::span<const kernel::Triangle> triangles) {
  std::string inside;
  for (size_t i = 0; i < triangles.size(); ++i) {
    inside += xyz("Vertex", triangles[i].a) + xyz("Vertex", triangles[i].b) +
              xyz("Vertex", triangles[i].c) +
              fmt::format("<Triangle A='{}' B='{}' C='{}'/>", 3 * i, 3 * i + 1, 3 * i + 2);
  }
  return tag("Maillage", "", inside);
}

/// Möller and Trumbore's test, on every triangle.
double nearest_distance(std::span<const kernel::Triangle> triangles, const Ray& ray) {
  double nearest = infinity;
  for (const auto& [a, b, c] : triangles) {
    const Vec3 p = cross(ray.direction, c - a) / dot(b - a, cross(ray.direction, c - a));
    const Vec3 q = cross(ray.origin - a, b - a) / dot(b - a, cross(ray.direction, c - a));
    const double u = dot(ray.origin - a, p);
    const double v = dot(ray.direction, q);
    if (u >= 0 && v >= 0 && u + v <= 1 && dot(c - a, q) > 0)
      nearest = std::min(nearest, dot(c - a, q));
  }
  return nearest;
}

class Bvhs : public testing::TestWithParam<cpu::InstructionSet> {
 protected:
  void SetUp() override { cpu::limit_instruction_set(GetParam()); }
  void TearDown() override { cpu::limit_instruction_set(cpu::InstructionSet::avx512); }
};

/// Returns how many of the rays hit.
int expect_hits(const job::Renderer& renderer, const cpu::RayBatch& rays,
                const std::function<double(const Ray&)>& nearest, double tolerance) {
  cpu::Tracer tracer(renderer.setup().accelerator(), renderer.setup().scene());
  cpu::RayBatch traced = rays;
  cpu::RayBatch shadows = rays;
  cpu::Tracer::Hits hits;
  tracer.intersect(traced, hits);
  tracer.occlude(shadows);
  int hit_count = 0;
  for (int i = 0; i < rays.count; ++i) {
    const double expected = nearest(rays[i]);
    const bool does_hit = expected < rays.t_max[i];
    EXPECT_EQ(hits[i].primitive != kernel::none, does_hit) << i;
    EXPECT_EQ(shadows.has_ended(i), does_hit || rays.has_ended(i)) << i;
    EXPECT_NEAR(does_hit ? traced.t_max[i] - expected : 0, 0, tolerance) << i;
    hit_count += does_hit ? 1 : 0;
  }
  return hit_count;
}

/// Narrow bundles go as packets, and wide ones as a stream.
TEST_P(Bvhs, FindWhatTestingEveryShapeFinds) {
  constexpr double radius = 0.0625;
  std::vector<Vec3> centers;
  std::string elements;
  for (uint64_t i = 0; i < 900; ++i) {
    const Vec3 center = centers.emplace_back(random_point(i));
    elements += i % 3 == 0 ? tag("Box", "width='0.125' depth='0.125' height='0.125'", at(center))
                           : sphere(radius, center);
  }
  const auto nearest = [&](const Ray& ray) {
    double least = infinity;
    for (size_t i = 0; i < centers.size(); ++i) {
      const Vec3 offset = centers[i] - ray.origin;
      const double middle = dot(offset, ray.direction);
      const double half = std::sqrt(square(middle) - length_squared(offset) + square(radius));
      const Vec3 pace{1 / ray.direction.x, 1 / ray.direction.y, 1 / ray.direction.z};
      const Vec3 a = (offset - splat(radius)) * pace;
      const Vec3 b = (offset + splat(radius)) * pace;
      const double enter = i % 3 == 0 ? max_component(min(a, b)) : middle - half;
      const double exit = i % 3 == 0 ? min_component(max(a, b)) : middle + half;
      if (enter < exit && exit > 0) least = std::min(least, enter > 0 ? enter : exit);
    }
    return least;
  };
  const job::Renderer renderer(load(elements), unbiased(1));
  ASSERT_FALSE(renderer.setup().accelerator().opaque_shapes().nodes.empty());
  int hit_count = 0;
  for (uint64_t trial = 0; trial < 12; ++trial) {
    cpu::RayBatch rays;
    for (int i = 0; i < batch_size - 5; ++i) {
      const uint64_t group = hash(trial, i / 64);
      const double spread = std::array{0.0, 0.02, 0.1, 2.0}[group % 4];
      const Vec3 heading = trial % 3 == 0 ? -unit_axis(i / 64 % 3) : random_point(group + 1);
      rays.add({random_point(group) + (0.05 + spread) * random_point(hash(group, i)),
                normalize(heading + spread * random_point(hash(group + 1, i)))},
               std::array{infinity, 0.4, cpu::RayBatch::ended}[i % 3]);
    }
    hit_count += expect_hits(renderer, rays, nearest, 1e-9);
  }
  EXPECT_GT(hit_count, batch_size);
}

TEST_P(Bvhs, FindWhatTestingEveryTriangleFinds) {
  std::vector<kernel::Triangle> triangles;
  for (uint64_t i = 0; i < 600; ++i) {
    const Vec3 a = random_point(3 * i);
    const double size = i % 100 == 0 ? 1 : 0.15;
    triangles.push_back(
        {a, a + size * random_point(3 * i + 1), a + size * random_point(3 * i + 2)});
  }
  const job::Renderer renderer(load(mesh_of(triangles)), unbiased(1));
  ASSERT_FALSE(renderer.setup().accelerator().meshes().nodes.empty());
  cpu::RayBatch rays;
  for (int i = 0; i < batch_size; ++i) {
    const Vec3 direction = i % 4 == 0 ? unit_axis(i % 3) : normalize(random_point(5000 + i));
    rays.add({1.2 * random_point(9000 + i), direction}, i % 2 == 0 ? infinity : 0.7);
  }
  const auto nearest = [&](const Ray& ray) { return nearest_distance(triangles, ray); };
  EXPECT_GT(expect_hits(renderer, rays, nearest, 1e-4), batch_size / 8);
}

/// Half of each batch is a narrow bundle.
cpu::RayBatch mixed_rays(uint64_t trial) {
  cpu::RayBatch rays;
  for (int i = 0; i < batch_size; ++i) {
    const uint64_t key = hash(trial, i < batch_size / 2 ? i / 16 : i);
    const Vec3 origin = 1.5 * random_point(key) + 0.01 * random_point(i);
    rays.add(
        {origin, normalize(0.5 * random_point(key + 1) - origin + 0.01 * random_point(i + 999))});
  }
  return rays;
}

TEST_P(Bvhs, FindEachInstanceOfSplitSlivers) {
  std::vector<kernel::Triangle> slivers;
  for (uint64_t i = 0; i < 200; ++i) {
    const Vec3 a = 0.5 * random_point(3 * i);
    slivers.push_back({a, a + random_point(3 * i + 1), a + 0.04 * random_point(3 * i + 2)});
  }
  std::string elements = tag("Define", "name='a'", mesh_of(slivers)) + mesh_of(slivers);
  std::vector<kernel::Triangle> placed = slivers;
  for (int k = 1; k <= 20; ++k) {
    const Vec3 scale{k % 2 == 0 ? -0.3 : 0.3, 0.5, 0.02 * k};
    elements +=
        tag("Use", "name='a'", at(random_point(k), turn({0, 0, 1}, 31 * k) + xyz("scale", scale)));
    const Affine map =
        translation(random_point(k)) * rotation({0, 0, 1}, radians(31 * k)) * scaling(scale);
    for (const auto& [a, b, c] : slivers)
      placed.push_back({map.point(a), map.point(b), map.point(c)});
  }
  const job::Renderer renderer(load(elements), unbiased(1));
  const cpu::MeshBvhs& bvhs = renderer.setup().accelerator().meshes();
  ASSERT_EQ(bvhs.instances.size(), 20);
  ASSERT_GT(bvhs.leaves.size(), 4 * slivers.size() * cpu::TriangleLeaf::rows);
  const auto nearest = [&](const Ray& ray) { return nearest_distance(placed, ray); };
  EXPECT_GT(expect_hits(renderer, mixed_rays(1), nearest, 1e-4), batch_size / 4);
}

TEST_P(Bvhs, FindTheRightBallOfANest) {
  std::vector<kernel::Ball> balls{{{0, 0, 1.2}, 0.4}};
  for (int i = 0; i < 300; ++i)
    balls.push_back({0.001 * random_point(i), 1.3 - 0.004 * (i * 7 % 300)});
  std::string elements;
  for (const auto& [center, radius] : balls) elements += sphere(radius, center);
  const auto nearest = [&](const Ray& ray) {
    double least = infinity;
    for (const auto& [center, radius] : balls) {
      const double middle = dot(center - ray.origin, ray.direction);
      const double half =
          std::sqrt(square(middle) - length_squared(center - ray.origin) + square(radius));
      if (middle + half > 0) least = std::min(least, middle > half ? middle - half : middle + half);
    }
    return least;
  };
  const job::Renderer renderer(load(elements), unbiased(1));
  ASSERT_FALSE(renderer.setup().accelerator().opaque_shapes().nests.empty());
  EXPECT_GT(expect_hits(renderer, mixed_rays(2), nearest, 1e-9), batch_size / 2);
}

TEST_P(Bvhs, LetNoRayThroughAnEdgeOrACorner) {
  constexpr int side = 16;
  const auto corner = [](int i, int j) {
    const double tilt = pi * i / side;
    const double turn = 2 * pi * (j % side) / side;
    const double ring = i % side == 0 ? 0 : std::sin(tilt);
    return widen(narrow(Vec3{ring * std::cos(turn), ring * std::sin(turn), std::cos(tilt)}));
  };
  std::vector<kernel::Triangle> ball;
  for (int i = 0; i < side; ++i) {
    for (int j = 0; j < side; ++j) {
      ball.push_back({corner(i, j), corner(i + 1, j), corner(i + 1, j + 1)});
      ball.push_back({corner(i, j), corner(i + 1, j + 1), corner(i, j + 1)});
    }
  }
  const job::Renderer renderer(load(mesh_of(ball)), unbiased(1));
  cpu::Tracer tracer(renderer.setup().accelerator(), renderer.setup().scene());
  for (size_t index = 0; index < ball.size(); ++index) {
    const auto [a, b, c] = ball[index];
    cpu::RayBatch rays;
    for (int i = 0; i < 64; ++i) {
      const Vec3 from = i < 8 ? Vec3{} : 0.5 * random_point(hash(index, i));
      rays.add({from, normalize(a + (i % 8 / 8.0) * (b - a) - from)});
    }
    cpu::Tracer::Hits hits;
    tracer.intersect(rays, hits);
    for (int i = 0; i < rays.count; ++i)
      ASSERT_NE(hits[i].primitive, kernel::none) << index << " " << i;
  }
}

INSTANTIATE_TEST_SUITE_P(On, Bvhs,
                         testing::Values(cpu::InstructionSet::baseline, cpu::InstructionSet::avx2,
                                         cpu::InstructionSet::avx512));

}  // namespace
}  // namespace lancer::test

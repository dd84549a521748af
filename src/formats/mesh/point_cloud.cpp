#include "formats/mesh/point_cloud.h"

#include <unordered_map>

#include <fmt/format.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "math/bounds.h"

namespace lancer {
namespace {

/// The median, over some of the points, of the distance to their fourth nearest neighbour. In a
/// square grid that is its step.
double spacing_of(std::span<const Vec3> points) {
  std::vector<double> spacings(std::min<size_t>(points.size(), 64));
  for_each_job(spacings.size(), [&](size_t i) {
    const Vec3 center = points[(2 * i + 1) * points.size() / (2 * spacings.size())];
    std::array nearest{infinity, infinity, infinity, infinity};
    for (const Vec3 point : points) {
      const double squared = length_squared(point - center);
      if (squared == 0 || squared >= nearest.back()) continue;
      nearest.back() = squared;
      std::ranges::sort(nearest);
    }
    spacings[i] = std::sqrt(nearest.back());
  });
  std::ranges::nth_element(spacings, spacings.begin() + std::ssize(spacings) / 2);
  return spacings[spacings.size() / 2];
}

double common_radius(std::span<const Vec3> points) {
  Bounds bounds;
  for (const Vec3 point : points) bounds = merge(bounds, point);
  // A few points far apart are still points, and not a heap of balls.
  const double radius = std::min(0.7 * spacing_of(points), 0.02 * bounds.diagonal());
  return radius > 1 / limits::magnitude ? radius : 1;
}

}  // namespace

scene::ObjectId add_point_cloud(std::span<const Vec3> points, std::span<const Rgba> colors,
                                std::span<const float> radii, scene::Description& scene) {
  constexpr double bytes_a_ball = 900;
  if (points.size() > limits::placed_objects)
    throw Error(fmt::format("it has more than {} points", limits::placed_objects));
  require_memory(bytes_a_ball * static_cast<double>(points.size()), "its cloud of points");
  const double radius = common_radius(points);

  // Colours that the eye cannot tell apart share a material, so that there are few.
  constexpr float levels = 63;
  std::unordered_map<uint32_t, Id<scene::Material>> materials;
  const auto material_for = [&](Rgb color) {
    const auto level = [](float value) {
      return static_cast<uint32_t>(std::lround(levels * std::sqrt(value)));
    };
    Id<scene::Material>& id =
        materials[level(color.r) << 16U | level(color.g) << 8U | level(color.b)];
    if (!id) id = scene.materials.add(scene::plastic(color));
    return id;
  };
  const scene::ObjectId cloud = scene.objects.add({.name = "points"});
  for (size_t i = 0; i < points.size(); ++i) {
    const bool has_radius = !radii.empty() && radii[i] > 1 / limits::magnitude;
    scene.add({.content = scene::Sphere{has_radius ? radii[i] : radius},
               .parent_from_object = translation(points[i]),
               .finish = {colors.empty() ? Id<scene::Material>{} : material_for(colors[i].rgb)}},
              cloud);
  }
  return cloud;
}

}  // namespace lancer

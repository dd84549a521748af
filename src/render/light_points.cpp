#include "render/light_points.h"

#include "kernel/bsdf/material_point.h"
#include "kernel/light/emitter_sampling.h"
#include "render/probe.h"

namespace lancer::render {
namespace {

/// Along any emitter, and over one of which a texture or a boolean may leave only a speck.
constexpr double points_along_pixel = 4, points_in_uneven_pixel = 64;
/// For all emitters, unless there are more of those, and for one.
constexpr size_t most_points = 1 << 18, most_points_on_emitter = 8192;

/// A texel this much brighter than its sky is part of a sun or a star.
constexpr float sun_contrast = 30;
/// A disc whose radius is over two degrees is no sun, but a soft light.
constexpr double largest_sun = 6e-4;

/// Spreads points over emitters, as the camera sees them.
class EmitterScatterer {
 public:
  explicit EmitterScatterer(const Setup& setup) : scene_(setup.scene()), probe_(setup) {
    const kernel::Camera& camera = scene_.camera;
    const double far = 100 * camera.pixel_size * (camera.center.x + camera.center.y);
    viewpoint_ = camera.position + (camera.is_orthographic ? far : 0) * camera.axes.z;
  }

  std::vector<LightPoint> points_on(const kernel::Emitter& emitter) {
    const size_t most =
        std::clamp<size_t>(most_points / scene_.emitters.all.size(), 1, most_points_on_emitter);
    Bounds bounds;
    double area = 0;
    for (const LightPoint& point : scatter(emitter, 4)) {
      bounds = merge(bounds, point.position);
      area += point.area;
    }
    const kernel::Camera& camera = scene_.camera;
    const double pixel =
        camera.pixel_size * (camera.is_orthographic ? 1 : length(bounds.center() - viewpoint_));
    // Four points span about half of its length, or of the way around it.
    double wanted = 1 + points_along_pixel * 2 * bounds.diagonal() / pixel;
    if (emitter.needs_probe != 0) wanted += points_in_uneven_pixel * area / square(pixel);
    std::vector<LightPoint> points =
        scatter(emitter, wanted < static_cast<double>(most) ? static_cast<size_t>(wanted) : most);
    if (emitter.needs_probe != 0) probe(points, 0.02 * pixel);
    return points;
  }

 private:
  /// They all get the same area, or those on the rim of a large light would pass for small ones.
  std::vector<LightPoint> scatter(const kernel::Emitter& emitter, size_t count) const {
    std::vector<LightPoint> points;
    double total = 0;
    for (uint32_t i = 0; i < count; ++i) {
      const kernel::EmitterSample<double> found =
          sample(scene_.emitters, emitter, viewpoint_, plastic_point(i, {0.3, 0.4}), true);
      if (!std::isnormal(found.pdf) || !std::isfinite(found.distance)) continue;
      points.push_back({.position = viewpoint_ + found.distance * found.direction,
                        .brightness = average(max(emitter.front, emitter.back))});
      total += square(found.distance) / found.pdf;
    }
    for (LightPoint& point : points)
      point.area = static_cast<float>(total / static_cast<double>(count * points.size()));
    return points;
  }

  /// A short ray finds what a texture makes of each point, and whether a boolean has cut it away.
  void probe(std::span<LightPoint> points, double margin) {
    std::vector<Ray> rays;
    while (!points.empty()) {
      const std::span<LightPoint> batch =
          points.first(std::min<size_t>(points.size(), cpu::batch_size));
      points = points.subspan(batch.size());
      rays.clear();
      for (LightPoint& point : batch) {
        const Vec3 direction = normalize(point.position - viewpoint_);
        rays.push_back({point.position - margin * direction, direction});
        point.brightness = 0;
      }
      probe_.look_along(rays, 2 * margin, [&](size_t i, const ProbeHit& found) {
        batch[i].brightness +=
            average(emission_at(scene_, scene_.materials[found.surface.material], found.surface));
      });
    }
  }

  const kernel::Scene& scene_;
  Probe probe_;
  Vec3 viewpoint_;
};

}  // namespace

LightPoints LightPoints::on_emitters(const Setup& setup) {
  EmitterScatterer scatterer(setup);
  std::vector<LightPoint> points;
  for (const kernel::Emitter& emitter : setup.scene().emitters.all) {
    if (emitter.kind == kernel::EmitterKind::light || emitter.is_unseen != 0) continue;
    for (const LightPoint& point : scatterer.points_on(emitter)) {
      if (std::isnormal(point.area * point.brightness)) points.push_back(point);
    }
  }
  return LightPoints(std::move(points));
}

LightPoints LightPoints::in_sky(const kernel::Scene& scene) {
  std::vector<LightPoint> points;
  for (const kernel::Environment& sky : scene.environments) {
    if (sky.disc > 0 && sky.disc < largest_sun)
      points.push_back({sky.frame.z, static_cast<float>(2 * pi * sky.disc), average(sky.color)});
    if (sky.disc > 0 || !sky.is_sampled()) continue;
    const double width = sky.image.width;
    const double height = sky.image.height;
    for (int y = 0; y < sky.image.height; ++y) {
      const double solid_angle = 2 * pi / width * pi / height * std::sin(pi * (y + 0.5) / height);
      for (int x = 0; x < sky.image.width; ++x) {
        const Rgb texel = sky_texel(sky.image, x, y);
        if (!(average(texel) > sun_contrast * sky.mean_brightness)) continue;
        const Vec3 direction = kernel::direction_at(Vec2{(x + 0.5) / width, (y + 0.5) / height});
        points.push_back({sky.frame.to_world(direction), static_cast<float>(solid_angle),
                          average(sky.color * texel)});
      }
    }
  }
  return LightPoints(std::move(points));
}

void LightPoints::arrange(std::span<LightPoint> points) {
  if (points.empty()) return;
  Bounds bounds;
  for (const LightPoint& point : points) bounds = merge(bounds, point.position);
  const int axis = largest_axis(bounds.size());
  const size_t middle = points.size() / 2;
  const auto root = points.begin() + static_cast<ptrdiff_t>(middle);
  std::ranges::nth_element(points, root, {}, [&](const LightPoint& p) { return p.position[axis]; });
  for (const LightPoint& point : points)
    root->reach = std::max(root->reach, length(point.position - root->position));
  arrange(points.first(middle));
  arrange(points.subspan(middle + 1));
}

void LightPoints::gather(const Beam& beam, double length, size_t begin, size_t end,
                         Moments& moments) const {
  if (begin == end) return;
  const size_t middle = begin + (end - begin) / 2;
  const LightPoint& root = points_[middle];
  const Vec3 offset = root.position - beam.ray.origin;
  const double along = dot(offset, beam.ray.direction);
  const double near = std::max(along - root.reach, 0.0);
  const double far = std::min(along + root.reach, length);
  const double aside_squared = length_squared(offset - along * beam.ray.direction);
  const double widest = std::max(beam.radius_at(near), beam.radius_at(far));
  if (near > far || aside_squared > square(root.reach + widest)) return;

  const double radius_squared = square(beam.radius_at(along));
  if (along > 0 && along < length && aside_squared < radius_squared) {
    const double share = root.area / (pi * radius_squared);
    moments.mean += static_cast<float>(share * beam.weight * root.brightness);
    // A path takes a branch as often as its weight says, and then brings all of the light.
    moments.mean_square += static_cast<float>(share * beam.weight * square(root.brightness));
  }
  gather(beam, length, begin, middle, moments);
  gather(beam, length, middle + 1, end, moments);
}

}  // namespace lancer::render

#include "render/light_points.h"

#include "kernel/light/emitter_sampling.h"

namespace lancer::render {
namespace {

constexpr double points_a_pixel = 4;
/// For all emitters, unless there are more of those, and for one.
constexpr size_t most_points = 1 << 18, most_points_on_emitter = 8192;

/// A texel this much brighter than its sky is part of a sun or a star.
constexpr float sun_contrast = 30;
/// A disc whose radius is over two degrees is no sun, but a soft light.
constexpr double largest_sun = 6e-4;

/// A point from which the scene looks as it does to the camera.
Vec3 viewpoint(const Setup& setup) {
  const kernel::Camera& camera = setup.scene().camera;
  const double far = 100 * camera.pixel_size * (camera.center.x + camera.center.y);
  return camera.position + (camera.is_orthographic ? far : 0) * camera.axes.z;
}

}  // namespace

LightPoints LightPoints::on_emitters(const Setup& setup) {
  const kernel::Emitters& emitters = setup.scene().emitters;
  const kernel::Camera& camera = setup.scene().camera;
  const Vec3 from = viewpoint(setup);
  std::vector<Point> points;
  for (const kernel::Emitter& emitter : emitters.all) {
    if (emitter.kind == kernel::EmitterKind::light || emitter.is_unseen != 0) continue;
    const size_t first = points.size();
    const float brightness = average(max(emitter.front, emitter.back));
    double area = 0;
    Bounds bounds;
    const auto add_points = [&](size_t count) {
      for (size_t i = points.size() - first; i < count; ++i) {
        const auto found = sample(emitters, emitter, from, plastic_point(i, {0.3, 0.4}), true);
        points.push_back({from + found.distance * found.direction, 0, brightness});
        bounds = merge(bounds, points.back().position);
        if (found.pdf > 0) area += square(found.distance) / found.pdf;
      }
    };
    const size_t most =
        std::clamp<size_t>(most_points / emitters.all.size(), 1, most_points_on_emitter);
    add_points(std::min<size_t>(most, 4));
    const double pixel =
        camera.pixel_size * (camera.is_orthographic ? 1 : length(bounds.center() - from));
    // The first few points span about half of its length, or of the way around it.
    const double wanted = points_a_pixel * 2 * bounds.diagonal() / pixel;
    add_points(wanted < static_cast<double>(most) ? static_cast<size_t>(wanted) : most);
    const auto count = static_cast<double>(points.size() - first);
    for (Point& point : std::span(points).subspan(first))
      point.area = static_cast<float>(area / square(count));
  }
  std::erase_if(points, [](const Point& point) {
    return !std::isnormal(point.area) || !is_finite(point.position);
  });
  return LightPoints(std::move(points));
}

LightPoints LightPoints::in_sky(const kernel::Scene& scene) {
  std::vector<Point> points;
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

void LightPoints::arrange(std::span<Point> points) {
  if (points.empty()) return;
  Bounds bounds;
  for (const Point& point : points) bounds = merge(bounds, point.position);
  const Vec3 size = bounds.size();
  const int axis = std::ranges::max({0, 1, 2}, {}, [&](int i) { return size[i]; });
  const size_t middle = points.size() / 2;
  const auto root = points.begin() + static_cast<ptrdiff_t>(middle);
  std::ranges::nth_element(points, root, {}, [&](const Point& p) { return p.position[axis]; });
  for (const Point& point : points)
    root->reach = std::max(root->reach, length(point.position - root->position));
  arrange(points.first(middle));
  arrange(points.subspan(middle + 1));
}

void LightPoints::gather(const Beam& beam, double length, size_t begin, size_t end,
                         Moments& moments) const {
  if (begin == end) return;
  const size_t middle = begin + (end - begin) / 2;
  const Point& root = points_[middle];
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

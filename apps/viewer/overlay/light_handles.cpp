#include "overlay/light_handles.h"

#include "live/navigation.h"

namespace lancer::viewer {
namespace {

/// More would hide the scene.
constexpr size_t max_handles = 200;

Vec3 subject_center(const scene::View& own) {
  return own.world_from_camera.point({0, 0, -live::pivot_distance(own)});
}

/// To a ten-thousandth of `size` or so, which keeps a saved file readable.
Vec3 rounded(Vec3 v, double size) {
  const double steps = std::pow(10, 4 - std::ceil(std::log10(size)));
  return {std::round(v.x * steps) / steps, std::round(v.y * steps) / steps,
          std::round(v.z * steps) / steps};
}

/// Where a ray crosses the sphere, nearest to `before`; or its closest point if it misses.
Vec3 on_sphere(const Ray& ray, Vec3 center, double radius, Vec3 before) {
  const Vec3 closest = ray.at(dot(center - ray.origin, ray.direction));
  const double half_chord =
      std::sqrt(std::max(0.0, square(radius) - length_squared(closest - center)));
  const bool is_far_side = dot(before - center, ray.direction) > 0.05 * radius;
  return closest + (is_far_side ? half_chord : -half_chord) * ray.direction;
}

}  // namespace

double handle_reach(const Workspace& workspace) {
  const std::optional<scene::View> own = workspace.own_view();
  if (!own) return 1;
  return 0.42 * own->camera.size.height *
         live::Projection(*own).pixel_width(live::pivot_distance(*own));
}

std::vector<LightHandle> light_handles(const Workspace& workspace) {
  const std::optional<scene::View> own = workspace.own_view();
  const std::vector<scene::Light>& lights = workspace.stage().lights;
  std::vector<LightHandle> handles;
  for (size_t i = 0; own && i < lights.size() && handles.size() < max_handles; ++i) {
    if (lights[i].has_position()) {
      handles.push_back({i, lights[i].position});
    } else if (lights[i].has_direction()) {
      handles.push_back({i, subject_center(*own) - handle_reach(workspace) * lights[i].direction});
    }
  }
  return handles;
}

std::optional<LightHandle> chosen_handle(const Workspace& workspace) {
  const std::vector<LightHandle> handles = light_handles(workspace);
  if (handles.empty()) return std::nullopt;
  const live::ObjectPath& selection = workspace.selection();
  return std::ranges::max(handles, {}, [&](const LightHandle& handle) {
    const scene::Stage& stage = workspace.stage();
    return std::pair(!selection.empty() && selection.back() == stage.light_objects[handle.index].id,
                     stage.lights[handle.index].has_position());
  });
}

void move_light(Workspace& workspace, const LightHandle& handle, const Ray& ray, Vec3 point) {
  const std::optional<scene::View> own = workspace.own_view();
  if (!own) return;
  const scene::Placed placed = workspace.stage().light_objects[handle.index];
  const Affine object_from_world = inverse(placed.world_from_object);
  const double reach = handle_reach(workspace);
  const Vec3 center = subject_center(*own);
  const auto id = std::get<Id<scene::Light>>(workspace.description().objects[placed.id].content);
  workspace.edit("Move light", [&](scene::Description& description) {
    scene::Light& light = description.lights[id];
    if (light.has_position()) {
      light.position =
          rounded(object_from_world.point(point), reach * mean_scale(object_from_world));
    } else {
      const Vec3 way = center - on_sphere(ray, center, reach, handle.position);
      light.direction = rounded(normalize(object_from_world.vector(way)), 1);
    }
  });
}

}  // namespace lancer::viewer

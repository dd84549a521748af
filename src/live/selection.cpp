#include "live/selection.h"

#include "base/error.h"
#include "compile/csg/boolean_tree.h"
#include "render/probe.h"

namespace lancer::live {

using scene::Description;
using scene::Object;
using scene::Placed;

Placed place(const Description& scene, const ObjectPath& path) {
  Placed placed = placed_root(scene);
  for (size_t i = 1; i < path.size(); ++i) placed = placed.child(scene, path[i]);
  return placed;
}

ObjectPath path_to(const Description& scene, scene::ObjectId id, Vec3 point) {
  const compile::ShapeBounds shape_bounds(scene);
  ObjectPath path;
  ObjectPath best;
  std::pair least{infinity, infinity};
  const auto enter = [&](const Placed& placed, const Object& object) {
    path.push_back(placed.id);
    if (placed.id == id) {
      const Bounds own = merge(shape_bounds(object, {}, false), Vec3{});
      const Affine& frame = placed.world_from_object;
      const Vec3 local = inverse(frame).point(point);
      // Where the boxes of two instances overlap, the nearer origin decides.
      const double gap = length(frame.vector(nearest_point(own, local) - local));
      const double to_origin = length(point - frame.origin);
      const std::pair distances{gap < 1e-6 * to_origin ? 0 : gap, to_origin};
      if (best.empty() || distances < least) std::tie(best, least) = std::tie(path, distances);
    }
    if (!std::holds_alternative<scene::Group>(object.content)) path.pop_back();
    return true;
  };
  traverse(scene, placed_root(scene), enter,
           [&](const Placed& /*placed*/, const scene::Group& /*group*/) { path.pop_back(); });
  return best;
}

Bounds bounds_of(const Description& scene, const ObjectPath& path) {
  const compile::ShapeBounds shape_bounds(scene);
  Bounds all;
  traverse(scene, place(scene, path), [&](const Placed& placed, const Object& object) {
    const auto* group = std::get_if<scene::Group>(&object.content);
    if (group != nullptr && group->operation == scene::Operation::collection) return true;
    Bounds bounds = shape_bounds(object, placed.world_from_object, false);
    if (group != nullptr) {
      const compile::BooleanTree tree(scene, shape_bounds, {&placed, 1}, nullptr);
      if (tree.root() != compile::BooleanTree::nothing) bounds = tree[tree.root()].tight_bounds;
    }
    if (!bounds.is_infinite()) all = merge(all, bounds);
    return false;
  });
  return all;
}

ObjectPath pick(const render::Setup& setup, const Description& scene, const Ray& ray) {
  std::optional<render::ProbeHit> found;
  try {
    found = render::Probe(setup).first_hit(ray);
  } catch (const Error&) {
    return {};  // An image is broken, which the live render reports.
  }
  if (!found) return {};
  // A section's cap is no object; it belongs to the matter behind it.
  const kernel::Geometry& geometry = setup.scene().geometry;
  uint32_t object = found->surface.object;
  if (object == kernel::none)
    object = geometry.solids.leaves[std::min(found->hit.before, found->hit.after)].object;
  return path_to(scene, {object}, found->surface.position);
}

}  // namespace lancer::live

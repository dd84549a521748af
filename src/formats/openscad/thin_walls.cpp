#include "formats/openscad/thin_walls.h"

#include <map>

#include "formats/openscad/precision.h"
#include "scene/traverse.h"

namespace lancer::openscad {
namespace {

using scene::Mesh;

/// A sphere, a torus or the side of a cone, in its own space.
struct Curve {
  std::function<double(Vec3)> height;  ///< Of a point over it.
  Bounds bounds;
};

Curve curve_of(const scene::Content& content) {
  const auto ring = [](Vec3 p) { return length(Vec2{p.x, p.y}); };
  if (const auto* sphere = std::get_if<scene::Sphere>(&content)) {
    return {[radius = sphere->radius](Vec3 p) { return length(p) - radius; },
            {splat(-sphere->radius), splat(sphere->radius)}};
  }
  if (const auto* found = std::get_if<scene::Torus>(&content)) {
    const scene::Torus torus = *found;
    const Vec3 corner = Vec3{torus.radius, torus.radius, 0} + splat(torus.tube_radius);
    return {[=](Vec3 p) { return length(Vec2{ring(p) - torus.radius, p.z}) - torus.tube_radius; },
            {-corner, corner}};
  }
  const auto cone = std::get<scene::Cone>(content);
  const double slope = (cone.top_radius - cone.bottom_radius) / cone.height;
  const double cosine = 1 / std::hypot(1, slope);
  const double widest = std::max(cone.bottom_radius, cone.top_radius);
  return {[=](Vec3 p) { return cosine * (ring(p) - cone.bottom_radius - slope * p.z); },
          {{-widest, -widest, 0}, {widest, widest, cone.height}}};
}

/// Whether a facet's corners stand evenly off the curve, and an edge dips down to it.
bool crosses(const std::array<Vec3, 3>& corners, const Curve& curve, double deepest) {
  const double first = curve.height(corners[0]);
  const double wall = std::abs(first);
  const double rounding = export_precision * curve.bounds.size().x;
  if (wall <= rounding || wall > deepest) return false;
  double lowest = wall;
  for (int k = 0; k < 3; ++k) {
    if (std::abs(curve.height(corners[k]) - first) > wall / 4) return false;
    const Vec3 middle = 0.5 * (corners[k] + corners[(k + 1) % 3]);
    lowest = std::min(lowest, wall / first * curve.height(middle));
  }
  return lowest < std::min(3 * rounding, wall - rounding);
}

/// A mesh with boxes around runs of its triangles, since most are far from any one curve.
class BoxedMesh {
 public:
  explicit BoxedMesh(const Mesh& mesh) : mesh_(mesh) {
    for (size_t t = 0; t < mesh.triangles.size(); ++t) {
      if (t % run == 0) runs_.emplace_back();
      for (const uint32_t vertex : mesh.triangles[t])
        runs_.back() = merge(runs_.back(), mesh.positions[vertex]);
    }
    for (const Bounds& box : runs_) bounds_ = merge(bounds_, box);
  }

  const Bounds& bounds() const { return bounds_; }

  bool crosses(const Curve& curve, const Affine& curve_from_mesh) const {
    const Bounds near = grow(inverse(curve_from_mesh) * curve.bounds, mesh_.sag);
    const double deepest = mesh_.sag * mean_scale(curve_from_mesh);
    for (size_t i = 0; i < runs_.size(); ++i) {
      if (overlap(runs_[i], near).is_empty()) continue;
      const Bounds box = curve_from_mesh * runs_[i];
      if (std::abs(curve.height(box.center())) > box.diagonal() / 2 + deepest) continue;
      for (size_t t = i * run; t < std::min((i + 1) * run, mesh_.triangles.size()); ++t) {
        const auto corner = [&](int k) {
          return curve_from_mesh.point(mesh_.positions[mesh_.triangles[t][k]]);
        };
        if (openscad::crosses({corner(0), corner(1), corner(2)}, curve, deepest)) return true;
      }
    }
    return false;
  }

 private:
  static constexpr size_t run = 64;

  const Mesh& mesh_;
  std::vector<Bounds> runs_;
  Bounds bounds_;
};

/// The scene's meshes that stand for curves, and where each object is.
class FacetedCurves {
 public:
  explicit FacetedCurves(const scene::Description& scene)
      : scene_(scene), frames_(scene.objects.size()) {
    traverse(scene, placed_root(scene), [&](const scene::Placed& at, const scene::Object& object) {
      frames_[at.id.index] = at.world_from_object;
      const auto* id = std::get_if<Id<Mesh>>(&object.content);
      if (id == nullptr || scene.meshes[*id].sag == 0) return true;
      const BoxedMesh& mesh = meshes_.try_emplace(*id, scene.meshes[*id]).first->second;
      instances_.push_back({&mesh, at.id, at.world_from_object * mesh.bounds()});
      return true;
    });
  }

  bool cross(scene::ObjectId exact) const {
    const Curve curve = curve_of(scene_.objects[exact].content);
    const Affine& frame = frames_[exact.index];
    const Bounds bounds = frame * curve.bounds;
    return std::ranges::any_of(instances_, [&](const Instance& instance) {
      return !overlap(bounds, instance.bounds).is_empty() &&
             instance.mesh->crosses(curve, inverse(frame) * frames_[instance.object.index]);
    });
  }

 private:
  struct Instance {
    const BoxedMesh* mesh;
    scene::ObjectId object;
    Bounds bounds;
  };

  const scene::Description& scene_;
  std::vector<Affine> frames_;
  std::map<Id<Mesh>, BoxedMesh> meshes_;
  std::vector<Instance> instances_;
};

}  // namespace

std::vector<MeshOrder> facet_crossed_curves(std::vector<ExactCurve>& curves,
                                            scene::Description& scene) {
  const FacetedCurves faceted(scene);
  const auto crossed = std::ranges::stable_partition(
      curves, [&](const ExactCurve& curve) { return !faceted.cross(curve.order.object); });
  std::vector<MeshOrder> orders;
  for (const auto& [order, frame] : crossed) {
    scene.objects[order.object].content = scene::Group{scene::Operation::unite};
    scene.objects[order.object].parent_from_object = frame;
    orders.push_back(order);
  }
  curves.erase(crossed.begin(), crossed.end());
  return orders;
}

}  // namespace lancer::openscad

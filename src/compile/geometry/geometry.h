#pragma once

#include <map>
#include <optional>
#include <vector>

#include "kernel/geometry/geometry.h"
#include "scene/description.h"

namespace lancer::compile {

/// Primitives that are traced together.
struct Layer {
  std::vector<uint32_t> baked;      ///< Meshes that are placed once, and so moved into the world.
  std::vector<uint32_t> instances;  ///< Those that share a mesh.
  Bounds mesh_bounds;
  std::vector<uint32_t> shapes;  ///< All other primitives.
};

/// Owns the arrays that `kernel::Geometry` views. It depends on a material only through whether
/// it emits, and through its `Optics`.
struct Geometry {
  std::vector<kernel::Primitive> primitives;
  std::vector<Bounds> primitive_bounds;
  /// Shadow rays can stop at any opaque surface, but must visit clear ones in order.
  Layer opaque, clear;
  std::vector<uint32_t> volumes;  ///< Sorted. One that has no surface too is in neither layer.
  std::vector<uint32_t> texture_frame_of;
  std::vector<Affine> texture_frames;

  std::vector<kernel::Mesh> meshes;
  std::vector<std::array<uint32_t, 3>> triangles;
  std::vector<Vec3f> positions, normals;
  std::vector<Vec2f> uvs;
  std::vector<Rgba> colors;
  std::vector<Tangent> tangents;

  std::vector<kernel::Solid> solids;
  std::vector<kernel::Leaf> leaves;
  std::vector<kernel::Gate> gates;
  std::vector<uint32_t> owners;
  std::vector<kernel::Bvh> mesh_trees;
  std::vector<kernel::BvhNode> nodes;
  std::vector<kernel::Prism> prisms;
  std::vector<kernel::OutlineRun> outline_runs;
  size_t max_gates = 0;  ///< In one solid.

  Vec3 mesh_origin;
  std::optional<HalfSpace> section;
  double min_ray_offset = 0;
  Bounds bounds;  ///< Of all that is not infinite.

  /// Around the operands of the unions that were taken apart, which only look right from outside.
  std::vector<Bounds> loose_operands;

  /// Which of the description's meshes starts at a triangle, and those meshes if it is animated.
  Table<scene::Mesh> mesh_sources;
  std::map<uint32_t, Id<scene::Mesh>> source_of_instance;

  /// What is under the studio's floor. Seen from there, the floor is left out.
  std::optional<HalfSpace> ground;
  uint32_t floor = kernel::none;  ///< Its primitive, in no layer's lists.

  kernel::Geometry view() const;
  bool can_be_seen_from(const Bounds& viewpoint) const;
};

/// A plane that cuts the scene. What is on the side that the normal points to is removed.
struct Section {
  Vec3 normal;
  /// normal·p on the plane. Absent: the plane goes through the middle of the scene.
  std::optional<double> offset;
  friend bool operator==(const Section&, const Section&) = default;
};

struct GeometryOptions {
  /// Where camera rays may start, if that is known.
  Bounds viewpoint;
  std::optional<Section> section;
  /// Meshes are not baked, so that their hierarchies serve for the next frame too.
  bool is_animated = false;
};

/// Whether a geometry that was compiled with the materials of `before` suits those of `after`.
bool materials_sort_alike(const scene::Description& before, const scene::Description& after);

Geometry compile_geometry(const scene::Description& scene, const GeometryOptions& options);

}  // namespace lancer::compile

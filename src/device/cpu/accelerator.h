#pragma once

#include <memory>
#include <vector>

#include <embree4/rtcore.h>

#include "compile/geometry/geometry.h"
#include "device/cpu/trees/triangle_tree.h"

namespace lancer::cpu {

struct EmbreeRelease {
  void operator()(RTCScene scene) const { rtcReleaseScene(scene); }
};
using EmbreeScene = std::unique_ptr<RTCSceneTy, EmbreeRelease>;

/// An Embree scene, whose floats are measured from `origin`. Null if it would be empty.
struct Hierarchy {
  EmbreeScene scene;
  Vec3 origin;
  Bounds bounds;  ///< In the world, with a margin for rounding.
};

struct LayerIndex {
  const compile::Layer* layer = nullptr;
  std::vector<kernel::Wall> walls;
  /// The other baked triangles, in path mode.
  TriangleTree baked;
  /// Geometry i is instance i of the layer; in classic mode the next is its other baked triangles.
  Hierarchy meshes;
  Tree shapes;  ///< Its items are parts.
  /// Shapes that every ray is tested against: the endless, the huge, or all if there are few.
  std::vector<uint32_t> unlisted;

  bool has_trees() const { return !baked.nodes.empty() || !shapes.nodes.empty(); }
};

/// The hierarchies over a geometry.
class Accelerator {
 public:
  /// Throws `Error` if Embree fails, which in practice means that memory ran out.
  /// Either `mode` can use it, but is faster with its own: packets only pay if their rays are
  /// alike. The hierarchies of meshes are taken from `earlier` if it is another frame of one
  /// animation.
  Accelerator(std::shared_ptr<const compile::Geometry> geometry, scene::Mode mode,
              const Accelerator* earlier = nullptr);

  /// For an opaque, endless part that has been added to the geometry since.
  void add_infinite(uint32_t primitive) { opaque_.unlisted.push_back(primitive); }

  const compile::Geometry& geometry() const { return geometry_; }
  const LayerIndex& opaque() const { return opaque_; }
  const LayerIndex& clear() const { return clear_; }

 private:
  /// The hierarchy of an instanced mesh, and the geometry whose arrays it reads.
  struct Prototype {
    std::shared_ptr<RTCSceneTy> scene;
    std::shared_ptr<const compile::Geometry> owner;
  };

  RTCDevice device();
  RTCScene prototype(const kernel::Mesh& mesh);
  LayerIndex index(const compile::Layer& layer);
  void index_meshes(LayerIndex& index);
  Tree index_shapes(const std::vector<uint32_t>& primitives);
  EmbreeScene new_triangle_scene();
  void attach_triangles(RTCScene scene, uint32_t id, uint32_t first, size_t count);
  void commit(RTCScene scene);
  void check_device();

  std::shared_ptr<const compile::Geometry> owner_;
  const compile::Geometry& geometry_;
  scene::Mode mode_;
  std::shared_ptr<RTCDeviceTy> device_;
  std::map<Id<scene::Mesh>, Prototype> prototypes_;
  LayerIndex opaque_, clear_;
};

}  // namespace lancer::cpu

#pragma once

#include <memory>
#include <vector>

#include <embree4/rtcore.h>

#include "compile/geometry.h"

namespace lancer::render {

struct EmbreeRelease {
  void operator()(RTCDevice device) const { rtcReleaseDevice(device); }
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
  /// Geometry i is instance i of the layer; the next is its other baked triangles.
  Hierarchy meshes;
  /// Only the boxes of `listed` parts. We intersect what is in them ourselves, in doubles.
  Hierarchy shapes;
  std::vector<uint32_t> listed;
  /// Shapes that every ray is tested against: the endless, the huge, or all if there are few.
  std::vector<uint32_t> unlisted;
};

/// Embree's hierarchies over a geometry, which must outlive them.
class Accelerator {
 public:
  /// Throws `Error` if Embree fails, which in practice means that memory ran out.
  /// `thorough` builds more slowly, to trace a few percent faster.
  Accelerator(const compile::Geometry& geometry, bool thorough);

  /// For an opaque, endless part that has been added to the geometry since.
  void add_endless(uint32_t part) { opaque_.unlisted.push_back(part); }

  const compile::Geometry& geometry() const { return geometry_; }
  const LayerIndex& opaque() const { return opaque_; }
  const LayerIndex& clear() const { return clear_; }

 private:
  RTCDevice device();
  LayerIndex index(const compile::Layer& layer);
  Hierarchy index_meshes(const compile::Layer& layer);
  Hierarchy index_shapes(const std::vector<uint32_t>& parts);
  EmbreeScene new_triangle_scene();
  void attach_triangles(RTCScene scene, uint32_t id, uint32_t first, size_t count);
  void commit(RTCScene scene);

  const compile::Geometry& geometry_;
  bool thorough_;
  std::unique_ptr<RTCDeviceTy, EmbreeRelease> device_;
  LayerIndex opaque_, clear_;
};

}  // namespace lancer::render

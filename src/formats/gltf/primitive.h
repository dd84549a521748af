#pragma once

#include "formats/gltf/accessor.h"
#include "scene/rig.h"

namespace lancer::gltf {

/// OpenGL's codes.
enum class Topology : uint8_t { points, lines, line_loop, line_strip, triangles, strip, fan };

Topology topology_of(Json primitive);

/// Reads primitives, each with only the vertices that it uses.
class PrimitiveReader {
 public:
  PrimitiveReader(const File& file, Buffers& buffers) : file_(file), buffers_(buffers) {}

  /// It must have a POSITION. Unless it is made of triangles, the mesh has only vertices.
  scene::Deformable read(Json primitive);

 private:
  const File& file_;
  Buffers& buffers_;
  std::vector<uint32_t> places_;  ///< All 0 between two primitives.
};

}  // namespace lancer::gltf

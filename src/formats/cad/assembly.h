#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

// What the plug-in makes of a STEP or IGES file, and hands over as CBOR. Lengths are millimetres.

namespace lancer::cad {

using Bytes = nlohmann::json::binary_t;
/// Linear red, green, blue and alpha. Empty if there is none.
using Color = std::vector<float>;

/// A run of a body's vertices.
struct Face {
  uint32_t vertex_count = 0;
  Color color;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Face, vertex_count, color)
};

/// A solid, or the surfaces that are in no solid.
struct Body {
  std::string name;
  Bytes positions, normals, triangles;  ///< Triples of doubles, of floats and of 32-bit indices.
  std::vector<Face> faces;
  double sag = 0;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Body, name, positions, normals, triangles, faces, sag)
};

struct Instance {
  uint32_t part = 0;  ///< It comes earlier in the assembly.
  std::string name;
  std::array<double, 12> frame{};  ///< The images of the three axes, and of the origin.
  Color color;                     ///< For the faces that have none.
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Instance, part, name, frame, color)
};

struct Part {
  std::string name;
  std::vector<Body> bodies;
  std::vector<Instance> instances;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Part, name, bodies, instances)
};

struct Assembly {
  std::vector<Part> parts;  ///< The last is the whole.
  std::vector<std::string> other_files, warnings;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Assembly, parts, other_files, warnings)
};

}  // namespace lancer::cad

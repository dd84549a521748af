#pragma once

#include <string>
#include <variant>
#include <vector>

#include "base/diagnostics.h"
#include "base/table.h"
#include "math/affine.h"
#include "scene/camera.h"
#include "scene/light.h"
#include "scene/material.h"
#include "scene/mesh.h"

namespace lancer::scene {

struct Object;
using ObjectId = Id<Object>;

struct Sphere {
  double radius = 1;
};

/// Centred.
struct Box {
  Vec3 size{1, 1, 1};
};

/// Capped, from z = 0 to `height`.
struct Cone {
  double bottom_radius = 1, top_radius = 1, height = 1;
};

/// Around z.
struct Torus {
  double radius = 1, tube_radius = 0.25;
};

/// At z = 0, centred. A side of 0 is endless.
struct Plane {
  double width = 0, height = 0;

  /// Only then is it a solid in a boolean: the half-space z <= 0.
  constexpr bool is_infinite() const { return width == 0 && height == 0; }
};

/// At z = 0, centred.
struct Disk {
  double radius = 1, inner_radius = 0;
};

/// `collection` only gathers its children; as an operand of a boolean it is their union.
enum class Operation : uint8_t { collection, unite, intersect, subtract };

/// An object may be a child of several groups: that is instancing.
struct Group {
  Operation operation = Operation::collection;
  std::vector<ObjectId> children;
};

/// A move and a turn, in the space of the object's frame.
struct KeyFrame {
  double time = 0;
  std::optional<Vec3> offset;
  std::optional<Vec3> axis;
  double angle = 0;
  Vec3 pivot;  ///< Where the origin of the file's frame is, if that is not the object's.
};

using Content =
    std::variant<Group, Sphere, Box, Cone, Torus, Plane, Disk, Id<Mesh>, Id<Light>, Id<Camera>>;

/// A node of the scene graph.
struct Object {
  Content content;
  Affine parent_from_object;
  Finish finish;
  std::string name;
  std::vector<KeyFrame> keys;
  SourceOffset source = 0;
  bool is_imported = false;  ///< From a model that the element at `source` only names.

  bool is_shape() const {
    return !std::holds_alternative<Group>(content) && !std::holds_alternative<Id<Light>>(content) &&
           !std::holds_alternative<Id<Camera>>(content);
  }
};

}  // namespace lancer::scene

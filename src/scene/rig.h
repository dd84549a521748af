#pragma once

#include "math/placement.h"
#include "scene/description.h"

// Animation as glTF has it: channels move a tree of nodes, which carry, skin and morph meshes.

namespace lancer::scene {

inline constexpr double frames_per_second = 25;

enum class Interpolation : uint8_t { step, linear, cubic_spline };

/// One property of one node, over time.
struct Channel {
  enum class Property : uint8_t { translation, rotation, scale, weights };
  uint32_t node = 0;
  Property property = Property::translation;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;  ///< In seconds, rising. There is at least one.
  /// The numbers of each key in turn. A spline's key is a tangent, a value and another tangent.
  std::vector<float> values;

  std::vector<double> at(double seconds) const;
};

struct RigNode {
  static constexpr uint32_t no_parent = ~0U;
  uint32_t parent = no_parent;   ///< It comes earlier in the rig.
  ObjectId object;               ///< A group, if the node is part of the scene.
  std::optional<Affine> matrix;  ///< In place of the next three.
  Vec3 translation;
  Quaternion rotation;
  Vec3 scale{1, 1, 1};
  std::vector<double> weights;  ///< Of its meshes' morph targets.
  /// The children of its group, which it has only while it is not scaled down to nothing.
  std::vector<ObjectId> children;
};

/// What is added to the vertices at full weight. An array may be empty.
struct MorphTarget {
  std::vector<Vec3f> positions, normals, tangents;
  std::vector<std::vector<Vec2f>> uv_sets;
  std::vector<Rgba> colors;
};

struct Influence {
  uint32_t joint = 0;
  float weight = 0;
};

/// A mesh as its file stores it, with what can change its shape.
struct Deformable {
  Mesh mesh;
  std::vector<MorphTarget> targets;
  std::vector<Influence> influences;  ///< The same number for each vertex in turn.
};

struct Joint {
  uint32_t node = 0;
  Affine inverse_bind;
};

/// One use of a deformable mesh.
struct Deformation {
  std::shared_ptr<const Deformable> source;
  uint32_t node = 0;  ///< Whose weights it takes.
  /// With a skin, the result is in the space of the whole model and not of the node.
  std::shared_ptr<const std::vector<Joint>> skin;
  Id<Mesh> result;
};

struct Rig {
  std::vector<RigNode> nodes;
  std::vector<Channel> channels;
  std::vector<Deformation> deformations;

  double last_seconds() const;
};

/// Sets the frames and the deformed meshes of a rig's objects. Without a time it sets them all, at
/// rest; with one, those that its channels change. Throws `Error` if a vertex goes to infinity.
void pose(const PlacedRig& placed, std::optional<double> seconds, Description& scene);

/// It scales, turns and then moves. The rotation need not have length 1.
inline Affine frame_of(Vec3 translation, Quaternion rotation, Vec3 scale) {
  const bool turns = length_squared(rotation.v) > 0;
  return Placement{translation, turns ? quaternion_rotation(rotation.v, rotation.w) : Affine{},
                   scale}
      .map();
}

/// Thickens a frame that flattens one axis by a hair, which gives it an inverse. Empty for one that
/// flattens more, and so leaves nothing to see.
std::optional<Affine> invertible(Affine frame);

}  // namespace lancer::scene

#include "scene/rig.h"

#include <span>

#include "base/limits.h"
#include "base/parallel.h"

namespace lancer::scene {
namespace {

struct NodePose {
  Affine parent_from_node, model_from_node;
  std::vector<double> weights;
  bool is_animated = false, has_moved = false;  ///< By its own channels; by an ancestor's too.
};

std::vector<NodePose> pose_nodes(const Rig& rig, std::optional<double> seconds) {
  std::vector<RigNode> nodes = rig.nodes;
  std::vector<NodePose> poses(nodes.size(), {.is_animated = !seconds});
  for (const Channel& channel : std::span(rig.channels).first(seconds ? rig.channels.size() : 0)) {
    std::vector<double> value = channel.at(seconds.value_or(0));
    RigNode& node = nodes[channel.node];
    poses[channel.node].is_animated = true;
    switch (channel.property) {
      case Channel::Property::translation:
        node.translation = {value[0], value[1], value[2]};
        break;
      case Channel::Property::rotation:
        node.rotation = {{value[0], value[1], value[2]}, value[3]};
        break;
      case Channel::Property::scale:
        node.scale = {value[0], value[1], value[2]};
        break;
      case Channel::Property::weights:
        node.weights = std::move(value);
    }
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    RigNode& node = nodes[i];
    NodePose& own = poses[i];
    own.parent_from_node =
        node.matrix.value_or(frame_of(node.translation, node.rotation, node.scale));
    own.model_from_node = own.parent_from_node;
    own.weights = std::move(node.weights);
    own.has_moved = own.is_animated;
    if (node.parent == RigNode::no_parent) continue;
    own.model_from_node = poses[node.parent].model_from_node * own.parent_from_node;
    own.has_moved = own.has_moved || poses[node.parent].has_moved;
  }
  return poses;
}

void add_morph(const MorphTarget& target, double weight, Mesh& mesh) {
  const auto add = [&](auto& value, auto step) {
    value = narrow(widen(value) + weight * widen(step));
  };
  for (size_t i = 0; i < target.positions.size(); ++i)
    mesh.positions[i] += weight * widen(target.positions[i]);
  for (size_t i = 0; i < target.normals.size(); ++i) add(mesh.normals[i], target.normals[i]);
  for (size_t i = 0; i < target.tangents.size(); ++i)
    add(mesh.tangents[i].direction, target.tangents[i]);
  for (size_t set = 0; set < target.uv_sets.size(); ++set) {
    std::vector<Vec2f>& uvs = set == 0 ? mesh.uvs : mesh.more_uvs[set - 1];
    for (size_t i = 0; i < target.uv_sets[set].size(); ++i) add(uvs[i], target.uv_sets[set][i]);
  }
  for (size_t i = 0; i < target.colors.size(); ++i) {
    const auto [rgb, alpha] = target.colors[i];
    Rgba& color = mesh.colors[i];
    color = {min(white, max(black, color.rgb + weight * rgb)),
             std::clamp(color.alpha + static_cast<float>(weight) * alpha, 0.0F, 1.0F)};
  }
}

/// Linear blend skinning. Weights are scaled to a sum of 1, which rounding often spoils.
void add_skin(std::span<const Influence> influences, std::span<const Affine> joints, Mesh& mesh) {
  const size_t each = influences.size() / mesh.positions.size();
  for_each_index(mesh.positions.size(), [&](size_t i) {
    Affine blend{{}, {}, {}, {}};
    double total = 0;
    for (const auto [joint, weight] : influences.subspan(i * each, each)) {
      if (weight == 0) continue;
      for (Vec3 Affine::* column : {&Affine::x, &Affine::y, &Affine::z, &Affine::origin})
        blend.*column += weight * joints[joint].*column;
      total += weight;
    }
    if (total == 0) return;
    mesh.positions[i] = blend.point(mesh.positions[i]) / total;
    const Affine cofactors{
        cross(blend.y, blend.z), cross(blend.z, blend.x), cross(blend.x, blend.y), {}};
    if (!mesh.normals.empty())
      mesh.normals[i] = narrow(normalize_or(cofactors.vector(widen(mesh.normals[i])), {}));
    if (!mesh.tangents.empty())
      mesh.tangents[i].direction = narrow(blend.vector(widen(mesh.tangents[i].direction)));
  });
}

Mesh deformed(const Deformation& deformation, const std::vector<NodePose>& poses) {
  const Deformable& source = *deformation.source;
  Mesh mesh = source.mesh;
  const NodePose& node = poses[deformation.node];
  for (size_t i = 0; i < std::min(node.weights.size(), source.targets.size()); ++i) {
    if (node.weights[i] != 0) add_morph(source.targets[i], node.weights[i], mesh);
  }
  if (deformation.skin) {
    std::vector<Affine> joints;
    for (const Joint& joint : *deformation.skin)
      joints.push_back(poses[joint.node].model_from_node * joint.inverse_bind);
    add_skin(source.influences, joints, mesh);
    // The node does not place a skinned mesh, but it still says which side of a face is the front.
    if (determinant(node.model_from_node) < 0) {
      for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
    }
  }
  const auto is_lost = [](Vec3 p) { return !is_finite(p) || max_magnitude(p) > limits::magnitude; };
  if (std::ranges::any_of(mesh.positions, is_lost))
    throw Error("a morph target or a skin moves a vertex to infinity");
  return prepare_mesh(std::move(mesh), 0);
}

bool has_changed(const Deformation& deformation, const std::vector<NodePose>& poses) {
  const auto has_moved = [&](const Joint& joint) { return poses[joint.node].has_moved; };
  return poses[deformation.node].is_animated ||
         (deformation.skin && std::ranges::any_of(*deformation.skin, has_moved));
}

}  // namespace

double Rig::last_seconds() const {
  float last = 0;
  for (const Channel& channel : channels) last = std::max(last, channel.times.back());
  return last;
}

std::optional<Affine> invertible(Affine frame) {
  constexpr double hair = 1e-6;
  const double size = std::max({length(frame.x), length(frame.y), length(frame.z)});
  if (size < 1 / limits::magnitude) return std::nullopt;
  if (!(size <= limits::magnitude)) return frame;  // Validation refuses it.
  if (std::abs(determinant(frame)) > square(square(hair)) * size * size * size) return frame;
  const std::array axes{&frame.x, &frame.y, &frame.z};
  for (size_t i = 0; i < 3; ++i) {
    const Vec3 normal = cross(*axes[(i + 1) % 3], *axes[(i + 2) % 3]);
    if (length(normal) <= square(hair * size)) continue;
    *axes[i] += hair * normal / std::sqrt(length(normal));
    return frame;
  }
  return std::nullopt;
}

void pose(const PlacedRig& placed, std::optional<double> seconds, Description& scene) {
  const Rig& rig = *placed.rig;
  const std::vector<NodePose> poses = pose_nodes(rig, seconds);
  const auto own = [&](ObjectId id) { return ObjectId{placed.first_object + id.index}; };
  for (size_t i = 0; i < poses.size(); ++i) {
    const RigNode& node = rig.nodes[i];
    if (!node.object || !poses[i].is_animated) continue;
    Object& object = scene.objects[own(node.object)];
    const std::optional<Affine> frame = invertible(poses[i].parent_from_node);
    object.parent_from_object = frame.value_or(Affine{});
    Group group;
    if (frame) std::ranges::transform(node.children, std::back_inserter(group.children), own);
    object.content = std::move(group);
  }
  for (const Deformation& deformation : rig.deformations) {
    if (has_changed(deformation, poses))
      scene.meshes[{placed.first_mesh + deformation.result.index}] = deformed(deformation, poses);
  }
}

}  // namespace lancer::scene

#include "formats/gltf/reader.h"

#include <ranges>
#include <set>

#include <fmt/format.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/choice.h"
#include "formats/gltf/animations.h"
#include "formats/gltf/attachments.h"
#include "formats/gltf/meshes.h"
#include "formats/hierarchy.h"

namespace lancer::gltf {
namespace {

using scene::Description;
using scene::RigNode;

Vec3 vector_or(Json list, Vec3 otherwise) {
  const auto [x, y, z] = list.numbers_or(std::array{otherwise.x, otherwise.y, otherwise.z});
  return {x, y, z};
}

RigNode transform_of(Json node) {
  const auto [x, y, z, w] = node["rotation"].numbers_or(std::array{0.0, 0.0, 0.0, 1.0});
  RigNode result{.translation = vector_or(node["translation"], {}),
                 .rotation = {{x, y, z}, w},
                 .scale = vector_or(node["scale"], splat(1))};
  if (node["matrix"])
    result.matrix = affine_of(node["matrix"].numbers_or(std::array<double, 16>{}));
  return result;
}

/// A scene may place several models, and not all need have what an option chooses.
std::optional<size_t> choose_among(Json list, const char* kind, const std::string& wanted,
                                   bool is_placed) {
  std::vector<std::string> names;
  for (const Json entry : list.items()) names.emplace_back(entry["name"].text_or(""));
  return is_placed && names.empty() ? std::nullopt : choose(kind, wanted, names);
}

class ModelReader {
 public:
  ModelReader(const File& file, const LoadOptions& options, bool is_placed, Description& scene)
      : file_(file),
        scene_(scene),
        buffers_(file, scene.files),
        meshes_(file, buffers_,
                choose_among(file["extensions"]["KHR_materials_variants"]["variants"], "variant",
                             options.variant, is_placed),
                *rig_, scene),
        nodes_(file["nodes"].items()),
        rig_node_of_(nodes_.size(), RigNode::no_parent) {
    rig_->channels =
        read_channels(file, buffers_,
                      choose_among(file["animations"], "animation", options.animation, is_placed));
    for (const scene::Channel& channel : rig_->channels)
      (channel.property == scene::Channel::Property::weights ? morphing_ : moving_)
          .insert(channel.node);
  }

  void read() {
    const std::vector<uint32_t> roots = read_hierarchy();
    if (file_["scenes"].size() == 0) {
      for (const uint32_t root : roots) add_tree(root, true);
    } else {
      const Json chosen =
          file_["scene"] ? file_["scene"].in(file_["scenes"]) : file_["scenes"].item(0);
      for (const Json root : chosen["nodes"].items())
        add_tree(root.index_under(nodes_.size()), true);
    }
    // Joints may lie outside the scene.
    for (const uint32_t root : roots) {
      if (rig_node_of_[root] == RigNode::no_parent) add_tree(root, false);
    }
    meshes_.complete();
    link_rig();
    pose({rig_}, std::nullopt, scene_);
    meshes_.bind_materials();
    if (!rig_->channels.empty()) scene_.rigs.push_back({rig_});
  }

 private:
  /// Returns the nodes that are no other's child.
  std::vector<uint32_t> read_hierarchy() {
    std::vector<bool> is_child(nodes_.size());
    for (const Json node : nodes_) {
      std::vector<uint32_t>& own = children_.emplace_back();
      for (const Json child : node["children"].items())
        is_child[own.emplace_back(child.index_under(nodes_.size()))] = true;
    }
    if (const auto fault = find_hierarchy_fault(children_))
      nodes_[fault->node].fail(fault->complaint);
    std::vector<uint32_t> roots;
    for (uint32_t i = 0; i < nodes_.size(); ++i) {
      if (!is_child[i]) roots.push_back(i);
    }
    return roots;
  }

  void add_tree(uint32_t root, bool is_shown) {
    for (std::vector pending{std::pair(root, RigNode::no_parent)}; !pending.empty();) {
      const auto [index, parent] = pending.back();
      pending.pop_back();
      const auto number = static_cast<uint32_t>(rig_->nodes.size());
      if (number > limits::model_nodes)
        throw Error(fmt::format("it expands to more than {} nodes", limits::model_nodes));
      if (rig_node_of_[index] == RigNode::no_parent) rig_node_of_[index] = number;
      RigNode& node = rig_->nodes.emplace_back(transform_of(nodes_[index]));
      node.parent = parent;
      if (moving_.contains(index) && node.matrix) take_matrix_apart(node);
      const scene::ObjectId outer =
          parent == RigNode::no_parent ? Description::root : rig_->nodes[parent].object;
      if (is_shown && outer &&
          nodes_[index].extension("KHR_node_visibility")["visible"].flag_or(true))
        show(index, number, outer);
      for (const uint32_t child : children_[index] | std::views::reverse)
        pending.emplace_back(child, number);
    }
  }

  /// glTF forbids a matrix on a node that is animated, but exporters write one.
  static void take_matrix_apart(RigNode& node) {
    const Affine matrix = std::exchange(node.matrix, {}).value_or(Affine{});
    const Placement placement = decompose(scene::invertible(matrix).value_or(Affine{}));
    node.translation = placement.position;
    node.rotation = quaternion_of(placement.turn);
    node.scale = placement.scale;
  }

  void show(uint32_t index, uint32_t number, scene::ObjectId outer) {
    const Json node = nodes_[index];
    const scene::ObjectId id = scene_.add({.name = std::string(node["name"].text_or(""))}, outer);
    rig_->nodes[number].object = id;
    if (node["mesh"]) meshes_.place(node, number, morphing_.contains(index));
    if (node["camera"] && scene_.cameras.size() == 0)
      scene_.add({scene_.cameras.add(read_camera(node["camera"].in(file_["cameras"])))}, id);
    if (const Json light = node.extension("KHR_lights_punctual")["light"]) {
      const Json lights = file_["extensions"]["KHR_lights_punctual"]["lights"];
      scene_.add({scene_.lights.add(read_light(light.in(lights)))}, id);
    }
  }

  void link_rig() {
    for (scene::Channel& channel : rig_->channels) channel.node = rig_node_of_[channel.node];
    for (const auto& [entry, skin] : meshes_.skins()) {
      for (scene::Joint& joint : *skin) joint.node = rig_node_of_[joint.node];
    }
    for (RigNode& node : rig_->nodes) {
      if (node.object)
        node.children = std::get<scene::Group>(scene_.objects[node.object].content).children;
    }
  }

  const File& file_;
  Description& scene_;
  std::shared_ptr<scene::Rig> rig_ = std::make_shared<scene::Rig>();
  Buffers buffers_;
  Meshes meshes_;
  std::vector<Json> nodes_;
  std::vector<std::vector<uint32_t>> children_;
  std::vector<uint32_t> rig_node_of_;  ///< The first use of each of the file's nodes.
  std::set<uint32_t> moving_, morphing_;
};

}  // namespace

bool is_gltf_file(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".gltf" || extension == ".glb";
}

LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options, bool is_placed) {
  require_file(path);
  LoadedScene model{{path}};
  Description& scene = model.description;
  scene.become_model({0, 1, 0});
  scene.millimetre = 1e-3;
  scene.materials[Description::default_material] = scene::plastic(grey(0.25F));
  scene.files.push_back(path);
  try {
    const File file(path, diagnostics);
    try {
      file.check_features();
      ModelReader(file, options, is_placed, scene).read();
    } catch (const Fault& fault) {
      file.report(fault);
      throw Error("it is not valid glTF");
    }
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read the model {}: {}", path.string(), cause.what()));
  }
  return model;
}

}  // namespace lancer::gltf

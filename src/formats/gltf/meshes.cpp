#include "formats/gltf/meshes.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "formats/gltf/animations.h"
#include "formats/gltf/attachments.h"
#include "formats/mesh/faces.h"
#include "formats/mesh/point_cloud.h"

namespace lancer::gltf {

Meshes::Primitive& Meshes::primitive(Json entry) {
  Primitive& known = primitives_[entry];
  if (known.source) return known;
  known.source = std::make_shared<scene::Deformable>(reader_.read(entry));
  require_room_for_triangles(triangles_ +=
                             static_cast<double>(known.source->mesh.triangles.size()));
  return known;
}

Json Meshes::material_of(Json entry) const {
  Json index = entry["material"];
  for (const Json mapping : entry.extension("KHR_materials_variants")["mappings"].items()) {
    for (const Json variant : mapping["variants"].items()) {
      if (variant.whole() == variant_) index = mapping["material"];
    }
  }
  return index ? index.in(file_["materials"]) : Json{};
}

std::shared_ptr<const std::vector<scene::Joint>> Meshes::skin_for(Json node,
                                                                  const scene::Deformable& source) {
  if (!node["skin"] || source.influences.empty()) return nullptr;
  const Json entry = node["skin"].in(file_["skins"]);
  auto& skin = skins_[entry];
  if (!skin) skin = std::make_shared<std::vector<scene::Joint>>(read_skin(file_, buffers_, entry));
  for (const auto [joint, weight] : source.influences) {
    if (weight != 0 && joint >= skin->size())
      node["skin"].fail(
          fmt::format("has {} joints, and its mesh uses joint {}", skin->size(), joint));
  }
  return skin;
}

void Meshes::add_objects(Json entry, Id<scene::Mesh> mesh, std::span<const Affine> frames,
                         scene::ObjectId parent) {
  constexpr size_t bytes_each = 700, worth_asking = 100'000;
  const uint32_t first = scene_.objects.size();
  const size_t end = first + frames.size();
  if (end > limits::placed_objects)
    throw Error(fmt::format("it has more than {} objects", limits::placed_objects));
  if (end / worth_asking > first / worth_asking)
    require_memory(static_cast<double>(bytes_each * end), "it");
  const Json material = material_of(entry);
  const std::string name(material["name"].text_or(""));
  for (const Affine& frame : frames)
    scene_.add({.content = mesh, .parent_from_object = frame, .name = name}, parent);
  uses_.push_back({material, mesh, first, scene_.objects.size()});
}

void Meshes::place(Json node, uint32_t rig_node, bool has_animated_weights) {
  const Json mesh = node["mesh"].in(file_["meshes"]);
  scene::RigNode& own = rig_.nodes[rig_node];
  own.weights = (node["weights"] ? node["weights"] : mesh["weights"]).numbers();
  const bool has_weights =
      has_animated_weights || std::ranges::any_of(own.weights, [](double w) { return w != 0; });
  const std::vector<Affine> frames = read_instances(file_, buffers_, node);
  for (const Json entry : mesh["primitives"].items()) {
    if (!entry["attributes"]["POSITION"]) continue;
    if (const Topology topology = topology_of(entry); topology < Topology::triangles) {
      if (topology == Topology::points) {
        clouds_.emplace_back(entry, rig_node);
      } else {
        file_.warn(entry["mode"], "lines have no surface, and are left out");
      }
      continue;
    }
    auto& [source, at_rest] = primitive(entry);
    if (source->mesh.triangles.empty()) continue;
    const auto skin = skin_for(node, *source);
    if (skin || (has_weights && !source->targets.empty())) {
      require_room_for_triangles(triangles_ += static_cast<double>(source->mesh.triangles.size()));
      rig_.deformations.push_back({source, rig_node, skin, scene_.meshes.add({})});
      // A skin's joints place it, and its own node does not.
      add_objects(entry, rig_.deformations.back().result, frames,
                  skin ? scene::Description::root : own.object);
      continue;
    }
    if (!at_rest) at_rest = scene_.meshes.add({});
    add_objects(entry, at_rest, frames, own.object);
  }
}

/// Beside triangles, points are marks of a pixel's size and not a surface.
void Meshes::add_clouds() {
  std::map<Json, scene::ObjectId> clouds;
  for (const auto& [entry, rig_node] : clouds_) {
    if (!uses_.empty()) {
      file_.warn(entry["mode"], "points beside triangles are left out");
      return;
    }
    scene::ObjectId& cloud = clouds[entry];
    if (!cloud) {
      scene::Mesh points = reader_.read(entry).mesh;
      if (points.positions.empty()) continue;
      const Json factor = material_of(entry)["pbrMetallicRoughness"]["baseColorFactor"];
      if (factor) points.colors.resize(points.positions.size(), {white, 1});
      const Rgb base = min(white, color_or(factor, white));
      for (Rgba& color : points.colors) color.rgb *= base;
      cloud = add_point_cloud(points.positions, points.colors, {}, scene_);
    }
    std::get<scene::Group>(scene_.objects[rig_.nodes[rig_node].object].content)
        .children.push_back(cloud);
  }
  if (uses_.empty() &&
      std::ranges::none_of(clouds, [](const auto& each) { return static_cast<bool>(each.second); }))
    throw Error("its scene holds no triangle");
}

void Meshes::complete() {
  add_clouds();
  std::vector<std::pair<Primitive*, scene::Mesh*>> plain;
  for (auto& [entry, primitive] : primitives_) {
    if (primitive.at_rest) plain.emplace_back(&primitive, &scene_.meshes[primitive.at_rest]);
  }
  for_each_job(plain.size(), [&](size_t i) {
    auto& source = plain[i].first->source;
    *plain[i].second =
        prepare_mesh(source.use_count() == 1 ? std::move(source->mesh) : source->mesh, 0);
    source.reset();
  });
}

void Meshes::bind_materials() {
  std::map<Id<scene::Mesh>, scene::Finish> finishes;
  for (const auto& [material, mesh, first, end] : uses_) {
    const auto [entry, is_new] = finishes.try_emplace(mesh);
    if (is_new) entry->second = materials_.finish(material, scene_.meshes[mesh]);
    for (uint32_t id = first; id < end; ++id) scene_.objects[{id}].finish = entry->second;
  }
}

}  // namespace lancer::gltf

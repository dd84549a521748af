#include "formats/3mf/reader.h"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "formats/3mf/parts.h"
#include "formats/3mf/pieces.h"
#include "formats/choice.h"
#include "formats/openscad/finish_mesh.h"
#include "scene/rig.h"
#include "scene/traverse.h"

namespace lancer::three_mf {
namespace {

using scene::Description;
using scene::ObjectId;
using scene::Operation;

/// Something that is ready to be placed.
struct Built {
  ObjectId id;
  bool is_closed = true;
  bool has_vertex_colors = false;
};

class BuildReader {
 public:
  BuildReader(const Source& source, Diagnostics& diagnostics, const MeshUse& use,
              Description& scene)
      : source_(source),
        diagnostics_(diagnostics),
        scene_(scene),
        crease_angle_(use.crease_angle),
        package_(source.path),
        parts_(package_),
        project_(read_project(package_)),
        looks_(package_, scene),
        maker_(project_, looks_, use, scene) {}

  void read(const std::string& wanted_plate, bool is_placed) {
    std::vector<std::string> names;
    std::ranges::transform(project_.plates, std::back_inserter(names), &Plate::name);
    // A scene may place several models, and not all need have plates.
    const std::optional<size_t> plate =
        is_placed && names.empty() ? std::nullopt : choose("plate", wanted_plate, names);
    std::set<std::pair<uint32_t, uint32_t>> on_plate;
    if (plate)
      on_plate.insert(project_.plates[*plate].instances.begin(),
                      project_.plates[*plate].instances.end());

    scene_.millimetre = 1e-3 / parts_.root().metres_a_unit;
    std::map<uint32_t, uint32_t> instances;
    Built build{Description::root};
    for (const Component& item : parts_.root().items) {
      const uint32_t instance = instances[item.id]++;
      if (!plate || on_plate.contains({item.id, instance})) place(parts_.root(), item, {}, build);
    }
    if (scene_.meshes.size() == 0)
      throw Error(plate ? "that plate is empty" : "its build holds no triangle");
    if (parts_.has_beams()) warn("beam lattices are left out");
    if (looks_.has_lost_groups())
      warn("some triangles name a property group that does not exist, and are left unpainted");
    if (looks_.has_lost_layers())
      warn("where layers of images lie differently, or are very many, only the top one is shown");
  }

 private:
  void warn(const std::string& message) { diagnostics_.warn_once(message, source_, 0, message); }

  Built new_group(std::string name = {}, Operation operation = Operation::collection) {
    return {scene_.objects.add({.content = scene::Group{operation}, .name = std::move(name)})};
  }

  void adopt(const Built& child, Built& parent) {
    std::get<scene::Group>(scene_.objects[parent.id].content).children.push_back(child.id);
    parent.is_closed = parent.is_closed && child.is_closed;
    parent.has_vertex_colors = parent.has_vertex_colors || child.has_vertex_colors;
  }

  void place(const ModelPart& owner, const Component& component, const Volume& volume,
             Built& parent) {
    const std::optional<Affine> frame = scene::invertible(component.transform);
    if (!frame) return;
    Built placed = new_group(volume.name);
    scene_.objects[placed.id].parent_from_object = *frame;
    adopt(build(parts_.find(owner, component), component.id, volume), placed);
    adopt(placed, parent);
  }

  void add_triangles(const ModelParts::Found& found, const Volume& volume, Built& parent) {
    for (const auto [mesh, material] : maker_.pieces_of(found.part, found.object, volume)) {
      const scene::Mesh& own = std::as_const(scene_).meshes[mesh];
      adopt({scene_.objects.add({.content = mesh, .finish = {material}, .name = volume.name}),
             is_closed(own.closure), !own.colors.empty()},
            parent);
    }
  }

  /// Uses of an object share it, if they give it the same role and filament.
  Built build(const ModelParts::Found& found, uint32_t id, const Volume& outer) {
    const auto key = std::tuple(&found.object, outer.role, outer.filament);
    if (const auto known = built_.find(key); known != built_.end()) return known->second;
    const auto settings =
        &found.part == &parts_.root() ? project_.objects.find(id) : project_.objects.end();
    if (settings != project_.objects.end() && outer.role == Volume::Role::printed)
      return built_[key] = build_volumes(found, settings->second);
    Built whole = new_group(found.object.name);
    const Volume inner{.role = outer.role, .filament = outer.filament};
    if (found.object.is_printed || outer.role == Volume::Role::negative || outer.object != no_index)
      add_triangles(found, inner, whole);
    for (const Component& component : found.object.components)
      place(found.part, component, inner, whole);
    return built_[key] = whole;
  }

  /// Two components may use one mesh in different roles, so they are matched in order if they can
  /// be.
  static Volume volume_of(const ObjectSettings& settings, const Object& object, size_t component) {
    const uint32_t id = object.components[component].id;
    if (component < settings.volumes.size() && settings.volumes[component].object == id)
      return settings.volumes[component];
    const auto found = std::ranges::find(settings.volumes, id, &Volume::object);
    return found == settings.volumes.end() ? Volume{} : *found;
  }

  Built build_volumes(const ModelParts::Found& found, const ObjectSettings& settings) {
    Built printed = new_group(settings.name);
    Built cutters = new_group();
    std::set<uint32_t> filaments;
    const auto add = [&](Volume volume, const auto& add_to) {
      if (volume.role == Volume::Role::modifier) return;
      if (volume.filament == 0) volume.filament = std::max(settings.filament, 1U);
      if (volume.role == Volume::Role::printed) filaments.insert(volume.filament);
      Built own = new_group();
      add_to(volume, own);
      if (volume.role == Volume::Role::printed || close_holes(own)) {
        adopt(own, volume.role == Volume::Role::printed ? printed : cutters);
      } else {
        warn("a negative volume encloses nothing, and is left out");
      }
    };
    const Object& object = found.object;
    if (!object.triangles.empty()) {
      for (const Volume& volume :
           settings.volumes.empty() ? std::vector<Volume>(1) : settings.volumes)
        add(volume, [&](const Volume& own, Built& to) { add_triangles(found, own, to); });
    }
    for (size_t i = 0; i < object.components.size(); ++i) {
      add(volume_of(settings, object, i),
          [&](const Volume& own, Built& to) { place(found.part, object.components[i], own, to); });
    }
    // Inlays are flush with what they lie in, and in a union such faces do not speckle.
    if (filaments.size() > 1 && printed.is_closed) make_boolean(printed, Operation::unite);
    return cut(printed, cutters, settings.filament);
  }

  void make_boolean(const Built& group, Operation operation) {
    std::get<scene::Group>(scene_.objects[group.id].content).operation = operation;
    // Slicers work in floats.
    scene_.precision = 1e-5;
  }

  /// As slicers do, since a boolean needs solids. Returns whether all is closed then.
  bool close_holes(Built& built) {
    if (std::exchange(built.is_closed, true)) return true;
    traverse(scene_, scene::Placed{built.id},
             [&](const scene::Placed& /*placed*/, const scene::Object& object) {
               const auto* id = std::get_if<Id<scene::Mesh>>(&object.content);
               if (id == nullptr) return true;
               scene::Mesh& mesh = scene_.meshes[*id];
               if (mesh.closure == scene::Closure::open)
                 mesh = prepare_mesh(openscad::with_holes_closed(std::move(mesh)), crease_angle_);
               built.is_closed = built.is_closed && is_closed(mesh.closure);
               return true;
             });
    return built.is_closed;
  }

  Built cut(Built printed, const Built& cutters, uint32_t filament) {
    if (std::get<scene::Group>(scene_.objects[cutters.id].content).children.empty()) return printed;
    if (!close_holes(printed)) {
      warn("a part encloses nothing, so its negative volumes are not cut out of it");
      return printed;
    }
    // A cut face takes the material of what is cut, but not the colours of its vertices.
    if (printed.has_vertex_colors)
      scene_.objects[cutters.id].finish = {
          looks_.material(0, project_.filament_color(filament), true)};
    Built difference = new_group();
    make_boolean(difference, Operation::subtract);
    adopt(printed, difference);
    adopt(cutters, difference);
    return difference;
  }

  const Source& source_;
  Diagnostics& diagnostics_;
  Description& scene_;
  double crease_angle_;
  Package package_;
  ModelParts parts_;
  Project project_;
  Looks looks_;
  PieceMaker maker_;
  std::map<std::tuple<const Object*, Volume::Role, uint32_t>, Built> built_;
};

void append_placed(const scene::Mesh& mesh, const Affine& frame, scene::Mesh& whole) {
  require_room_for_triangles(static_cast<double>(whole.triangles.size() + mesh.triangles.size()));
  const auto first = static_cast<uint32_t>(whole.positions.size());
  for (const Vec3 position : mesh.positions) whole.positions.push_back(frame.point(position));
  const bool is_mirrored = determinant(frame) < 0;
  for (const auto [a, b, c] : mesh.triangles)
    whole.triangles.push_back(
        {first + a, first + (is_mirrored ? c : b), first + (is_mirrored ? b : c)});
}

}  // namespace

bool is_3mf_file(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".3mf";
}

LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options, const std::optional<MeshUse>& use) {
  require_file(path);
  LoadedScene model{{path}};
  model.description.become_model({0, 0, 1});
  model.description.files.push_back(path);
  try {
    BuildReader(model.source, diagnostics, use.value_or(MeshUse{}), model.description)
        .read(options.plate, use.has_value());
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read the model {}: {}", path.string(), cause.what()));
  }
  return model;
}

scene::Mesh read_raw_mesh(const std::filesystem::path& path) {
  Diagnostics unheard;
  Description scene =
      read_model(path, unheard, {}, MeshUse{.crease_angle = 0, .is_bare = true}).description;
  for (uint32_t i = 0; i < scene.objects.size(); ++i) {
    auto* group = std::get_if<scene::Group>(&scene.objects[{i}].content);
    if (group != nullptr && group->operation == Operation::subtract) group->children.resize(1);
  }
  scene::Mesh whole;
  traverse(scene, placed_root(scene),
           [&](const scene::Placed& placed, const scene::Object& object) {
             if (const auto* mesh = std::get_if<Id<scene::Mesh>>(&object.content))
               append_placed(std::as_const(scene).meshes[*mesh], placed.world_from_object, whole);
             return true;
           });
  require_sound_positions(whole.positions);
  return whole;
}

}  // namespace lancer::three_mf

#include "formats/scn/scene_writer.h"

#include <ranges>
#include <sstream>

#include "base/overloaded.h"
#include "formats/scn/settings.h"
#include "formats/shot/setup.h"
#include "scene/kinds.h"

namespace lancer::scn {
namespace {

using scene::Description;
using scene::Object;
using scene::ObjectId;

void write_vertices(ElementWriter maillage, const scene::Mesh& mesh) {
  if (mesh.sag > 0) maillage.set("sag", mesh.sag);
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    const ElementWriter vertex = maillage.add("Vertex");
    vertex.set(mesh.positions[i]);
    if (!mesh.normals.empty()) vertex.add("Normal").set(mesh.normals[i]);
    if (!mesh.tangents.empty()) {
      vertex.add("Tangent").set(mesh.tangents[i].direction);
      if (mesh.tangents[i].sign < 0) vertex.child("Tangent").set("mirrored", true);
    }
    for (size_t set = 0; !mesh.uvs.empty() && set <= mesh.more_uvs.size(); ++set) {
      const ElementWriter uv = vertex.add("UV");
      const auto [u, v] = (set == 0 ? mesh.uvs : mesh.more_uvs[set - 1])[i];
      uv.set("u", u);
      uv.set("v", v);
    }
    if (mesh.colors.empty()) continue;
    vertex.add("Color").set(mesh.colors[i].rgb);
    if (mesh.colors[i].alpha < 1) vertex.child("Color").set("alpha", mesh.colors[i].alpha);
  }
  for (const auto [a, b, c] : mesh.triangles) {
    const ElementWriter triangle = maillage.add("Triangle");
    for (const auto& [name, index] : {std::pair{"A", a}, {"B", b}, {"C", c}})
      triangle.set(name, index);
  }
}

void write_camera(ElementWriter element, const scene::Camera& camera) {
  const double height = camera.pixel_size() * camera.size.height;
  element.set("xResolution", camera.size.width);
  element.set("yResolution", camera.size.height);
  camera.orthographic_height ? element.set("orthographicHeight", height)
                             : element.set("fieldOfView", 2 * std::atan(height / 2));
  if (camera.pixel_aspect != 1) element.set("pixelAspect", camera.pixel_aspect);
  if (camera.shift != Vec2{}) {
    element.set("shiftX", camera.shift.x);
    element.set("shiftY", camera.shift.y);
  }
  if (camera.sampling) element.set("sampling", *camera.sampling);
  if (camera.near > 0) element.set("near", camera.near);
  if (camera.aperture == 0) return;
  element.set("aperture", camera.aperture);
  element.set("focusDistance", camera.focus_distance.value_or(camera.target_distance.value_or(1)));
}

void write_settings(ElementWriter scene, const Description& description, FileNamer& files) {
  const scene::RenderDefaults& defaults = description.defaults;
  const ElementWriter render = scene.add("Render");
  if (defaults.mode) render.set("mode", word_for(modes, *defaults.mode));
  if (defaults.samples) render.set("samples", *defaults.samples);
  if (defaults.depth) render.set("depth", *defaults.depth);
  if (defaults.filter) render.set("filter", word_for(filters, *defaults.filter));
  if (defaults.tone) render.set("viewTransform", word_for(tones, *defaults.tone));
  if (defaults.shutter) render.set("shutter", *defaults.shutter);
  render.set("srgb", !description.is_lab_scene);
  render.set("precision", description.precision);
  if (description.studio_up) {
    const ElementWriter studio = scene.add("Studio");
    studio.add("Up").set(description.shot.framing.up.value_or(*description.studio_up));
    if (description.lights_join_studio) studio.set("withLights", true);
    if (description.chosen_sky) studio.set("file", files.name_of(*description.chosen_sky->image));
    write_setup(studio, description.shot);
  }
  if (!is_black(description.background)) write_background(scene, description.background);
  if (description.light_model != scene::LightModel{})
    write_light_model(scene, description.light_model);
  write_fog(scene, description.fog);
  write_atmosphere(scene, description, files);
}

}  // namespace

ObjectWriter::ObjectWriter(ElementWriter scene, const Description& description, FileNamer& files,
                           std::string prefix)
    : scene_(scene),
      description_(description),
      files_(files),
      prefix_(std::move(prefix)),
      object_uses_(description.objects.size()),
      mesh_uses_(description.meshes.size()) {
  for (const Object& object : description.objects) {
    if (const auto* mesh = std::get_if<Id<scene::Mesh>>(&object.content)) ++mesh_uses_[mesh->index];
    if (const auto* group = std::get_if<scene::Group>(&object.content)) {
      for (const ObjectId child : group->children) ++object_uses_[child.index];
    }
  }
}

std::optional<ElementWriter> ObjectWriter::use(ElementWriter user, const std::string& name) {
  user.set("name", prefix_ + name);
  if (!defined_.insert(name).second) return std::nullopt;
  const ElementWriter definition = scene_.add("Define");
  definition.set("name", prefix_ + name);
  return definition;
}

void ObjectWriter::write(ElementWriter parent, ObjectId id) {
  for (std::vector pending{std::pair(parent, id)}; !pending.empty();) {
    auto [into, next] = pending.back();
    pending.pop_back();
    if (object_uses_[next.index] > 1) {
      const auto definition = use(into.add("Use"), fmt::format("object {}", next.index));
      if (!definition) continue;
      into = *definition;
    }
    const Object& object = description_.objects[next];
    const ElementWriter element = write_content(into, next);
    if (!object.name.empty()) element.set("name", object.name);
    if (object.parent_from_object != Affine{})
      write_frame(element.add("Frame"), object.parent_from_object);
    write_finish(element, object.finish);
    if (const auto* group = std::get_if<scene::Group>(&object.content)) {
      for (const ObjectId child : group->children | std::views::reverse)
        pending.emplace_back(element, child);
    }
  }
}

void ObjectWriter::write_finish(ElementWriter element, scene::Finish finish) {
  for (const auto& [tag, id] :
       {std::pair{"Material", finish.front}, {"BackMaterial", finish.back}}) {
    if (!id) continue;
    if (const auto definition = use(element.add("Use"), fmt::format("{} {}", tag, id.index)))
      write_material(definition->add(tag), description_.materials[id], {}, description_, files_);
  }
}

ElementWriter ObjectWriter::write_mesh(ElementWriter parent, Id<scene::Mesh> id) {
  const bool is_shared = mesh_uses_[id.index] > 1;
  const ElementWriter element = parent.add(is_shared ? "Node" : "Maillage");
  if (!is_shared) {
    write_vertices(element, description_.meshes[id]);
  } else if (const auto definition = use(element.add("Use"), fmt::format("mesh {}", id.index))) {
    write_vertices(definition->add("Maillage"), description_.meshes[id]);
  }
  return element;
}

ElementWriter ObjectWriter::write_content(ElementWriter parent, ObjectId id) {
  const scene::Content& content = description_.objects[id].content;
  if (const auto* mesh = std::get_if<Id<scene::Mesh>>(&content)) return write_mesh(parent, *mesh);
  const ElementWriter element =
      parent.add(id == Description::root ? "Node" : kind_name(description_, id));
  const auto sizes = [&](std::initializer_list<std::pair<const char*, double>> all) {
    for (const auto& [name, size] : all) element.set(name, size);
  };
  std::visit(
      Overloaded{
          [&](scene::Sphere sphere) { sizes({{"radius", sphere.radius}}); },
          [&](scene::Box box) {
            sizes({{"width", box.size.x}, {"depth", box.size.y}, {"height", box.size.z}});
          },
          [&](scene::Cone cone) {
            sizes({{"bottomRadius", cone.bottom_radius},
                   {"topRadius", cone.top_radius},
                   {"height", cone.height}});
          },
          [&](scene::Torus torus) {
            sizes({{"radius", torus.radius}, {"tubeRadius", torus.tube_radius}});
          },
          [&](scene::Plane plane) { sizes({{"width", plane.width}, {"height", plane.height}}); },
          [&](scene::Disk disk) {
            sizes({{"radius", disk.radius}, {"innerRadius", disk.inner_radius}});
          },
          [&](Id<scene::Camera> camera) { write_camera(element, description_.cameras[camera]); },
          [&](Id<scene::Light> light_id) {
            const scene::Light& light = description_.lights[light_id];
            write_light(element, light, {});
            if (light.image) element.set("file", files_.name_of(*light.image));
          },
          [](const auto&) {}},
      content);
  return element;
}

std::string scene_text(const Description& description, FileNamer& files) {
  pugi::xml_document document;
  const ElementWriter scene(document.append_child("Scene"));
  write_settings(scene, description, files);
  ObjectWriter objects(scene, description, files, "");
  objects.write_finish(scene, {Description::default_material});
  objects.write(scene, Description::root);
  std::ostringstream text;
  document.save(text, " ");
  return std::move(text).str();
}

}  // namespace lancer::scn

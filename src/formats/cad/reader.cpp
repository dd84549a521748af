#include "formats/cad/reader.h"

#include <cstring>
#include <map>

#include <fmt/format.h>

#include "base/parallel.h"
#include "base/text.h"
#include "formats/cad/plug_in.h"

namespace lancer::cad {
namespace {

using scene::Description;
using scene::Material;
using scene::ObjectId;

/// The colour of a part that has none. CAD programs show it as a grey metal.
constexpr Rgb unpainted{0.36F, 0.39F, 0.44F};

std::optional<Format> format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".step" || extension == ".stp") return Format::step;
  return extension == ".iges" || extension == ".igs" ? std::optional(Format::iges) : std::nullopt;
}

template <class T>
std::vector<T> array_of(const Bytes& bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  std::memcpy(static_cast<void*>(values.data()), bytes.data(), values.size() * sizeof(T));
  return values;
}

scene::Mesh mesh_of(const Body& body) {
  return {.positions = array_of<Vec3>(body.positions),
          .normals = array_of<Vec3f>(body.normals),
          .triangles = array_of<std::array<uint32_t, 3>>(body.triangles),
          .sag = body.sag};
}

Rgb rgb_of(const Color& color) {
  return color.empty() ? unpainted : Rgb{color[0], color[1], color[2]};
}

/// The colour that covers most of a body.
Color main_color(const Body& body, const scene::Mesh& mesh) {
  std::vector<const Color*> of_vertex;
  for (const Face& face : body.faces)
    of_vertex.insert(of_vertex.end(), face.vertex_count, &face.color);
  std::map<Color, double> areas;
  for (const auto [a, b, c] : mesh.triangles) {
    const std::vector<Vec3>& at = mesh.positions;
    areas[*of_vertex[a]] += length(cross(at[b] - at[a], at[c] - at[a]));
  }
  return std::ranges::max_element(areas, {}, &decltype(areas)::value_type::second)->first;
}

class AssemblyReader {
 public:
  explicit AssemblyReader(Description& scene) : scene_(scene) {}

  void read(const Assembly& assembly) {
    for (const Part& part : assembly.parts) {
      const ObjectId id = scene_.objects.add({.name = as_utf8(part.name)});
      for (const Body& body : part.bodies) add_body(body, id);
      for (const auto& [placed, name, m, color] : part.instances) {
        scene_.add({.content = scene::Group{.children = {parts_.at(placed)}},
                    .parent_from_object = {{m[0], m[1], m[2]},
                                           {m[3], m[4], m[5]},
                                           {m[6], m[7], m[8]},
                                           {m[9], m[10], m[11]}},
                    .finish = {color.empty() ? Id<Material>{} : material_of(color, false)},
                    .name = as_utf8(name)},
                   id);
      }
      parts_.push_back(id);
    }
    scene_.objects[Description::root].content = scene::Group{.children = {parts_.back()}};
    for_each_job(meshes_.size(),
                 [&](size_t i) { meshes_[i] = prepare_mesh(std::move(meshes_[i]), radians(30)); });
    for (scene::Mesh& mesh : meshes_) scene_.meshes.add(std::move(mesh));
  }

 private:
  /// A body of several colours stays in one piece, so that a section can close it. Its vertices
  /// hold their colours relative to the main one, which the cut then has.
  void add_body(const Body& body, ObjectId part) {
    constexpr float darkest = 1e-3F;
    scene::Mesh& mesh = meshes_.emplace_back(mesh_of(body));
    Color color = main_color(body, mesh);
    const bool is_plain =
        std::ranges::all_of(body.faces, [&](const Face& face) { return face.color == color; });
    if (!is_plain) {
      const Rgb main = max(rgb_of(color), grey(darkest));
      color = {main.r, main.g, main.b, color.empty() ? 1 : color[3]};
      for (const Face& face : body.faces) {
        const Rgb own = rgb_of(face.color);
        mesh.colors.insert(mesh.colors.end(), face.vertex_count,
                           {{own.r / main.r, own.g / main.g, own.b / main.b}, 1});
      }
    }
    scene_.add({.content = Id<scene::Mesh>{static_cast<uint32_t>(meshes_.size() - 1)},
                .finish = {color.empty() ? Id<Material>{} : material_of(color, !is_plain)},
                .name = as_utf8(body.name)},
               part);
  }

  Id<Material> material_of(const Color& color, bool has_vertex_colors) {
    Id<Material>& id = materials_[{color, has_vertex_colors}];
    if (id) return id;
    Material material = scene::plastic(rgb_of(color));
    material.alpha = color[3];
    if (has_vertex_colors) material.vertex_colors = VertexColors::diffuse;
    return id = scene_.materials.add(material);
  }

  Description& scene_;
  std::vector<ObjectId> parts_;
  std::vector<scene::Mesh> meshes_;
  std::map<std::pair<Color, bool>, Id<Material>> materials_;
};

}  // namespace

bool is_cad_file(const std::filesystem::path& path) { return format_of(path).has_value(); }

LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics) {
  LoadedScene model{{path}};
  Description& scene = model.description;
  scene.become_model({0, 0, 1});
  scene.materials[Description::default_material] = scene::plastic(unpainted);
  scene.precision = 1e-6;
  scene.files.push_back(path);
  try {
    const Assembly assembly = run_plug_in(path, format_of(path).value_or(Format::step));
    for (const std::string& warning : assembly.warnings)
      diagnostics.warn_once(warning, model.source, 0, printable(warning));
    scene.files.insert(scene.files.end(), assembly.other_files.begin(), assembly.other_files.end());
    AssemblyReader(scene).read(assembly);
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read the model {}: {}", path.string(), cause.what()));
  }
  return model;
}

}  // namespace lancer::cad

#include "formats/mesh/read_mesh.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/parallel.h"
#include "base/text.h"
#include "formats/3mf/reader.h"
#include "formats/mesh/mesh_file.h"
#include "formats/mesh/point_cloud.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

struct MeshFormat {
  std::string_view extension;
  MeshFile (*read)(const MeshJob& job);
  Vec3 up;
};

constexpr Vec3 y_up{0, 1, 0}, z_up{0, 0, 1};
constexpr std::array<MeshFormat, 5> mesh_formats{{{".obj", read_obj, y_up},
                                                  {".ply", read_ply, y_up},
                                                  {".stl", read_stl, z_up},
                                                  {".3ds", read_3ds, z_up},
                                                  {".ase", read_ase, z_up}}};

const MeshFormat* find_format(const fs::path& path) {
  const auto* found = std::ranges::find(mesh_formats, lower_case(path.extension().string()),
                                        &MeshFormat::extension);
  return found == mesh_formats.end() ? nullptr : found;
}

/// Names the file in the errors of `read`.
template <class Read>
auto with_format(const fs::path& path, Read read) {
  require_file(path);
  try {
    const MeshFormat* format = find_format(path);
    if (format == nullptr) throw Error("its name must end in .obj, .ply, .stl, .3mf, .3ds or .ase");
    if (fs::file_size(path) == 0) throw Error("it is empty");
    return read(*format);
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read the mesh {}: {}", path.string(), cause.what()));
  }
}

/// A mesh's colours replace its material's, unless that has an image. One colour all over becomes
/// the material's own, so that `--material` can find it.
Id<scene::Material> with_colors(scene::Mesh& mesh, Id<scene::Material> id,
                                scene::Description& scene) {
  scene::Material material = id ? scene.materials[id] : scene::plastic(white);
  if (mesh.colors.empty() || material.color_map) return id;
  if (!is_uniform(mesh.colors)) {
    material.diffuse = white;
    material.vertex_colors = VertexColors::diffuse;
    return scene.materials.add(material);
  }
  // Exporters also fill in one colour where they have none to give.
  material.diffuse = std::exchange(mesh.colors, {})[0].rgb;
  return id || is_black(material.diffuse) ? id : scene.materials.add(material);
}

void add_meshes(MeshFile file, double crease_angle, scene::Description& scene) {
  std::vector<MeshPart> meshes = meshes_of(std::move(file.faces));
  for_each_job(meshes.size(), [&](size_t i) {
    meshes[i].mesh = prepare_mesh(std::move(meshes[i].mesh), file.is_faceted ? 0 : crease_angle);
  });
  for (auto& [index, mesh] : meshes) {
    const MeshFile::Part part = index < file.parts.size() ? file.parts[index] : MeshFile::Part{};
    const Id<scene::Material> material = with_colors(mesh, part.material, scene);
    scene.add(
        {.content = scene.meshes.add(std::move(mesh)), .finish = {material}, .name = part.name});
  }
}

}  // namespace

bool is_mesh_file(const fs::path& path) { return find_format(path) != nullptr; }

scene::Mesh read_raw_mesh(const fs::path& path) {
  if (three_mf::is_3mf_file(path)) return three_mf::read_raw_mesh(path);
  Diagnostics diagnostics;
  try {
    return with_format(path, [&](const MeshFormat& format) {
      scene::Description unused;
      scene::Mesh mesh = mesh_of(format.read({path, diagnostics, unused, true}).faces);
      if (mesh.triangles.empty()) throw Error("it holds no face, only a cloud of points");
      return mesh;
    });
  } catch (const Error&) {
    const auto first = std::ranges::find(diagnostics.all(), Severity::error, &Diagnostic::severity);
    if (first == diagnostics.all().end()) throw;
    throw Error(fmt::format("{}:{}:{}: {}", first->path.string(), first->line, first->column,
                            first->message));
  }
}

LoadedScene read_mesh_model(const fs::path& path, Diagnostics& diagnostics,
                            const std::optional<MeshUse>& use) {
  const auto [crease_angle, is_bare] = use.value_or(MeshUse{});
  return with_format(path, [&](const MeshFormat& format) {
    LoadedScene model{{path}};
    scene::Description& scene = model.description;
    scene.become_model(format.up);
    scene.files.push_back(path);
    MeshFile file = format.read({path, diagnostics, scene, is_bare, !use});
    Faces& faces = file.faces;
    if (faces.positions.empty()) throw Error("none of its points is a finite one");
    if (faces.triangles.empty()) {
      const scene::ObjectId cloud =
          add_point_cloud(faces.positions, faces.colors.values, file.radii, scene);
      scene.objects[scene::Description::root].content = scene::Group{.children = {cloud}};
    } else if (is_bare) {
      scene.add({scene.meshes.add(prepare_mesh(mesh_of(std::move(faces)), crease_angle))});
    } else {
      add_meshes(std::move(file), crease_angle, scene);
    }
    return model;
  });
}

}  // namespace lancer

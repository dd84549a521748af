#include "formats/mesh/read_mesh.h"

#include <map>
#include <set>
#include <span>

#include <fmt/format.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/references.h"
#include "base/text.h"
#include "formats/mesh/checks.h"
#include "formats/mesh/materials.h"
#include "formats/text.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

struct MeshFormat {
  std::string_view extension;
  MeshCheck* check;
  Vec3 up;
  /// Otherwise what Assimp gives is one normal a facet, or its own smoothing.
  bool has_vertex_normals = false;
  /// Assimp turns these from +Z up to +Y up, in the root node.
  bool is_turned = false;
  Coloring coloring = Coloring::none;
};

constexpr Vec3 y_up{0, 1, 0}, z_up{0, 0, 1};
constexpr std::array<MeshFormat, 6> mesh_formats{
    {{".obj", checked_obj, y_up, true, false, Coloring::linear},
     {".ply", checked_ply, y_up, true},
     {".stl", checked_stl, z_up},
     {".3mf", checked_3mf, z_up, false, false, Coloring::srgb},
     {".3ds", nullptr, z_up, false, true, Coloring::srgb},
     {".ase", checked_ase, z_up, false, true, Coloring::srgb}}};

const MeshFormat* find_format(const fs::path& path) {
  const auto* format = std::ranges::find(mesh_formats, lower_case(path.extension().string()),
                                         &MeshFormat::extension);
  return format == mesh_formats.end() ? nullptr : format;
}

/// Calls `read(format, file)`, and puts the file's name to whatever goes wrong.
template <class Read>
auto with_file(const fs::path& path, Diagnostics& diagnostics, Read read) {
  require_file(path);
  try {
    const MeshFormat* format = find_format(path);
    if (format == nullptr) throw Error("its name must end in .obj, .ply, .stl, .3mf, .3ds or .ase");
    if (fs::file_size(path) == 0) throw Error("it is empty");
    const AssimpFile file(
        path, format->check == nullptr ? std::nullopt : format->check(path, diagnostics),
        diagnostics);
    return read(*format, file);
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read the mesh {}: {}", path.string(), cause.what()));
  }
}

/// A small file may place one part very many times, and each becomes a copy.
void require_room_for_copies(const aiScene& file) {
  uint64_t triangles = 0, vertices = 0;
  for (std::vector<const aiNode*> pending{file.mRootNode}; !pending.empty();) {
    const aiNode& node = *pending.back();
    pending.pop_back();
    pending.insert(pending.end(), node.mChildren, node.mChildren + node.mNumChildren);
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      triangles += file.mMeshes[index]->mNumFaces;
      vertices += file.mMeshes[index]->mNumVertices;
    }
  }
  if (std::max(triangles, vertices / 3) > limits::mesh_triangles)
    throw Error(fmt::format("its parts come to more than {} triangles", limits::mesh_triangles));
  require_memory(static_cast<double>(100 * triangles + 30 * vertices), "it");
}

/// Also the images that Lancer has no use for, since an output must not replace those either.
std::vector<fs::path> named_files(const fs::path& path, const AssimpFile& file) {
  std::set<std::string> names;
  for (const aiMaterial* material : std::span(file->mMaterials, file->mNumMaterials)) {
    aiString name;
    for (int use = 0; use <= AI_TEXTURE_TYPE_MAX; ++use) {
      if (material->GetTexture(static_cast<aiTextureType>(use), 0, &name) == AI_SUCCESS)
        names.insert(name.C_Str());
    }
  }
  std::vector<fs::path> files = file.side_files();
  for (const std::string& name : names) {
    if (const auto image = try_referenced_file(name, path)) files.push_back(*image);
  }
  return files;
}

/// By material, or all under the first.
std::map<unsigned, scene::Mesh> gather_faces(const MeshFormat& format, const aiScene& file,
                                             bool by_material) {
  constexpr Affine z_up_from_y_up{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {}};
  require_room_for_copies(file);
  std::map<unsigned, scene::Mesh> meshes;
  std::vector<std::pair<const aiNode*, Affine>> pending{
      {file.mRootNode, format.is_turned ? z_up_from_y_up : Affine{}}};
  while (!pending.empty()) {
    const aiNode& node = *pending.back().first;
    const Affine file_from_node = pending.back().second * to_affine(node.mTransformation);
    pending.pop_back();
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      const aiMesh& part = *file.mMeshes[index];
      append_part(part, file_from_node, format.has_vertex_normals,
                  meshes[by_material ? part.mMaterialIndex : 0]);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      pending.emplace_back(child, file_from_node);
    }
  }
  std::erase_if(meshes, [](const auto& entry) { return entry.second.triangles.empty(); });
  if (meshes.empty()) throw Error("it holds no face; it may be cut short");
  for (auto& [material, mesh] : meshes) {
    for (Rgba& color : mesh.colors) color = {linear_from_srgb(color.rgb), 1};
  }
  return meshes;
}

/// OBJ files are often passed on without it, and are still worth seeing.
void warn_of_missing_library(const fs::path& path, const std::string& name,
                             Diagnostics& diagnostics) {
  const Source source = read_text_file(path);
  const size_t at = source.text.find("mtllib");
  diagnostics.warn_once("mtllib " + name, source,
                        at == std::string::npos ? 0 : static_cast<SourceOffset>(at),
                        fmt::format("cannot find '{}', so the model is left unpainted", name));
}

}  // namespace

bool is_mesh_file(const fs::path& path) { return find_format(path) != nullptr; }

scene::Mesh read_raw_mesh(const fs::path& path, std::vector<fs::path>* files) {
  Diagnostics diagnostics;
  try {
    return with_file(path, diagnostics, [&](const MeshFormat& format, const AssimpFile& file) {
      if (files != nullptr) std::ranges::copy(named_files(path, file), std::back_inserter(*files));
      return std::move(gather_faces(format, *file, false).begin()->second);
    });
  } catch (const Error&) {
    if (diagnostics.all().empty()) throw;
    const Diagnostic& first = diagnostics.all().front();
    throw Error(
        fmt::format("{}:{}:{}: {}", first.path.string(), first.line, first.column, first.message));
  }
}

LoadedScene read_mesh_model(const fs::path& path, Diagnostics& diagnostics, double crease_angle) {
  return with_file(path, diagnostics, [&](const MeshFormat& format, const AssimpFile& file) {
    LoadedScene model{{path}};
    scene::Description& scene = model.description;
    scene.become_model(format.up);
    scene.files = named_files(path, file);
    scene.files.insert(scene.files.begin(), path);
    const bool lacks_library = file.side_files().empty() && !file.missing_files().empty();
    if (lacks_library) warn_of_missing_library(path, file.missing_files().front(), diagnostics);
    MeshMaterials materials(path, *file, lacks_library ? Coloring::none : format.coloring, scene);
    for (auto& [index, mesh] : gather_faces(format, *file, !lacks_library)) {
      const Id<scene::Material> material = materials.read(index, !mesh.colors.empty());
      scene.add({.content = scene.meshes.add(prepare_mesh(std::move(mesh), crease_angle)),
                 .finish = {material},
                 .name = material ? file->mMaterials[index]->GetName().C_Str() : ""});
    }
    return model;
  });
}

}  // namespace lancer

#include "formats/mesh/read_mesh.h"

#include <array>
#include <span>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "math/affine.h"

namespace lancer {
namespace {

struct MeshFormat {
  std::string_view extension;
  /// Otherwise what Assimp gives is one normal a facet, or its own smoothing.
  bool has_vertex_normals;
  /// Assimp turns these from +Z up to +Y up, in the root node.
  bool is_turned;
};

constexpr std::array<MeshFormat, 5> mesh_formats{{{".obj", true, false},
                                                  {".ply", true, false},
                                                  {".stl", false, false},
                                                  {".3ds", false, true},
                                                  {".ase", false, true}}};

const MeshFormat* format_of(const std::filesystem::path& path) {
  const auto* format = std::ranges::find(mesh_formats, lower_case(path.extension().string()),
                                         &MeshFormat::extension);
  return format == mesh_formats.end() ? nullptr : format;
}

Vec3 to_vec3(const aiVector3D& v) { return {v.x, v.y, v.z}; }

Affine to_affine(const aiMatrix4x4& m) {
  return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

void append(const aiMesh& part, const Affine& file_from_part, bool with_normals,
            scene::Mesh& mesh) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices)) {
    const Vec3 position = file_from_part.point(to_vec3(vertex));
    if (!is_finite(position) || max_magnitude(position) > limits::magnitude) {
      throw Error("a vertex is infinite, huge or not a number");
    }
    mesh.positions.push_back(position);
  }
  if (with_normals && part.HasNormals()) {
    const Affine part_from_file = inverse(file_from_part);
    mesh.normals.resize(first);
    for (const aiVector3D& normal : std::span(part.mNormals, part.mNumVertices)) {
      mesh.normals.push_back(narrow(normalize_or(part_from_file.transposed(to_vec3(normal)), {})));
    }
  }
  if (part.HasTextureCoords(0)) {
    mesh.uvs.resize(first);
    for (const aiVector3D& uv : std::span(part.mTextureCoords[0], part.mNumVertices)) {
      mesh.uvs.push_back({uv.x, 1 - uv.y});
    }
  }
  const bool mirrored = determinant(file_from_part) < 0;
  for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    mesh.triangles.push_back({first + face.mIndices[0], first + face.mIndices[mirrored ? 2 : 1],
                              first + face.mIndices[mirrored ? 1 : 2]});
  }
}

const aiScene& import(Assimp::Importer& importer, const std::filesystem::path& path) {
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  // Validation finds indices out of range, which some of Assimp's readers pass on.
  const aiScene* file = importer.ReadFile(path.string(), aiProcess_ValidateDataStructure);
  // Triangulating is slow even with nothing to do, so it runs only if there is a polygon.
  if (file != nullptr &&
      std::ranges::any_of(std::span(file->mMeshes, file->mNumMeshes), [](const aiMesh* part) {
        return (part->mPrimitiveTypes & aiPrimitiveType_POLYGON) != 0;
      })) {
    file = importer.ApplyPostProcessing(aiProcess_Triangulate);
  }
  if (file == nullptr) throw Error(importer.GetErrorString());
  return *file;
}

scene::Mesh gather_faces(const std::filesystem::path& path) {
  const MeshFormat* format = format_of(path);
  if (format == nullptr) throw Error("its name must end in .obj, .ply, .stl, .3ds or .ase");
  Assimp::Importer importer;
  const aiScene& file = import(importer, path);

  scene::Mesh mesh;
  constexpr Affine z_up_from_y_up{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {}};
  std::vector<std::pair<const aiNode*, Affine>> pending{
      {file.mRootNode, format->is_turned ? z_up_from_y_up : Affine{}}};
  while (!pending.empty()) {
    const aiNode& node = *pending.back().first;
    const Affine file_from_node = pending.back().second * to_affine(node.mTransformation);
    pending.pop_back();
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      append(*file.mMeshes[index], file_from_node, format->has_vertex_normals, mesh);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      pending.emplace_back(child, file_from_node);
    }
  }
  if (mesh.triangles.empty()) throw Error("it holds no face; it may be cut short");
  if (!mesh.normals.empty()) mesh.normals.resize(mesh.positions.size());
  if (!mesh.uvs.empty()) mesh.uvs.resize(mesh.positions.size());
  return mesh;
}

}  // namespace

bool is_mesh_file(const std::filesystem::path& path) { return format_of(path) != nullptr; }

scene::Mesh read_raw_mesh(const std::filesystem::path& path) {
  require_file(path);
  try {
    return gather_faces(path);
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read the mesh {}: {}", path.string(), cause.what()));
  }
}

}  // namespace lancer

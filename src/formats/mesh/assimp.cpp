// The two formats of 3ds Max, which Assimp decodes.

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "base/files.h"
#include "formats/mesh/lines.h"
#include "formats/mesh/mesh_file.h"
#include "formats/text.h"

namespace lancer {
namespace {

Affine to_affine(const aiMatrix4x4& m) {
  return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

template <class T>
std::optional<T> property(const aiMaterial& given, const char* key, unsigned use, unsigned index) {
  T value{};
  return given.Get(key, use, index, value) == AI_SUCCESS ? std::optional(value) : std::nullopt;
}

void append_part(const aiMesh& part, const Affine& frame, Faces& faces) {
  require_room_for_triangles(static_cast<double>(faces.triangles.size() + part.mNumFaces));
  const auto first = static_cast<uint32_t>(faces.positions.size());
  for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices))
    faces.positions.push_back(frame.point({vertex.x, vertex.y, vertex.z}));
  if (part.HasTextureCoords(0)) {
    faces.uvs.values.resize(first);
    for (const aiVector3D& uv : std::span(part.mTextureCoords[0], part.mNumVertices))
      faces.uvs.values.push_back(std::isfinite(uv.x + uv.y) ? Vec2f{uv.x, 1 - uv.y} : Vec2f{});
  }
  const auto first_color = static_cast<uint32_t>(faces.colors.values.size());
  if (part.HasVertexColors(0)) {
    for (const aiColor4D& color : std::span(part.mColors[0], part.mNumVertices))
      faces.colors.values.push_back({{color.r, color.g, color.b}, 1});
  }
  faces.begin_part(part.mMaterialIndex, faces.triangles.size());
  const bool mirrored = determinant(frame) < 0;
  for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    const auto from = [&](uint32_t start) {
      return Corners{start + face.mIndices[0], start + face.mIndices[mirrored ? 2 : 1],
                     start + face.mIndices[mirrored ? 1 : 2]};
    };
    if (part.HasVertexColors(0))
      faces.colors.set_corners(faces.triangles.size(), from(first_color));
    faces.triangles.push_back(from(first));
  }
}

Faces gather_faces(const aiScene& file) {
  // Assimp turns these formats from +Z up to +Y up, in the root node.
  constexpr Affine z_up_from_y_up{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {}};
  Faces faces;
  std::vector<std::pair<const aiNode*, Affine>> pending{{file.mRootNode, z_up_from_y_up}};
  while (!pending.empty()) {
    const aiNode& node = *pending.back().first;
    const Affine file_from_node = pending.back().second * to_affine(node.mTransformation);
    pending.pop_back();
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes))
      append_part(*file.mMeshes[index], file_from_node, faces);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
      pending.emplace_back(child, file_from_node);
  }
  if (faces.triangles.empty()) throw Error("it holds no face; it may be cut short");
  require_sound_positions(faces.positions);
  if (!faces.uvs.values.empty()) faces.uvs.values.resize(faces.positions.size());
  if (faces.colors.corners.empty()) faces.colors = {};
  decode_colors(faces.colors.values, 1);
  return faces;
}

class MaterialReader {
 public:
  explicit MaterialReader(const MeshJob& job) : job_(job), images_(job.scene, job.diagnostics) {}

  MeshFile::Part read(const aiMaterial& given) {
    for (int use = 0; use <= AI_TEXTURE_TYPE_MAX; ++use) {
      if (aiString name; given.GetTexture(static_cast<aiTextureType>(use), 0, &name) == AI_SUCCESS)
        images_.find(name.C_Str(), job_.path);
    }
    if (job_.is_bare || given.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME)) return {};
    scene::Material material = values_of(given);
    add_maps(given, material);
    return {as_utf8(given.GetName().C_Str()), job_.scene.materials.add(material)};
  }

 private:
  static scene::Material values_of(const aiMaterial& given) {
    const auto color = [&](const char* key, unsigned use, unsigned index) {
      const aiColor3D found = property<aiColor3D>(given, key, use, index).value_or(aiColor3D(0));
      return linear_from_srgb(max(black, {found.r, found.g, found.b}));
    };
    scene::Material material = scene::plastic(color(AI_MATKEY_COLOR_DIFFUSE));
    material.emission = color(AI_MATKEY_COLOR_EMISSIVE);
    if (const float exponent = property<float>(given, AI_MATKEY_SHININESS).value_or(-1);
        exponent >= 0) {
      material.roughness =
          is_black(color(AI_MATKEY_COLOR_SPECULAR)) ? 0.8F : roughness_of_exponent(exponent);
    }
    const float opacity = property<float>(given, AI_MATKEY_OPACITY).value_or(1);
    material.alpha = opacity > 0 ? std::min(opacity, 1.0F) : 0;
    return material;
  }

  void add_maps(const aiMaterial& given, scene::Material& material) {
    material.color_map = map_of(given, aiTextureType_DIFFUSE, true);
    if (material.color_map) material.diffuse = white;
    material.emission_map = map_of(given, aiTextureType_EMISSIVE, true);
    if (material.emission_map && is_black(material.emission)) material.emission = white;
    material.alpha_map = map_of(given, aiTextureType_OPACITY, false);
    if (const Id<scene::TextureMap> map = map_of(given, aiTextureType_HEIGHT, false)) {
      const bool is_normals = images_.looks_like_normals(job_.scene.texture_maps[map].texture);
      (is_normals ? material.normal_map : material.bump_map) = map;
    }
  }

  Id<scene::TextureMap> map_of(const aiMaterial& given, aiTextureType use, bool holds_color) {
    aiString name;
    std::array<aiTextureMapMode, 3> modes{};
    if (given.GetTexture(use, 0, &name, nullptr, nullptr, nullptr, nullptr, modes.data()) !=
        AI_SUCCESS)
      return {};
    const Id<scene::Texture> texture = images_.read(name.C_Str(), {job_.path}, 0);
    if (!texture) return {};
    const auto wrap = [](aiTextureMapMode mode) {
      if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
      return mode == aiTextureMapMode_Clamp ? Wrap::clamp : Wrap::repeat;
    };
    return job_.scene.texture_maps.add({.texture = texture,
                                        .wrap_u = wrap(modes[0]),
                                        .wrap_v = wrap(modes[1]),
                                        .linear_filter = true,
                                        .holds_color = holds_color});
  }

  const MeshJob& job_;
  MeshImages images_;
};

MeshFile decode(const MeshJob& job, std::string_view bytes, const char* extension) {
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  // Validation finds indices out of range, which Assimp's readers pass on.
  const aiScene* decoded = importer.ReadFileFromMemory(bytes.data(), bytes.size(),
                                                       aiProcess_ValidateDataStructure, extension);
  if (decoded == nullptr) {
    const std::string cause = importer.GetErrorString();
    throw Error(cause == std::bad_alloc().what() ? "there is not enough memory"
                                                 : cause.substr(0, 200));
  }
  MeshFile file{gather_faces(*decoded)};
  MaterialReader materials(job);
  for (const aiMaterial* material : std::span(decoded->mMaterials, decoded->mNumMaterials))
    file.parts.push_back(materials.read(*material));
  return file;
}

/// Assimp believes an ASE file's counts, and takes one that is cut short for whole.
void check_ase(const Source& source, Diagnostics& diagnostics) {
  Lines lines(source.text);
  double promised = 0;
  int64_t depth = 0;
  while (lines.next_line()) {
    const std::string keyword = lower_case(lines.word());
    if (keyword.starts_with("*mesh_num") || keyword == "*material_count" ||
        keyword == "*numsubmtls") {
      lines.has_word();
      const SourceOffset place = lines.offset();
      const double count = lines.number().value_or(0);
      promised += count;
      if (count < 0 || promised > static_cast<double>(source.text.size()))
        fail_at(source, place, "the file is too small to hold this many; it may be cut short",
                diagnostics);
    }
    depth += (lines.rest().ends_with('{') ? 1 : 0) - (keyword == "}" ? 1 : 0);
  }
  if (depth > 0) lines.error(lines.place(), "the file ends inside a block; it may be cut short");
  lines.report(source, diagnostics);
  diagnostics.stop_on_errors(source);
}

}  // namespace

MeshFile read_3ds(const MeshJob& job) {
  return decode(job, read_file(job.path, limits::scene_file_bytes), "3ds");
}

MeshFile read_ase(const MeshJob& job) {
  const Source source = read_text_file(job.path);
  check_ase(source, job.diagnostics);
  return decode(job, source.text, "ase");
}

}  // namespace lancer

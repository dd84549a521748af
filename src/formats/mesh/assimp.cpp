#include "formats/mesh/assimp.h"

#include <span>

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/references.h"
#include "base/text.h"
#include "formats/mesh/checks.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

/// Finds side files as a scene's are found, opens only ordinary ones, and notes which.
class NotingFiles : public Assimp::IOSystem {
 public:
  NotingFiles(fs::path main, std::optional<std::string> content, std::vector<fs::path>& found,
              std::vector<std::string>& missing, Diagnostics& diagnostics)
      : main_(std::move(main)),
        content_(std::move(content)),
        found_(found),
        missing_(missing),
        diagnostics_(diagnostics) {}

  /// Once Assimp has read it.
  void free_content() { content_.reset(); }

  bool Exists(const char* name) const override { return disk_.Exists(name); }
  char getOsSeparator() const override { return disk_.getOsSeparator(); }
  void Close(Assimp::IOStream* file) override { disk_.Close(file); }

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (name == main_) return content_ ? stream_of(*content_) : disk_.Open(name, mode);
    const std::optional<fs::path> path = try_referenced_file(as_written(name), main_);
    if (!path) {
      missing_.push_back(fs::path(name).filename().string());
      return nullptr;
    }
    found_.push_back(*path);
    if (lower_case(main_.extension().string()) != ".obj") return disk_.Open(path->c_str(), mode);
    library_ = checked_mtl(*path, diagnostics_).value_or("");
    return stream_of(library_);
  }

 private:
  static Assimp::IOStream* stream_of(const std::string& bytes) {
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  }

  /// Assimp puts the main file's folder before a name, even before a whole path.
  std::string_view as_written(std::string_view name) const {
    const std::string folder = (main_.parent_path() / "").string();
    return name.substr(name.starts_with(folder) ? folder.size() : 0);
  }

  Assimp::DefaultIOSystem disk_;
  fs::path main_;
  std::optional<std::string> content_;
  std::vector<fs::path>& found_;
  std::vector<std::string>& missing_;
  Diagnostics& diagnostics_;
  std::string library_;
};

Vec3 to_vec3(const aiVector3D& v) { return {v.x, v.y, v.z}; }

void append_uvs(const aiMesh& part, size_t first, scene::Mesh& mesh) {
  constexpr unsigned most_sets = 4;
  for (unsigned set = 0; set < most_sets && part.HasTextureCoords(set); ++set) {
    if (set > mesh.more_uvs.size()) mesh.more_uvs.emplace_back();
    std::vector<Vec2f>& uvs = set == 0 ? mesh.uvs : mesh.more_uvs[set - 1];
    uvs.resize(first);
    for (const aiVector3D& uv : std::span(part.mTextureCoords[set], part.mNumVertices))
      uvs.push_back(std::isfinite(uv.x + uv.y) ? Vec2f{uv.x, 1 - uv.y} : Vec2f{});
  }
  if (!mesh.uvs.empty()) mesh.uvs.resize(mesh.positions.size());
  for (std::vector<Vec2f>& uvs : mesh.more_uvs) uvs.resize(mesh.positions.size());
}

void append_colors(const aiMesh& part, size_t first, scene::Mesh& mesh) {
  const auto share = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
  if (part.HasVertexColors(0)) {
    mesh.colors.resize(first, {white, 1});
    for (const aiColor4D& color : std::span(part.mColors[0], part.mNumVertices))
      mesh.colors.push_back({{share(color.r), share(color.g), share(color.b)}, share(color.a)});
  }
  if (!mesh.colors.empty()) mesh.colors.resize(mesh.positions.size(), {white, 1});
}

}  // namespace

AssimpFile::AssimpFile(const fs::path& path, std::optional<std::string> content,
                       Diagnostics& diagnostics) {
  const fs::path whole = fs::absolute(path);
  auto* files =
      new NotingFiles(whole, std::move(content), side_files_, missing_files_, diagnostics);
  importer_.SetIOHandler(files);
  importer_.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  // Validation finds indices out of range, which some of Assimp's readers pass on.
  scene_ = importer_.ReadFile(whole.string(), aiProcess_ValidateDataStructure);
  files->free_content();
  // Triangulating is slow even with nothing to do, so it runs only if there is a polygon.
  if (scene_ != nullptr &&
      std::ranges::any_of(std::span(scene_->mMeshes, scene_->mNumMeshes), [](const aiMesh* part) {
        return (part->mPrimitiveTypes & aiPrimitiveType_POLYGON) != 0;
      })) {
    scene_ = importer_.ApplyPostProcessing(aiProcess_Triangulate);
  }
  if (scene_ != nullptr) return;
  const std::string cause = importer_.GetErrorString();
  throw Error(cause == std::bad_alloc().what() ? "there is not enough memory"
                                               : cause.substr(0, 200));
}

void append_part(const aiMesh& part, const Affine& frame, bool with_normals, scene::Mesh& mesh) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices)) {
    const Vec3 position = frame.point(to_vec3(vertex));
    if (!is_finite(position) || max_magnitude(position) > limits::magnitude) {
      throw Error(fmt::format("vertex {} is infinite, huge or not a number",
                              mesh.positions.size() - first));
    }
    mesh.positions.push_back(position);
  }
  if (with_normals && part.HasNormals()) {
    const Affine back = inverse(frame);
    mesh.normals.resize(first);
    for (const aiVector3D& normal : std::span(part.mNormals, part.mNumVertices))
      mesh.normals.push_back(narrow(normalize_or(back.transposed(to_vec3(normal)), {})));
  }
  if (!mesh.normals.empty()) mesh.normals.resize(mesh.positions.size());
  append_uvs(part, first, mesh);
  append_colors(part, first, mesh);
  const bool mirrored = determinant(frame) < 0;
  for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    mesh.triangles.push_back({first + face.mIndices[0], first + face.mIndices[mirrored ? 2 : 1],
                              first + face.mIndices[mirrored ? 1 : 2]});
  }
}

Bitmap decode_embedded(const aiTexture& image) {
  // Assimp gives the size of an image that is still encoded as a width with no height.
  const size_t size = image.mHeight == 0 ? image.mWidth : 0;
  return as_texture(decode_bitmap({reinterpret_cast<const std::byte*>(image.pcData), size},
                                  std::string("embedded.") + image.achFormatHint));
}

}  // namespace lancer

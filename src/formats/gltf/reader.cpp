#include "formats/gltf/reader.h"

#include <ranges>
#include <span>

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "formats/gltf/materials.h"
#include "formats/gltf/pose.h"

namespace lancer::gltf {
namespace {

using scene::Description;
using scene::ObjectId;

scene::Camera read_camera(const Json& entry) {
  scene::Camera camera{.up = Vec3{0, 1, 0}};
  double aspect = 0;
  if (const Json* box = child(entry, "orthographic")) {
    camera.orthographic_height = 2 * std::abs(box->at("ymag").get<double>());
    if (*camera.orthographic_height == 0) throw Error("a camera's ymag is 0");
    aspect = 2 * std::abs(box->at("xmag").get<double>()) / *camera.orthographic_height;
  } else {
    camera.field_of_view = entry.at("perspective").at("yfov");
    if (camera.field_of_view <= 0 || camera.field_of_view >= pi)
      throw Error("a camera's yfov is not between 0 and pi");
    aspect = entry["perspective"].value("aspectRatio", 0.0);
  }
  const auto side = [](double pixels) {
    return std::max(1, static_cast<int>(std::lround(pixels)));
  };
  const auto [width, height] = camera.size;
  if (aspect > 0)
    camera.size = aspect * height > width ? ImageSize{width, side(width / aspect)}
                                          : ImageSize{side(height * aspect), height};
  return camera;
}

/// Candela and lux, taken as they are. Our lights give a white surface their colour, which takes π
/// times that.
scene::Light read_light(const Json& entry) {
  const std::string type = entry.at("type");
  scene::Light light{
      .kind = type == "directional" ? scene::LightKind::directional : scene::LightKind::point,
      .color = std::max(0.0, entry.value("intensity", 1.0)) / pi * color_in(entry, "color", white),
      .attenuation = {0, 0, 1}};
  if (type != "spot") return light;
  const Json cone = entry.value("spot", Json::object());
  light.kind = scene::LightKind::spot;
  light.cutoff = std::clamp(cone.value("outerConeAngle", pi / 4), 0.0, pi / 2);
  light.soft_edge = light.cutoff - std::clamp(cone.value("innerConeAngle", 0.0), 0.0, light.cutoff);
  return light;
}

class ModelReader {
 public:
  ModelReader(const File& file, Description& scene)
      : file_(file), scene_(scene), materials_(file, scene), parts_(file.decoded()->mNumMeshes) {}

  void read() {
    std::vector pending{
        std::pair<const aiNode*, ObjectId>(file_.decoded()->mRootNode, Description::root)};
    while (!pending.empty()) {
      const auto [node, parent] = pending.back();
      pending.pop_back();
      const Affine frame = to_affine(node->mTransformation);
      if (determinant(frame) == 0) continue;  // That is how animations hide things.
      const Json* entry = file_.entry("nodes", node->mName);
      const ObjectId id =
          entry == nullptr
              ? parent
              : scene_.add({.parent_from_object = frame, .name = entry->value("name", "")}, parent);
      for (const unsigned part : std::span(node->mMeshes, node->mNumMeshes)) add_part(part, id);
      if (entry != nullptr) add_camera_and_light(*entry, id);
      for (const aiNode* next :
           std::span(node->mChildren, node->mNumChildren) | std::views::reverse)
        pending.emplace_back(next, id);
    }
    if (scene_.meshes.size() == 0) throw Error("its scene holds no triangle");
  }

 private:
  /// A skin's joints place it, and its own node does not.
  void add_part(unsigned index, ObjectId node) {
    const aiMesh& part = *file_.decoded()->mMeshes[index];
    if ((part.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) {
      file_.warn("mode", "points and lines have no surface, and are left out");
      return;
    }
    std::optional<scene::Object>& object = parts_[index];
    if (!object) object = read_part(part);
    scene_.add(*object, part.HasBones() ? Description::root : node);
  }

  scene::Object read_part(const aiMesh& part) {
    file_.require_all_faces(part);
    scene::Mesh mesh;
    append_part(part, {}, true, mesh);
    apply_morphs(part, mesh);
    if (part.HasBones()) apply_skin(part, *file_.decoded()->mRootNode, mesh);
    if (!std::ranges::all_of(mesh.positions, [](Vec3 position) { return is_finite(position); }))
      throw Error("a morph target or a skin moves a vertex to infinity");
    mesh = prepare_mesh(std::move(mesh), 0);
    const Json* material =
        file_.entry("materials", file_.decoded()->mMaterials[part.mMaterialIndex]->GetName());
    const scene::Finish finish = materials_.finish(material, mesh);
    return {.content = scene_.meshes.add(std::move(mesh)),
            .finish = finish,
            .name = material == nullptr ? "" : material->value("name", "")};
  }

  void add_camera_and_light(const Json& entry, ObjectId node) {
    const Json& json = file_.json();
    if (const Json* index = child(entry, "camera"); index != nullptr && scene_.cameras.size() == 0)
      scene_.add({scene_.cameras.add(read_camera(json.at("cameras").at(whole(*index))))}, node);
    if (const Json* use = extension(entry, "KHR_lights_punctual")) {
      const Json& lights = json.at("extensions").at("KHR_lights_punctual").at("lights");
      scene_.add({scene_.lights.add(read_light(lights.at(whole(use->at("light")))))}, node);
    }
  }

  const File& file_;
  Description& scene_;
  Materials materials_;
  std::vector<std::optional<scene::Object>> parts_;  ///< Each use shares the mesh.
};

}  // namespace

bool is_gltf_file(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".gltf" || extension == ".glb";
}

LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics) {
  require_file(path);
  const auto failure = [&](std::string_view cause) {
    return Error(fmt::format("cannot read the model {}: {}", path.string(), cause));
  };
  try {
    const File file(path, diagnostics);
    LoadedScene model{{path}};
    model.description.become_model({0, 1, 0});
    model.description.materials[Description::default_material] = scene::plastic(grey(0.25F));
    model.description.files = file.side_files();
    model.description.files.insert(model.description.files.begin(), path);
    ModelReader(file, model.description).read();
    return model;
  } catch (const Error& cause) {
    throw failure(cause.what());
  } catch (const Json::exception& cause) {
    const std::string_view text = cause.what();
    throw failure(fmt::format("it is not valid glTF:{}", text.substr(text.find(']') + 1)));
  }
}

}  // namespace lancer::gltf

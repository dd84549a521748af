#include "formats/gltf/attachments.h"

#include "base/limits.h"
#include "formats/gltf/materials.h"
#include "scene/rig.h"

namespace lancer::gltf {

scene::Camera read_camera(Json entry) {
  scene::Camera camera{.up = Vec3{0, 1, 0}};
  const Json box = entry["orthographic"];
  const Json lens = box ? box : entry["perspective"];
  double aspect = lens["aspectRatio"].number_or(0);
  if (box) {
    const double half_height = std::abs(box["ymag"].number());
    if (half_height < 1 / limits::magnitude || half_height > limits::magnitude)
      box["ymag"].fail("must not be 0, or past 1e15");
    camera.orthographic_height = 2 * half_height;
    aspect = std::abs(box["xmag"].number()) / half_height;
  } else {
    camera.field_of_view = lens["yfov"].number();
    if (camera.field_of_view <= 0 || camera.field_of_view >= pi)
      lens["yfov"].fail("must be between 0 and pi");
  }
  camera.near = std::clamp(lens["znear"].number_or(0), 0.0, limits::magnitude);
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
scene::Light read_light(Json entry) {
  const std::string& type = entry["type"].text();
  scene::Light light{
      .kind = type == "directional" ? scene::LightKind::directional : scene::LightKind::point,
      .color =
          std::max(0.0, entry["intensity"].number_or(1)) / pi * color_or(entry["color"], white),
      .attenuation = {0, 0, 1}};
  if (type != "spot") return light;
  const Json cone = entry["spot"];
  light.kind = scene::LightKind::spot;
  light.cutoff = std::clamp(cone["outerConeAngle"].number_or(pi / 4), 0.0, pi / 2);
  light.soft_edge =
      light.cutoff - std::clamp(cone["innerConeAngle"].number_or(0), 0.0, light.cutoff);
  return light;
}

std::vector<Affine> read_instances(const File& file, Buffers& buffers, Json node) {
  const Json attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
  std::optional<size_t> count;
  const auto find = [&](const char* name, size_t width) -> std::optional<Accessor> {
    if (!attributes[name]) return std::nullopt;
    Accessor accessor(attributes[name].in(file["accessors"]), width, width, buffers);
    if (count && accessor.size() != count)
      attributes[name].fail("has another count than the others");
    count = accessor.bounded().size();
    return accessor;
  };
  const std::optional<Accessor> translations = find("TRANSLATION", 3);
  const std::optional<Accessor> rotations = find("ROTATION", 4);
  const std::optional<Accessor> scales = find("SCALE", 3);
  const auto vector_in = [](const std::optional<Accessor>& accessor, size_t i, Vec3 otherwise) {
    if (!accessor) return otherwise;
    const auto [x, y, z] = accessor->get<3>(i);
    return Vec3{x, y, z};
  };
  std::vector<Affine> frames;
  for (size_t i = 0; i < count.value_or(1); ++i) {
    const Quaternion turn{vector_in(rotations, i, {}), rotations ? rotations->get<4>(i)[3] : 1};
    const Affine frame =
        scene::frame_of(vector_in(translations, i, {}), turn, vector_in(scales, i, splat(1)));
    if (!is_finite(frame.x + frame.y + frame.z + frame.origin))
      attributes.fail("place a copy with a number that is infinite or not a number");
    if (const std::optional<Affine> visible = scene::invertible(frame)) frames.push_back(*visible);
  }
  return frames;
}

}  // namespace lancer::gltf

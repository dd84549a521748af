#include "scene/studio.h"

namespace lancer::scene {

View frame_whole(Camera camera, const Bounds& subject, Vec3 up) {
  constexpr double filled_share = 0.9;
  // With +Z up, the front of a model faces -Y; with +Y up it faces +Z.
  const Affine floor_plan =
      look_at(normalize(up), {}, up == Vec3{0, 1, 0} ? Vec3{0, 0, -1} : Vec3{0, 1, 0});
  const Affine turn = look_at(floor_plan.vector({0.55, -0.75, 0.45}), {}, up);

  const double slope_y = filled_share * std::tan(camera.field_of_view / 2);
  const double slope_x = slope_y * camera.size.width / camera.size.height;
  double distance = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const Vec3 p = turn.transposed(subject.corner(corner) - subject.center());
    distance = std::max(distance, p.z + std::max(std::abs(p.x) / slope_x, std::abs(p.y) / slope_y));
  }
  camera.target_distance = distance;
  return {camera, translation(subject.center() + distance * turn.z) * turn};
}

std::vector<Light> studio_lights(const View& view) {
  const auto from = [&](Vec3 in_camera_space, Rgb color) {
    return Light{.kind = LightKind::directional,
                 .color = color,
                 .direction = -normalize(view.world_from_camera.vector(in_camera_space))};
  };
  return {from({-0.5, 0.65, 0.6}, {0.78F, 0.76F, 0.72F}),
          from({0.8, 0.05, 0.6}, {0.22F, 0.24F, 0.27F}),
          from({0.3, 0.8, -0.5}, grey(0.15F)),
          {.kind = LightKind::ambient, .color = grey(0.2F)}};
}

}  // namespace lancer::scene

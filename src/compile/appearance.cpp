#include "compile/appearance.h"

namespace lancer::compile {
namespace {

kernel::Material compile_material(const scene::Material& material) {
  return {.diffuse = material.diffuse,
          .ambient = material.ambient.value_or(black),
          .specular = material.specular,
          .mirror = material.mirror,
          .transparent = material.transparent,
          .absorption = material.absorption,
          .emission = material.emission,
          .exponent = material.exponent,
          .refraction_index = material.refraction_index,
          .color_map = material.color_map.index,
          .bump_map = material.bump_map.index,
          .ambient_is_diffuse = !material.ambient};
}

kernel::TextureMap compile_map(const scene::TextureMap& map, const Bitmap& bitmap) {
  return {.bytes = bitmap.bytes.empty() ? nullptr : bitmap.bytes.data(),
          .floats = bitmap.floats.data(),
          .width = bitmap.size.width,
          .height = bitmap.size.height,
          .tile = map.tile,
          .mode = static_cast<kernel::TextureMode>(map.mode),
          .linear_filter = map.linear_filter,
          .has_bump_height = map.height.has_value(),
          .bump_height = map.height.value_or(0)};
}

kernel::Light compile_light(const scene::Light& light) {
  return {.color = light.color,
          .position = light.position,
          .direction = light.direction,
          .attenuation = narrow(light.attenuation),
          .radius = light.radius,
          .cos_cutoff = light.cutoff < pi ? std::cos(light.cutoff) : -2,
          .spot_exponent = static_cast<float>(light.spot_exponent),
          .shadow_samples = static_cast<uint32_t>(square(light.sampling.value_or(0))),
          .is_directional = light.kind == scene::LightKind::directional,
          .is_spot = light.kind == scene::LightKind::spot};
}

kernel::Camera compile_camera(const scene::View& view) {
  const scene::Camera& camera = view.camera;
  const Affine& frame = view.world_from_camera;
  const double height = camera.orthographic_height.value_or(2 * std::tan(camera.field_of_view / 2));
  return {.position = frame.origin,
          .axes = {frame.x, frame.y, frame.z},
          .center = {camera.size.width / 2.0, camera.size.height / 2.0},
          .pixel_size = height / camera.size.height,
          .lens_radius = camera.aperture / 2,
          .focus_distance = camera.focus_distance.value_or(camera.target_distance.value_or(1)),
          .is_orthographic = camera.orthographic_height.has_value()};
}

}  // namespace

Appearance::Appearance(const scene::Description& scene, std::span<const scene::Light> lights,
                       const scene::View& view)
    : constants_{.background = scene.background,
                 .fog = {static_cast<kernel::FogKind>(scene.fog.kind), scene.fog.color,
                         scene.fog.start, scene.fog.end, scene.fog.density},
                 .camera = compile_camera(view),
                 .local_viewer = scene.light_model.local_viewer,
                 .two_sided = scene.light_model.two_sided} {
  materials_.reserve(scene.materials.size());
  for (const scene::Material& material : scene.materials) {
    materials_.push_back(compile_material(material));
    constants_.has_absorption |= !is_black(material.absorption) && !is_black(material.transparent);
    constants_.has_emission |= !is_black(material.emission);
    brightest_ = std::max(brightest_, max_component(material.emission));
  }
  for (const scene::Texture& texture : scene.textures) bitmaps_.push_back(texture.bitmap);
  for (const scene::TextureMap& map : scene.texture_maps)
    maps_.push_back(compile_map(map, *bitmaps_[map.texture.index]));

  brightest_ =
      std::max({brightest_, max_component(scene.background), max_component(scene.fog.color)});
  for (const scene::Light& light : lights) {
    if (light.kind == scene::LightKind::ambient) {
      constants_.ambient += light.color;
    } else {
      lights_.push_back(compile_light(light));
    }
    brightest_ += max_component(light.color);
  }
}

kernel::Scene Appearance::with(const Geometry& geometry) const {
  kernel::Scene scene = constants_;
  scene.geometry = geometry.view();
  scene.materials = materials_;
  scene.maps = maps_;
  scene.lights = lights_;
  scene.has_clear_parts = !geometry.clear.shapes.empty() || !geometry.clear.mesh_bounds.is_empty();
  return scene;
}

}  // namespace lancer::compile

#include "compile/appearance.h"

#include "compile/lights/sky_directions.h"
#include "compile/materials/media.h"

namespace lancer::compile {
namespace {

kernel::Light compile_light(const scene::Light& light) {
  const double cos_cutoff = light.cutoff < pi ? std::cos(light.cutoff) : -2;
  return {.color = light.color,
          .position = light.position,
          .direction = light.direction,
          .attenuation = narrow(light.attenuation),
          .radius = light.radius,
          .cos_cutoff = cos_cutoff,
          .edge_steepness =
              1 / std::max(1e-30, light.soft_edge > 0
                                      ? std::cos(light.cutoff - light.soft_edge) - cos_cutoff
                                      : 0),
          .spot_exponent = static_cast<float>(light.spot_exponent),
          .shadow_samples = static_cast<uint32_t>(square(light.sampling.value_or(0))),
          .is_directional = light.kind == scene::LightKind::directional,
          .is_spot = light.kind == scene::LightKind::spot,
          .has_quartic_edge = light.has_quartic_edge};
}

}  // namespace

kernel::Camera compile_camera(const scene::View& view) {
  const scene::Camera& camera = view.camera;
  const Affine& frame = view.world_from_camera;

  return {.position = frame.origin,
          .axes = {frame.x, frame.y, frame.z},
          .center = {camera.size.width / 2.0, camera.size.height / 2.0},
          .pixel_size = camera.pixel_size(),
          .pixel_aspect = camera.pixel_aspect,
          .shift = camera.orthographic_height ? Vec2{} : camera.shift,
          .lens_radius = camera.aperture / 2,
          .focus_distance = camera.focus_distance.value_or(camera.target_distance.value_or(1)),
          .near = camera.near,
          .is_orthographic = camera.orthographic_height.has_value()};
}

Appearance::Appearance(const scene::Description& description, const Geometry& geometry,
                       const scene::Lighting& lighting, scene::Mode mode, const Appearance* earlier)
    : materials_(compile_materials(description, mode,
                                   earlier != nullptr ? &earlier->materials_ : nullptr)),
      mode_(mode),
      backdrop_albedo_(lighting.backdrop_albedo) {
  const std::vector<scene::Light>& lights = lighting.lights;
  const scene::Fog& fog = description.fog;
  scene_.geometry = geometry.view();
  scene_.is_path_traced = mode == scene::Mode::path;
  materials_.fill(scene_);
  if (const Id<scene::Material> air = description.atmosphere.medium)
    scene_.atmosphere = {scene_.materials[air.index].medium,
                         atmosphere_ball(description, geometry, lights)};
  scene_.fog = {fog.kind, fog.color, fog.start, fog.end, fog.density};

  scene_.local_viewer = description.light_model.local_viewer;
  scene_.two_sided = description.light_model.two_sided || mode == scene::Mode::path;
  scene_.has_clear_primitives =
      !geometry.clear.shapes.empty() || !geometry.clear.mesh_bounds.is_empty();
  for (const kernel::Material& material : scene_.materials)
    brightest_ = std::max(brightest_, max_component(material.emission));

  const bool has_environment = std::ranges::any_of(lights, [](const scene::Light& light) {
    return light.kind == scene::LightKind::environment;
  });
  scene_.background = has_environment ? black : description.background;
  brightest_ = std::max({brightest_, max_component(scene_.background), max_component(fog.color)});
  for (const scene::Light& light : lights) add_light(light, description.uses_srgb(mode), earlier);
  for (const ImageLight& each : image_lights_) {
    kernel::Environment& sky = environments_.emplace_back(each.tables->view());
    sky.color = each.light.color;
    sky.frame = each.light.frame;
  }
  scene_.lights = lights_;
  scene_.environments = environments_;
  scene_.sampled_environments =
      std::ranges::stable_partition(environments_, &kernel::Environment::is_sampled).begin() -
      environments_.begin();
  if (lighting.backdrop != scene::Backdrop::none) {
    scene_.hides_environments = true;
    scene_.background = lighting.backdrop == scene::Backdrop::floor
                            ? open_floor_color(lighting.up)
                            : (1 / lighting.metered_gain) * backdrop_albedo_;
  }
  if (mode == scene::Mode::path) emitters_ = compile_emitters(geometry, scene_);
  if (mode == scene::Mode::classic) sky_directions_ = sky_directions(scene_);
  scene_.emitters = emitters_.view();
  scene_.sky_directions = sky_directions_;
}

Rgb Appearance::open_floor_color(Vec3 up) const {
  Rgb light = scene_.ambient;
  for (const kernel::Light& each : lights_) {
    if (each.is_directional) light += std::max(0.0, -dot(each.direction, up)) * each.color;
  }
  for (const kernel::Environment& sky : environments_)
    light += mode_ == scene::Mode::path && sky.is_sampled() ? white_floor_color(sky, up)
                                                            : white_surface_color(sky, up);
  return backdrop_albedo_ * light;
}

void Appearance::add_light(const scene::Light& light, bool srgb, const Appearance* earlier) {
  brightest_ += max_component(light.color);
  if (light.kind == scene::LightKind::ambient) {
    scene_.ambient += light.color;
  } else if (light.kind != scene::LightKind::environment) {
    lights_.push_back(compile_light(light));
  } else if (light.image) {
    image_lights_.push_back({light, srgb, tables_for(light, srgb, earlier)});
  } else if (light.disc_radius) {
    environments_.push_back(
        {.color = light.color, .frame = light.frame, .disc = 1 - std::cos(*light.disc_radius)});
  } else {
    // Scattered rays sample a uniform sky perfectly, so it needs no light samples.
    for (Rgb* total :
         {&scene_.ambient, &scene_.background, &scene_.mirrored_background, &scene_.uniform_sky})
      *total += light.color;
  }
}

std::shared_ptr<const EnvironmentTables> Appearance::tables_for(const scene::Light& light,
                                                                bool srgb,
                                                                const Appearance* earlier) const {
  if (earlier != nullptr && earlier->mode_ == mode_) {
    for (const ImageLight& old : earlier->image_lights_) {
      if (old.light.image == light.image && old.light.is_room == light.is_room && old.srgb == srgb)
        return old.tables;
    }
  }
  return std::make_shared<EnvironmentTables>(light, map_of(*light.image, srgb), mode_);
}

}  // namespace lancer::compile

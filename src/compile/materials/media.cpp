#include "compile/materials/media.h"

#include "scene/stage.h"

namespace lancer::compile {
namespace {

/// The albedo of one scattering that gives a thick slab this colour. It inverts van de Hulst's
/// colour = (1 - s)(1 - 0.139 s)/(1 + 1.17 s), where s² is 1 - albedo.
float single_scattering_albedo(float color) {
  color = std::clamp(color, 0.0F, 1.0F);
  const float b = 1.139F + 1.17F * color;
  return std::max(0.0F,
                  1 - square((b - std::sqrt(b * b - 4 * 0.139F * (1 - color))) / (2 * 0.139F)));
}

kernel::Medium subsurface_medium(const scene::Material& material) {
  const auto [r, g, b] = max(material.layers->subsurface_radius, grey(1e-15F));
  const Rgb extinction{1 / r, 1 / g, 1 / b};
  const Rgb color = material.diffuse;
  return {.extinction = extinction,
          .scattering =
              extinction * Rgb{single_scattering_albedo(color.r), single_scattering_albedo(color.g),
                               single_scattering_albedo(color.b)},
          .is_subsurface = true};
}

}  // namespace

std::optional<kernel::Medium> MediumCompiler::operator()(Id<scene::Material> id) {
  const scene::Material& material = scene_.materials[id];
  if (!material.has_medium()) {
    if (!material.has_subsurface() || mode_ != scene::Mode::path) return std::nullopt;
    kernel::Medium medium = subsurface_medium(material);
    medium.material = id.index;
    return medium;
  }
  kernel::Medium medium{.extinction = material.absorption + material.scattering,
                        .scattering = material.scattering,
                        .asymmetry = std::clamp(material.phase_asymmetry, -0.999F, 0.999F),
                        .material = id.index,
                        .density_map = material.density_map.index,
                        .max_density = material.density_map ? upper_bound(material.density_map) : 1,
                        .is_volume = material.model == MaterialModel::volume};
  if (!(medium.max_density * max_component(medium.extinction) > 1e-30F)) return std::nullopt;
  if (!material.density_map) return medium;
  const scene::TextureMap& map = scene_.texture_maps[material.density_map];
  const Affine world_from_space = map.space == TextureSpace::object ? first_frame_of(id) : Affine{};
  medium.texture_from_world = inverse(world_from_space);
  if (map.pattern == Pattern::grid && is_black(map.first.color))
    medium.bounds = world_from_space * map.frame * Bounds{{}, splat(1)};
  return medium;
}

/// Validation has bounded the depth of a graph.
float MediumCompiler::upper_bound(Id<scene::TextureMap> id) {  // NOLINT(misc-no-recursion)
  if (const auto known = upper_bounds_.find(id); known != upper_bounds_.end()) return known->second;
  const scene::TextureMap& map = scene_.texture_maps[id];
  if (map.pattern == Pattern::image) return 1;
  const float first =
      max_component(map.first.color) * (map.first.map ? upper_bound(map.first.map) : 1);
  const float second =
      max_component(map.second.color) * (map.second.map ? upper_bound(map.second.map) : 1);
  float most = std::max(first, second);
  if (map.pattern == Pattern::product) most = first * second;
  if (map.pattern == Pattern::grid)
    most = std::max(first, second * std::ranges::max(map.grid->values));
  if (map.pattern == Pattern::ramp) {
    most = 0;
    for (const scene::RampStop& stop : map.stops) most = std::max(most, max_component(stop.color));
  }
  return upper_bounds_[id] = most;
}

Affine MediumCompiler::first_frame_of(Id<scene::Material> id) {
  if (!frames_) {
    std::map<Id<scene::Material>, Affine>& frames = frames_.emplace();
    traverse(scene_, placed_root(scene_),
             [&](const scene::Placed& placed, const scene::Object& object) {
               for (const Id<scene::Material> side : {object.finish.front, object.finish.back}) {
                 if (side && scene_.materials[side].density_map)
                   frames.try_emplace(side, placed.world_from_object);
               }
               return true;
             });
  }
  return frames_->try_emplace(id).first->second;
}

kernel::Ball atmosphere_ball(const scene::Description& scene, const Geometry& geometry,
                             std::span<const scene::Light> lights) {
  Bounds all = geometry.bounds;
  for (const scene::Light& light : lights) {
    if (light.has_position()) all = merge(all, light.position);
  }
  const std::optional<scene::View> view = scene::find_stage(scene).view;
  const Vec3 eye = view ? view->world_from_camera.origin : Vec3{};
  if (all.is_empty()) all = merge(merge(all, eye), Vec3{});
  if (scene.atmosphere.radius) return {all.center(), *scene.atmosphere.radius};
  if (std::ranges::all_of(lights, &scene::Light::has_position)) return {{}, infinity};
  return {all.center(), std::max(all.diagonal(), view ? 1.1 * length(eye - all.center()) : 0)};
}

}  // namespace lancer::compile

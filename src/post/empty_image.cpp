#include "post/empty_image.h"

#include <atomic>

#include "render/probe.h"

namespace lancer::post {
namespace {

using render::Pixel;
using render::Probe;
using render::ProbeHit;
using render::Setup;

/// What the rays of a coarse grid meet first. The studio's floor does not count.
struct ViewStatistics {
  int rays = 0, hits = 0, from_inside = 0, with_color = 0;
};

ViewStatistics sample_view(const Setup& setup) {
  constexpr int side = 16;
  const kernel::Scene& scene = setup.scene();
  const ImageSize size = setup.size();
  Probe probe(setup);
  ViewStatistics view{.rays = side * side};
  for (int i = 0; i < view.rays; ++i) {
    const auto [row, column] = std::div(i, side);
    const Vec2 point{(column + 0.5) * size.width / side, (row + 0.5) * size.height / side};
    const std::optional<ProbeHit> first = probe.first_hit(camera_ray(scene.camera, point, {}));
    if (!first || first->hit.primitive == setup.geometry().floor) continue;
    const kernel::Material& material = scene.materials[first->surface.material];
    ++view.hits;
    if (first->is_opaque && first->surface.is_inner) ++view.from_inside;
    if (!is_black(material.diffuse + material.specular + material.mirror + material.transparent))
      ++view.with_color;
  }
  return view;
}

/// The grid may miss something small, so every pixel is tried.
bool any_pixel_meets_a_shape(const Setup& setup) {
  std::atomic<bool> meets = false;
  look_through_pixels(setup, [&](Pixel /*pixel*/, const ProbeHit& found) {
    if (found.hit.primitive != setup.geometry().floor) meets = true;
  });
  return meets;
}

bool has_open_medium(const kernel::Scene& scene) {
  return scene.atmosphere.medium != kernel::none ||
         std::ranges::any_of(scene.media, &kernel::Medium::is_volume);
}

std::string why_empty(const Setup& setup) {
  const compile::Geometry& geometry = setup.geometry();
  if (geometry.primitives.size() == (geometry.floor == kernel::none ? 0 : 1)) {
    return geometry.section ? "the section cuts everything away"
                            : "the scene has no shape, or only ones that have no size or are "
                              "wholly cut away";
  }
  const Affine& camera = setup.view.world_from_camera;
  if (geometry.bounds.is_empty()) return "nothing is in view; turn the camera";
  return (inverse(camera) * geometry.bounds).low.z > 0
             ? "nothing is in view, since all is behind the camera; --view iso frames the whole"
             : "nothing is in view, or it is too small to see; --view iso frames the whole";
}

std::string why_black(const Setup& setup, const ViewStatistics& view, const Image& picture) {
  const kernel::Scene& scene = setup.scene();
  const bool is_path = setup.mode == scene::Mode::path;
  const bool has_light = !scene.lights.empty() || !scene.environments.empty() ||
                         scene.has_emission || !is_black(scene.ambient);
  if (std::ranges::any_of(picture.pixels(), [](Rgba pixel) { return !is_black(pixel.rgb); }))
    return "the light that reaches the camera is too faint; brighten it, or raise --exposure";
  if (!has_light) return "the scene has no light";
  if ((is_path ? setup.path.max_bounces : setup.classic.depth) == 0)
    return "a depth of 0 shows only what emits light";
  if (view.hits > 0 && view.with_color == 0) return "all that is in view has a black material";
  return "no light reaches what is in view; look for a light that is inside a solid, behind the "
         "shapes, or turned away";
}

}  // namespace

std::optional<std::string> diagnose_empty_image(const Setup& setup, const Image& picture) {
  const auto all_pixels = [&](auto holds) { return std::ranges::all_of(picture.pixels(), holds); };
  const bool is_dark =
      setup.classic.shading <= kernel::Shading::textures && all_pixels([&](Rgba pixel) {
        return max_component(displayed(setup.view_transform, pixel.rgb)) < 0.5F / 255;
      });
  const Rgb corner = picture.at(0, 0).rgb;
  const bool is_even = is_dark || all_pixels([&](Rgba pixel) {
                         return max_component(max(pixel.rgb - corner, corner - pixel.rgb)) <=
                                1e-3F * max_component(corner);
                       });
  const bool has_backdrop =
      setup.geometry().floor != kernel::none || !setup.scene().environments.empty();
  if (!is_even && !has_backdrop) return std::nullopt;

  const ViewStatistics view = sample_view(setup);
  // The probes meet no medium, and see only the instant at which a shutter opens.
  const bool may_show_more = has_open_medium(setup.scene()) || (setup.shutter && !is_even);
  if (view.hits == 0 && !may_show_more && !any_pixel_meets_a_shape(setup))
    return "the picture is empty: " + why_empty(setup);
  if (is_even && view.from_inside == view.rays)
    return "the picture is blank: the camera is inside a solid; move it out, or see the whole "
           "with --view iso";
  if (is_dark) return "the picture is black: " + why_black(setup, view, picture);
  return std::nullopt;
}

}  // namespace lancer::post

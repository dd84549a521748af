#pragma once

#include "kernel/classic/visibility.h"
#include "kernel/materials/fresnel.h"

namespace lancer::kernel {

/// Whitted's ray tracer, with OpenGL's lights and fog:
///
///   colour = E + (1 - T)·A·ambient
///          + Σ lights:  visible·C·((1 - T)·D·(N·L) + S·(R·V)^e)
///          + (M + T·F)·mirrored ray + T·(1 - F)·refracted ray
///
/// A first ray tracer calls itself for the last line. Here a ray instead carries the weight that
/// its colour has in the pixel, and adds to the pixel directly. That lets many rays go through each
/// stage together, and be traced in packets.
template <class Tracer, class Observer>
class ClassicIntegrator {
 public:
  ClassicIntegrator(const Scene& scene, const ClassicSettings& settings, Tracer& tracer,
                    Observer& observer, ClassicWorkspace& work)
      : scene_(scene), settings_(settings), tracer_(tracer), observer_(observer), work_(work) {}

  /// Finds the colours of the workspace's first `count` samples.
  void render(int count) {
    start_at_camera(count);
    do {
      tracer_.intersect(work_.rays, work_.hits);
      work_.shade_count = 0;
      for (int i = 0; i < work_.rays.count; ++i) {
        work_.hits[i].part == none ? miss(work_.branches[i]) : arrive(i);
      }
      for (uint32_t light = 0; light < scene_.lights.size(); ++light) shine(light);
      if (settings_.shows(Shading::mirrors)) {
        for (int i = 0; i < work_.shade_count; ++i) scatter(work_.shades[i]);
      }
    } while (take_waiting_rays());
  }

 private:
  void add(const Branch& branch, Term term, Rgb color, uint32_t light = none) {
    work_.colors[branch.sample] += branch.weight * color;
    observer_.term(branch.id, term, light, branch.weight * color);
  }

  void start_at_camera(int count) {
    work_.rays.count = count;
    for (int i = 0; i < count; ++i) {
      work_.rays.set(i, classic_camera_ray(scene_.camera, settings_, work_.samples[i]), infinity);
    }
    PerRay<uint32_t> media;
    find_media(scene_, tracer_, work_.rays, work_.walk, media);
    for (int i = 0; i < count; ++i) {
      work_.colors[i] = black;
      work_.branches[i] = {.medium = settings_.shows(Shading::mirrors) ? media[i] : none,
                           .id = observer_.ray(none, RayKind::camera, work_.rays[i], white),
                           .sample = static_cast<uint16_t>(i)};
    }
  }

  /// As in the lab, a mirror shows black where it shows no object.
  void miss(Branch& branch) {
    if (branch.mirrored || !settings_.shows(Shading::flat)) return;
    if (branch.medium != none)
      branch.weight *= surviving(scene_.materials[branch.medium], infinity);
    add(branch, Term::background, scene_.background);
  }

  /// Everything at a hit that needs no further ray.
  void arrive(int i) {
    Shade& shade = work_.shades[work_.shade_count];
    const Ray ray = work_.rays[i];
    const double distance = work_.rays.reach[i];
    shade.surface = describe(scene_, ray, distance, work_.hits[i], detail());
    shade.branch = work_.branches[i];
    observer_.hit(shade.branch.id, distance, shade.surface);
    const Material& material = scene_.materials[shade.surface.material];
    if (!settings_.shows(Shading::diffuse)) {
      add(shade.branch, Term::data, unlit_view(shade.surface, material, distance));
      return;
    }
    dim_along_ray(shade.branch, shade.surface, distance);
    if (scene_.has_emission) add(shade.branch, Term::emission, material.emission);
    if (shade.branch.depth >= settings_.depth) return;

    const bool has_texture = material.color_map != none && settings_.shows(Shading::textures);
    const Rgb diffuse =
        has_texture ? textured(scene_.maps[material.color_map], shade.surface.uv, material.diffuse)
                    : material.diffuse;
    const Rgb opacity = settings_.shows(Shading::mirrors) ? white - material.transparent : white;
    add(shade.branch, Term::ambient,
        opacity * (material.ambient_is_diffuse ? diffuse : material.ambient) * scene_.ambient);

    shade.incoming = ray.direction;
    shade.lit_normal =
        shade.surface.is_front || scene_.two_sided ? shade.surface.normal : -shade.surface.normal;
    shade.mirrored_view =
        reflect(scene_.local_viewer ? ray.direction : -scene_.camera.axes.z, shade.lit_normal);
    shade.diffuse = opacity * diffuse;
    shade.specular = settings_.shows(Shading::phong) ? material.specular : black;
    shade.exponent = material.exponent;
    ++work_.shade_count;
  }

  /// Absorption and fog between a ray's origin and its hit.
  void dim_along_ray(Branch& branch, const Surface& surface, double distance) {
    if (surface.bounds_medium && settings_.shows(Shading::mirrors))
      branch.medium = surface.medium_before;
    if (branch.medium != none)
      branch.weight *= surviving(scene_.materials[branch.medium], distance);
    if (scene_.fog.kind == FogKind::off || !settings_.shows(Shading::textures)) return;
    const double clear = clarity(scene_.fog, distance);
    add(branch, Term::fog, (1 - clear) * scene_.fog.color);
    branch.weight = clear * branch.weight;
  }

  /// Phong's model, with the mirrored light R and the viewer V.
  static Rgb reflectance(const Shade& shade, Vec3 to_light) {
    const double n_dot_l = dot(shade.lit_normal, to_light);
    if (n_dot_l <= 0) return black;
    const Rgb diffuse = n_dot_l * shade.diffuse;
    if (is_black(shade.specular)) return diffuse;
    const auto r_dot_v = static_cast<float>(std::max(0.0, dot(shade.mirrored_view, to_light)));
    return diffuse + grey(std::pow(r_dot_v, shade.exponent)) * shade.specular;
  }

  /// Adds one light to every hit.
  void shine(uint32_t light) {
    int count = 0;
    for (int i = 0; i < work_.shade_count; ++i) {
      const Shade& shade = work_.shades[i];
      const Incidence in = incidence(scene_.lights[light], shade.surface.position);
      const Rgb unshadowed = in.color * reflectance(shade, in.direction);
      if (!is_black(unshadowed)) work_.terms[count++] = {i, in.direction, in.distance, unshadowed};
    }
    if (settings_.shows(Shading::shadows)) {
      Visibility(scene_, settings_, tracer_, observer_, work_, light).measure(count);
    }
    for (const LightTerm& term : std::span(work_.terms).first(count)) {
      const Rgb visible = term.rays == 0 ? white : (1.0 / term.rays) * term.transmitted;
      add(work_.shades[term.shade].branch, Term::light, visible * term.unshadowed, light);
    }
  }

  /// Sends on the mirrored and the refracted ray.
  void scatter(const Shade& shade) {
    const Surface& surface = shade.surface;
    const Material& material = scene_.materials[surface.material];
    Rgb mirror = material.mirror;
    if (material.is_clear()) {
      const Vec3 normal =
          dot(surface.normal, shade.incoming) < 0 ? surface.normal : surface.face_normal;
      const auto [fresnel, direction] =
          refract(shade.incoming, normal, relative_index(scene_, surface));
      mirror += fresnel * material.transparent;
      branch_off(shade, RayKind::refracted, direction, (1 - fresnel) * material.transparent);
    }
    if (!is_black(mirror))
      branch_off(shade, RayKind::mirrored, reflect(shade.incoming, surface.normal), mirror);
  }

  void branch_off(const Shade& shade, RayKind kind, Vec3 direction, Rgb share) {
    const Surface& surface = shade.surface;
    const bool refracted = kind == RayKind::refracted;
    Branch branch = shade.branch;
    branch.weight *= share;
    branch.mirrored |= !refracted;
    branch.route = 3 * branch.route + (refracted ? 2 : 1);
    ++branch.depth;
    if (refracted && surface.bounds_medium) branch.medium = surface.medium_after;
    if (!can_add_color(branch)) return;

    const Vec3 side = refracted ? -surface.face_normal : surface.face_normal;
    const Ray ray{surface.departure(side), keep_on_side(direction, side)};
    branch.id = observer_.ray(branch.id, kind, ray, branch.weight);
    work_.waiting[work_.waiting_count++] = {ray, branch};
  }

  /// The last ray of a chain lights nothing, but still sees emitters, fog and the background.
  bool can_add_color(const Branch& branch) const {
    if (!(max_component(branch.weight) > settings_.least_weight)) return false;
    return branch.depth < settings_.depth || !branch.mirrored || scene_.has_emission ||
           scene_.fog.kind != FogKind::off;
  }

  bool take_waiting_rays() {
    const size_t count = std::min<size_t>(work_.waiting_count, batch_size);
    work_.waiting_count -= count;
    work_.rays.count = 0;
    for (const WaitingRay& next : work_.waiting.subspan(work_.waiting_count, count)) {
      work_.branches[work_.rays.add(next.ray)] = next.branch;
    }
    return count > 0;
  }

  Detail detail() const {
    if (settings_.shading == Shading::uv) return Detail::charted;
    return settings_.shading >= Shading::textures ? Detail::textured : Detail::smooth;
  }

  Rgb unlit_view(const Surface& surface, const Material& material, double distance) const {
    const auto as_color = [](Vec3 v) {
      const Vec3f narrowed = narrow(v);
      return Rgb{narrowed.x, narrowed.y, narrowed.z};
    };
    switch (settings_.shading) {
      case Shading::normals:
        return as_color(splat(0.5) + 0.5 * surface.normal);
      case Shading::uv:
        return as_color({surface.uv.x, surface.uv.y, 0});
      case Shading::depth:
        return as_color(splat(distance));
      default:
        return material.diffuse;
    }
  }

  const Scene& scene_;
  const ClassicSettings& settings_;
  Tracer& tracer_;
  Observer& observer_;
  ClassicWorkspace& work_;
};

}  // namespace lancer::kernel

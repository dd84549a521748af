#pragma once

#include "device/cpu/classic/camera_rays.h"
#include "device/cpu/classic/lighting.h"
#include "device/cpu/classic/single_scattering.h"
#include "device/cpu/classic/sky_visibility.h"
#include "device/cpu/classic/visibility.h"
#include "device/cpu/rounded_edges.h"

namespace lancer::cpu {

/// Classic mode, whose formula is in kernel/integrator/classic/whitted.h. There a ray calls itself
/// for the mirrored and the refracted ray. Here it instead carries the weight that its colour has
/// in the pixel, and adds to the pixel directly. That lets many rays go through each stage
/// together.
template <class Tracer, class Observer>
class ClassicIntegrator {
 public:
  ClassicIntegrator(const Scene& scene, const ClassicSettings& settings, Tracer& tracer,
                    Observer& observer, ClassicWorkspace& work)
      : scene_(scene), settings_(settings), tracer_(tracer), observer_(observer), work_(work) {}

  /// Finds the colours of the workspace's first `count` samples.
  void render(int count) {
    work_.waiting_count = 0;
    work_.out_of_room = false;
    start_at_camera(count);
    do {
      tracer_.intersect(work_.rays, work_.hits);
      work_.points.count = 0;
      work_.points.any_specular = work_.points.any_lift = false;
      for (int i = 0; i < work_.rays.count; ++i) {
        work_.hits[i].primitive == none ? shade_miss(i) : shade_hit(i);
      }
      if (work_.points.count > 0) add_lights();
    } while (!work_.out_of_room && take_waiting_rays());
  }

 private:
  void add(const Branch& branch, Term term, Rgb color) {
    work_.colors[branch.sample] += branch.weight * color;
    observer_.term(branch.id, term, none, branch.weight * color);
  }

  void start_at_camera(int count) {
    aim_camera_rays(scene_.camera, settings_, work_.samples, count, work_.rays);
    PerRay<uint32_t> media;
    find_media(scene_, tracer_, work_.rays, work_.walk, media);
    for (int i = 0; i < count; ++i) {
      work_.colors[i] = black;
      work_.branches[i] = {.medium = settings_.shows(Shading::mirrors) ? media[i] : none,
                           .id = observer_.ray(none, RayKind::camera, work_.rays[i], white),
                           .sample = static_cast<uint16_t>(i)};
    }
  }

  void shade_miss(int i) {
    if (!settings_.shows(Shading::flat)) return;
    Branch& branch = work_.branches[i];
    if (!scene_.media.empty()) cross_media(branch, work_.rays[i], infinity);
    if (branch.medium != none)
      branch.weight *= transmittance(scene_.materials, branch.medium, infinity);
    add(branch, Term::background,
        background_color(scene_, work_.rays.direction[i], branch.mirrored));
  }

  /// All of the formula at one hit, but for the sum over the lights.
  void shade_hit(int i) {
    Branch& branch = work_.branches[i];
    const Ray ray = work_.rays[i];
    const double distance = work_.rays.t_max[i];
    SurfaceInteraction surface =
        compute_interaction(scene_, ray, distance, work_.hits[i], detail());
    if (scene_.has_rounded_edges && detail() == Detail::textured) [[unlikely]]
      round_edges(scene_, tracer_, true, ray.direction, surface);
    observer_.hit(branch.id, distance, work_.hits[i], surface);
    const Material& material = scene_.materials[surface.material];
    if (!settings_.shows(Shading::diffuse)) {
      const double depth = distance + distance_to_near_plane(scene_.camera, ray.direction);
      add(branch, Term::data, unlit_view(surface, material, depth));
      observer_.end(branch.id, Ending::step);
      return;
    }
    dim_along_ray(branch, ray, surface, distance);
    const bool textures = settings_.shows(Shading::textures);
    const PhongMaterial phong = textures ? phong_at(scene_, material, surface, ray.direction)
                                         : phong_material(scene_, material, untextured(material));
    if (scene_.has_emission)
      add(branch, Term::emission,
          textures ? emission_at(scene_, material, surface) : material.emission);
    if (phong.alpha < 1 && settings_.shows(Shading::mirrors))
      pass_cut_out(branch, surface, ray.direction, phong.alpha);
    if (branch.depth >= settings_.depth || is_black(branch.weight)) {
      observer_.end(branch.id, is_black(branch.weight) ? Ending::faint : Ending::depth);
      return;
    }

    const Rgb opacity = settings_.shows(Shading::mirrors) ? white - phong.transparent : white;
    Rgb ambient = opacity * ambient_term(scene_, material, phong, surface.normal);
    if (!scene_.sky_directions.empty() && settings_.shows(Shading::shadows)) [[unlikely]]
      ambient = opacity * ambient_term(scene_, material, phong, surface.normal,
                                       open_sky(branch, surface, ambient));
    add(branch, Term::ambient, ambient);
    await_lights(i, surface, phong, opacity * phong.diffuse);
    if (is_black(phong.mirror) && is_black(phong.transparent)) {
      observer_.end(branch.id, Ending::diffuse);
    } else if (settings_.shows(Shading::mirrors)) {
      scatter(branch, ray.direction, surface, material, phong);
    } else {
      observer_.end(branch.id, Ending::step);
    }
  }

  uint64_t key_of(const Branch& branch) const {
    const PixelSample& sample = work_.samples[branch.sample];
    return hash(pixel_key(~settings_.seed, sample), uint64_t{branch.route} << 32U | sample.index);
  }

  [[gnu::noinline, gnu::flatten]] Rgb open_sky(const Branch& branch,
                                               const SurfaceInteraction& surface, Rgb unshadowed) {
    if (is_black(unshadowed)) return white;
    return SkyVisibility(scene_, settings_, tracer_, work_, surface, branch.medium)
        .measure(key_of(branch), 2 * max_component(branch.weight * unshadowed));
  }

  [[gnu::noinline]] void cross_media(Branch& branch, const Ray& ray, double distance) {
    if (!settings_.shows(Shading::textures)) return;
    const auto shift = static_cast<float>(0.999 * uniform_point(key_of(branch)).x);
    for_each_stretch(
        scene_, tracer_, ray, branch.medium, distance, [&](const Stretch<double>& stretch, double) {
          add(branch, Term::in_scatter,
              single_scattering(scene_, settings_, tracer_, work_, stretch, branch.medium, shift));
          branch.weight *= marched_transmittance(stretch, 32);
        });
  }

  /// Where a surface is cut out the ray goes on, and no depth is spent.
  void pass_cut_out(Branch& branch, const SurfaceInteraction& surface, Vec3 direction,
                    float alpha) {
    Branch rest = branch;
    rest.weight = (1 - alpha) * branch.weight;
    branch.weight = alpha * branch.weight;
    if (max_component(rest.weight) > settings_.min_weight)
      send(rest, surface, RayKind::refracted, direction);
  }

  /// Media and fog between a ray's origin and its hit.
  void dim_along_ray(Branch& branch, const Ray& ray, const SurfaceInteraction& surface,
                     double distance) {
    if (surface.bounds_medium && settings_.shows(Shading::mirrors))
      branch.medium = surface.medium_before;
    if (!scene_.media.empty()) [[unlikely]]
      cross_media(branch, ray, distance);
    if (branch.medium != none)
      branch.weight *= transmittance(scene_.materials, branch.medium, distance);
    if (scene_.fog.kind == FogKind::off || !settings_.shows(Shading::textures)) return;
    const double clear = clarity(scene_.fog, distance);
    add(branch, Term::fog, (1 - clear) * scene_.fog.color);
    branch.weight = clear * branch.weight;
  }

  void await_lights(int ray, const SurfaceInteraction& surface, const PhongMaterial& material,
                    Rgb diffuse) {
    LitPoints& points = work_.points;
    const int i = points.count++;
    // One-sided lighting treats a back face as if it were the front.
    const double side = surface.is_front || scene_.two_sided ? 1 : -1;
    const Vec3 view = scene_.local_viewer ? work_.rays.direction[ray] : -scene_.camera.axes.z;
    const Rgb specular = settings_.shows(Shading::phong) ? material.specular : black;
    points.position.set(i, surface.position);
    points.normal.set(i, side * surface.normal);
    points.mirrored_view.set(i, reflect(view, surface.normal));
    points.diffuse.set(i, diffuse);
    points.specular.set(i, specular);
    points.exponent[i] = material.exponent;
    points.offset_origin.set(i, surface.offset_origin(side));
    points.ray_offset[i] = surface.ray_offset;
    points.lift[i] = side > 0 ? surface.lift : Vec3{};
    points.geometric_normal[i] = surface.geometric_normal;
    points.ray[i] = ray;
    points.any_specular |= !is_black(specular);
    points.any_lift |= surface.lift != Vec3{};
  }

  /// The sum over the lights, for all the hits at once.
  void add_lights() {
    ClassicWorkspace& work = work_;
    const int count = work.points.count;
    const auto branch = [&](int i) -> const Branch& { return work.branches[work.points.ray[i]]; };
    const auto term = [&](int i) { return work.lighting.visible[i] * work.lighting.unshadowed[i]; };
    for (int i = 0; i < count; ++i) {
      work.lit.set(i, black);
      work.lighting.visible.set(i, white);
    }
    for (uint32_t light = 0; light < scene_.lights.size(); ++light) {
      find_phong_terms(scene_.lights[light], work);
      if (settings_.shows(Shading::shadows))
        Visibility(scene_, settings_, tracer_, observer_, work, light).measure();
      for (int i = 0; i < count; ++i) work.lit.set(i, work.lit[i] + term(i));
      for (int i = 0; i < count; ++i)
        observer_.term(branch(i).id, Term::light, light, branch(i).weight * term(i));
    }
    for (int i = 0; i < count; ++i) work.colors[branch(i).sample] += branch(i).weight * work.lit[i];
  }

  /// Sends on the mirrored and the refracted ray.
  void scatter(const Branch& branch, Vec3 incoming, const SurfaceInteraction& surface,
               const Material& material, const PhongMaterial& phong) {
    Rgb mirror = phong.mirror;
    bool is_trapped = false;
    if (!is_black(phong.transparent)) {
      const auto [fresnel, direction] = refraction_at(scene_, material, surface, incoming);
      mirror += fresnel * phong.transparent;
      if (fresnel < 1) {
        const Rgb share = (1 - fresnel) * phong.transparent;
        branch_off(branch, surface, RayKind::refracted, direction, share,
                   is_free(branch, material, share));
      } else {
        observer_.end(branch.id, Ending::total_reflection);
        is_trapped = true;
      }
    }
    if (!is_black(mirror))
      branch_off(branch, surface, RayKind::mirrored, reflect(incoming, surface.normal), mirror,
                 is_trapped && is_free(branch, material, mirror));
  }

  /// Fainter rays pay, or each pane would double the work.
  bool is_free(const Branch& branch, const Material& glass, Rgb share) const {
    return branch.free_turns < 100 && !settings_.glass_spends_depth &&
           glass.model != MaterialModel::lab && max_component(share * branch.weight) > 0.01F;
  }

  void branch_off(Branch branch, const SurfaceInteraction& surface, RayKind kind, Vec3 direction,
                  Rgb share, bool is_free = false) {
    branch.weight *= share;
    branch.mirrored |= kind == RayKind::mirrored;
    branch.route = 3 * branch.route + static_cast<uint32_t>(kind);
    is_free ? ++branch.free_turns : ++branch.depth;
    if (!(max_component(branch.weight) > settings_.min_weight)) {
      observer_.end(branch.id, Ending::faint);
    } else if (!can_add_color(branch)) {
      observer_.end(branch.id, Ending::depth);
    } else {
      send(branch, surface, kind, direction);
    }
  }

  void send(Branch branch, const SurfaceInteraction& surface, RayKind kind, Vec3 direction) {
    if (work_.waiting_count == work_.waiting.size()) {
      work_.out_of_room = true;
      return;
    }
    const bool crosses = kind == RayKind::refracted;
    if (crosses && surface.bounds_medium) branch.medium = surface.medium_after;
    const Ray ray = surface.spawn_ray(direction, crosses ? -1 : 1);
    branch.id = observer_.ray(branch.id, kind, ray, branch.weight);
    work_.waiting[work_.waiting_count++] = {ray, branch};
  }

  /// The last ray of a chain lights nothing, but still sees emitters, fog and the background.
  bool can_add_color(const Branch& branch) const {
    return branch.depth < settings_.depth || !branch.mirrored || scene_.has_emission ||
           scene_.fog.kind != FogKind::off || !scene_.environments.empty() ||
           !scene_.media.empty() || !is_black(scene_.mirrored_background);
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
    if (settings_.shading == Shading::uv) return Detail::parameterized;
    return settings_.shading >= Shading::textures ? Detail::textured : Detail::smooth;
  }

  Rgb unlit_view(const SurfaceInteraction& surface, const Material& material,
                 double distance) const {
    switch (settings_.shading) {
      case Shading::normals:
        return to_rgb(splat(0.5) + 0.5 * surface.normal);
      case Shading::uv:
        return to_rgb({surface.uv.x, surface.uv.y, 0});
      case Shading::depth:
        return to_rgb(splat(distance));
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

}  // namespace lancer::cpu

#pragma once

#include "kernel/path/direct_light.h"
#include "math/sobol.h"

namespace lancer::kernel {

/// Kajiya's path tracer. At each hit a path adds what the surface emits, samples the lights, and
/// goes on in one direction that the material chooses, until Russian roulette ends it.
///
/// All the paths of a batch take each step together, and the survivors close ranks.
template <class Tracer, class Observer>
class PathIntegrator {
 public:
  PathIntegrator(const Scene& scene, const PathSettings& settings, const PhotonMap& caustics,
                 Tracer& tracer, Observer& observer, PathWorkspace& work)
      : scene_(scene),
        settings_(settings),
        caustics_(caustics),
        tracer_(tracer),
        observer_(observer),
        work_(work),
        direct_(scene, settings, tracer, observer, work) {}

  /// Finds the results of the workspace's first `count` samples.
  void render(int count) {
    start_at_camera(count);
    for (uint32_t step = 1; work_.rays.count > 0; ++step) {
      tracer_.intersect(work_.rays, work_.hits);
      draw_numbers(step);
      const int arrived = work_.rays.count;
      work_.rays.count = 0;
      for (int i = 0; i < arrived; ++i) work_.hits[i].part == none ? miss(i) : arrive(i);
      direct_.flush();
    }
  }

 private:
  /// Roulette leaves the first bounces alone, since they carry most of the light.
  static constexpr int safe_bounces = 2;
  /// After this many, even a path that has lost nothing may end.
  static constexpr int long_path = 200;

  void add(const Path& path, Term term, Rgb color) {
    PathResult& result = work_.results[path.sample];
    result.color += path.weight * color;
    if (path.bounces == 0 && term != Term::caustic) result.seen += path.weight * color;
    observer_.term(path.id, term, none, path.weight * color);
  }

  void draw_numbers(uint32_t step) {
    StepNumbers& numbers = work_.numbers;
    const int count = work_.rays.count;
    const auto draw = [&](uint32_t dimension, PerRay<double> StepNumbers::* x,
                          PerRay<double> StepNumbers::* y) {
      for (int i = 0; i < count; ++i) {
        const Vec2 u = sobol_point(numbers.reversed_index[i], numbers.key[i], 3 * step + dimension);
        (numbers.*x)[i] = u.x;
        (numbers.*y)[i] = u.y;
      }
    };
    draw(0, &StepNumbers::light_x, &StepNumbers::light_y);
    draw(1, &StepNumbers::bsdf_x, &StepNumbers::bsdf_y);
    if (step > safe_bounces || scene_.has_rough_glass)
      draw(2, &StepNumbers::roulette, &StepNumbers::extra);
  }

  void start_at_camera(int count) {
    StepNumbers& numbers = work_.numbers;
    work_.rays.count = count;
    for (int i = 0; i < count; ++i) {
      numbers.key[i] = static_cast<uint32_t>(pixel_key(settings_.seed, work_.samples[i]));
      numbers.reversed_index[i] = reverse_bits(work_.samples[i].index);
    }
    draw_numbers(0);  // The first pair places the sample in its pixel, and the second on the lens.
    for (int i = 0; i < count; ++i) {
      const PixelSample& sample = work_.samples[i];
      const Vec2 on_image{sample.x + 0.5 + settings_.filter.offset(numbers.light_x[i]),
                          sample.y + 0.5 + settings_.filter.offset(numbers.light_y[i])};
      work_.rays.set(i, camera_ray(scene_.camera, on_image, {numbers.bsdf_x[i], numbers.bsdf_y[i]}),
                     infinity);
    }
    PerRay<uint32_t> media;
    find_media(scene_, tracer_, work_.rays, work_.walk, media);
    for (int i = 0; i < count; ++i) {
      work_.results[i] = {};
      work_.paths[i] = {.medium = media[i],
                        .id = observer_.ray(none, RayKind::camera, work_.rays[i], white),
                        .sample = static_cast<uint16_t>(i)};
    }
  }

  /// The camera sees the background, and all other rays the sky of the ambient lights.
  void miss(int i) {
    Path& path = work_.paths[i];
    const Vec3 direction = work_.rays.direction[i];
    if (path.medium != none) path.weight *= surviving(scene_.materials[path.medium], infinity);
    Rgb color = path.bounces == 0 ? scene_.background : scene_.ambient;
    for (const Environment& sky : scene_.environments) {
      color += direct_.scattered_weight(path, path.pdf > 0 ? pdf(sky, direction) : 0) *
               radiance(sky, direction);
    }
    add(path, Term::background, color);
    if (path.wants_guides) work_.results[path.sample].albedo = min(white, path.weight * color);
  }

  void arrive(int i) {
    Path& path = work_.paths[i];
    const Ray ray = work_.rays[i];
    const double distance = work_.rays.reach[i];
    const Surface surface = describe(scene_, ray, distance, work_.hits[i], Detail::textured);
    observer_.hit(path.id, distance, surface);
    dim_along_ray(path, surface, distance);

    const Material& material = scene_.materials[surface.material];
    if (!is_black(material.emission) && !surface.is_inner) {
      add(path, Term::emission,
          direct_.weight_of_hit(path, work_.hits[i], surface.position) *
              emission_at(scene_, material, surface.uv));
    }
    const bool may_bounce = path.bounces < settings_.most_bounces;
    if (!may_bounce && !scene_.has_clear_parts) return;

    const Scatterer scatterer(scene_, surface, ray.direction);
    const Bsdf& bsdf = scatterer.bsdf;
    const Receiver receiver{surface.position, bsdf.glass_share > 0 ? Vec3{} : scatterer.frame.z};
    const StepNumbers& numbers = work_.numbers;
    if (may_bounce && bsdf.wide_share() > 0) {
      direct_.sample_all(path, surface, scatterer, receiver,
                         {numbers.light_x[i], numbers.light_y[i]});
      if (!caustics_.photons.empty()) {
        add(path, Term::caustic,
            gather(caustics_, surface, scatterer, settings_.most_bounces - path.bounces - 1));
      }
    }
    const BsdfSample sample = bsdf.sample({numbers.bsdf_x[i], numbers.bsdf_y[i]}, numbers.extra[i]);
    if (path.wants_guides) note_guides(path, material, surface, bsdf, sample);
    if (sample.bounce == Bounce::absorbed || (!may_bounce && sample.bounce != Bounce::passed))
      return;
    go_on(i, surface, scatterer, receiver, sample);
  }

  /// Fog is not a medium here: as in classic mode, it only veils what the camera sees.
  void dim_along_ray(Path& path, const Surface& surface, double distance) {
    if (surface.bounds_medium) path.medium = surface.medium_before;
    if (path.medium != none) path.weight *= surviving(scene_.materials[path.medium], distance);
    if (scene_.fog.kind == FogKind::off || !path.is_sharp) return;
    const double clear = clarity(scene_.fog, distance);
    add(path, Term::fog, (1 - clear) / path.concentration * scene_.fog.color);
    path.weight = clear * path.weight;
  }

  /// A mirror or a window shows the guides of what is seen in it. A surface that is only partly one
  /// shows its own: picking between the two at random would make noise that the denoiser keeps.
  void note_guides(Path& path, const Material& material, const Surface& surface, const Bsdf& bsdf,
                   const BsdfSample& sample) {
    const bool looks_on = sample.bounce == Bounce::passed ||
                          (sample.bounce > Bounce::scattered && bsdf.wide_share() < 0.05F &&
                           path.bounces < safe_bounces);
    if (looks_on) return;
    path.wants_guides = false;
    PathResult& result = work_.results[path.sample];
    const Rgb color =
        look_of(scene_, material, surface.uv).diffuse + material.transparent + material.mirror;
    result.albedo = min(white, (1 / path.concentration) * path.weight * color);
    result.normal = narrow(surface.normal);
  }

  void go_on(int i, const Surface& surface, const Scatterer& scatterer, const Receiver& receiver,
             const BsdfSample& sample) {
    Path path = work_.paths[i];
    path.weight *= sample.weight;
    const bool crosses = sample.in.z < 0;
    if (crosses && surface.bounds_medium) path.medium = surface.medium_after;
    // Passing straight through is no bounce: a shadow ray from the last one competes as before.
    if (sample.bounce != Bounce::passed) {
      if (crosses) {
        path.weight = square(scatterer.eta) * path.weight;
        path.concentration *= static_cast<float>(square(scatterer.eta));
      }
      path.origin = receiver;
      path.pdf = sample.pdf;
      path.is_sharp &= sample.bounce != Bounce::scattered;
      if (++path.bounces > safe_bounces && !survives(path, work_.numbers.roulette[i])) return;
    }
    if (!(max_component(path.weight) > 0)) return;

    const Ray ray = scatterer.spawn(surface, work_.rays.direction[i], sample);
    const RayKind sharp_kind = crosses ? RayKind::refracted : RayKind::mirrored;
    path.id =
        observer_.ray(path.id, sample.bounce == Bounce::scattered ? RayKind::scattered : sharp_kind,
                      ray, path.weight);
    const int next = work_.rays.add(ray);
    work_.paths[next] = path;
    work_.numbers.key[next] = work_.numbers.key[i];
    work_.numbers.reversed_index[next] = work_.numbers.reversed_index[i];
  }

  /// Russian roulette: a faint path usually ends, and the rare survivor counts for the others.
  static bool survives(Path& path, double u) {
    const float chance = std::min(max_component(path.weight) / path.concentration,
                                  path.bounces < long_path ? 1 : 0.97F);
    if (u >= chance) return false;
    path.weight = (1 / chance) * path.weight;
    return true;
  }

  const Scene& scene_;
  const PathSettings& settings_;
  const PhotonMap& caustics_;
  Tracer& tracer_;
  Observer& observer_;
  PathWorkspace& work_;
  DirectLight<Tracer, Observer> direct_;
};

}  // namespace lancer::kernel

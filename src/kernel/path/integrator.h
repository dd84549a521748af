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
      sort_hits();
      for (const int i : work_.full.rays) find_lobes(i);
      direct_.shine();
      if (!caustics_.photons.empty()) {
        for (const int i : work_.full.lit) add_caustic(i);
      }
      if (!work_.matte.rays.empty()) scatter_matte_hits();
      scatter_full_hits();
      close_ranks();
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
    if (path.is_from_camera && term != Term::caustic) result.seen += path.weight * color;
    if (path.is_sharp && term == Term::caustic) result.caustic += average(path.weight * color);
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

  /// Adds what the rays have found, and lists their hits for the stages that each needs.
  void sort_hits() {
    PathWorkspace& work = work_;
    for (RayList* list : {&work.lit.rays, &work.matte.rays, &work.full.rays, &work.full.lit})
      list->clear();
    // Rays that take the same branches go together.
    RayList missed;
    std::array<RayList, 2> arrived;
    for (int i = 0; i < work.rays.count; ++i) {
      const Hit& hit = work.hits[i];
      missed.add_if(hit.part == none, i);
      arrived[0].add_if(hit.wall != nullptr, i);
      arrived[1].add_if((hit.wall == nullptr) != (hit.part == none), i);
      work.matte.weight.set(i, black);
    }
    for (const int i : missed) miss(i);
    RayList textured;
    for (const RayList& list : arrived) {
      for (const int i : list) arrive(i, textured);
    }
    // By now their texels have had time to come from memory.
    for (const int i : textured) {
      const Surface& surface = work.surfaces[i];
      await_matte_stages(i, surface,
                         look_of(scene_, scene_.materials[surface.material], surface).diffuse);
    }
  }

  /// The camera sees the background, and all other rays the sky of the ambient lights.
  void miss(int i) {
    Path& path = work_.paths[i];
    const Vec3 direction = work_.rays.direction[i];
    work_.rays.reach[i] = RayBatch::ended;
    if (path.medium != none) path.weight *= surviving(scene_.materials[path.medium], infinity);
    Rgb color = path.bounces == 0 ? scene_.background : scene_.ambient;
    for (const Environment& sky : scene_.environments) {
      if (path.bounces == 0 && scene_.hides_environments) break;
      color += direct_.scattered_weight(path, path.pdf > 0 ? pdf(sky, direction) : 0) *
               radiance(sky, direction);
    }
    add(path, Term::background, color);
    if (path.wants_guides) work_.results[path.sample].albedo = min(white, path.weight * color);
  }

  void arrive(int i, RayList& textured) {
    Path& path = work_.paths[i];
    const Ray ray = work_.rays[i];
    const double distance = work_.rays.reach[i];
    const Surface surface = describe(scene_, ray, distance, work_.hits[i], Detail::textured);
    work_.rays.reach[i] = RayBatch::ended;  // Unless the path is sent on.
    observer_.hit(path.id, distance, work_.hits[i], surface);
    dim_along_ray(path, surface, distance);

    const Material& material = scene_.materials[surface.material];
    if (is_single_sided(scene_, surface) && is_unseen(path, surface, material)) {
      send_on(i, {surface.departure(-1), ray.direction}, RayKind::refracted, true);
      return;
    }
    if (!is_black(material.emission) && !surface.is_inner) {
      add(path, Term::emission,
          direct_.weight_of_hit(path, work_.hits[i], surface.position) *
              emission_at(scene_, material, surface));
    }
    if (path.bounces == settings_.most_bounces && !material.is_clear()) {
      observer_.end(path.id, Ending::depth);
      return;
    }
    const bool is_matte = material.is_lambertian && surface.normal == surface.face_normal &&
                          caustics_.photons.empty();
    if (is_matte && !material.has_maps) {
      await_matte_stages(i, surface, material.diffuse);
      return;
    }
    work_.surfaces[i] = surface;
    (is_matte ? textured : work_.full.rays).add(i);
    if (material.has_maps) prefetch_look(scene_, material, surface);
  }

  /// What the camera sees through the back of a face must not lie in that face's shade. For such a
  /// path, the faces that are turned away from the camera are not there from either side.
  bool is_unseen(Path& path, const Surface& surface, const Material& material) const {
    if (material.alpha == 0) {
      path.is_behind_unseen_face |= path.bounces == 0;
      return true;
    }
    return path.is_behind_unseen_face && path.bounces > 0 &&
           dot(surface.face_normal, surface.position - scene_.camera.position) > 0;
  }

  void await_light(int i, const Surface& surface, Vec3 normal, const Sheen& sheen = {}) {
    LitHits& lit = work_.lit;
    lit.departure.set(i, surface.departure(1));
    lit.normal.set(i, normal);
    lit.clearance[i] = surface.clearance;
    lit.sheen[i] = sheen;
    lit.rays.add(i);
  }

  void await_matte_stages(int i, const Surface& surface, Rgb diffuse) {
    Path& path = work_.paths[i];
    if (path.wants_guides) note_guides(path, surface, diffuse);
    work_.matte.weight.set(i, path.weight * lobes::at_most_white(diffuse));
    work_.matte.rays.add(i);
    await_light(i, surface, surface.normal);
  }

  void find_lobes(int i) {
    const Surface& surface = work_.surfaces[i];
    const Scatterer& scatterer = work_.full.scatterers[i] =
        scatterer_at(scene_, surface, work_.rays.direction[i]);
    if (work_.paths[i].bounces == settings_.most_bounces || scatterer.bsdf.wide_share() == 0)
      return;
    work_.full.lit.add(i);
    const Bsdf& bsdf = scatterer.bsdf;
    if (bsdf.glass_share > 0) {
      await_light(i, surface, {});
      return;
    }
    // The guess at the gloss is rough, so no light is left with too small a chance.
    const float share = std::min(0.9F, bsdf.gloss_share / bsdf.wide_share());
    await_light(
        i, surface, scatterer.frame.z,
        {narrow(-work_.rays.direction[i]), static_cast<float>(bsdf.gloss.facets.alpha), share});
  }

  void add_caustic(int i) {
    const Path& path = work_.paths[i];
    const auto report = [&](const Photon& photon, Rgb share) {
      observer_.photon(path.id, photon.position, widen(photon.to_light), path.weight * share);
    };
    add(path, Term::caustic,
        gather(caustics_, work_.surfaces[i], work_.full.scatterers[i],
               settings_.most_bounces - path.bounces - 1, report));
  }

  void scatter_matte_hits() {
    PathWorkspace& work = work_;
    MatteHits& matte = work.matte;
    const int count = work.rays.count;
    for (int i = 0; i < count; ++i) {
      const Vec3 in =
          cosine_around(work.lit.normal[i], {work.numbers.bsdf_x[i], work.numbers.bsdf_y[i]});
      matte.direction.set(i, in);
      matte.pdf[i] = dot(in, work.lit.normal[i]) * (1 / pi);
    }
    for (const int i : matte.rays) {
      Path& path = work.paths[i];
      path.weight = matte.weight[i];
      note_bounce(i, matte.pdf[i]);
      send_on(i, {work.lit.departure[i], matte.direction[i]}, RayKind::scattered,
              survives(path, work.numbers.roulette[i]));
    }
  }

  void scatter_full_hits() {
    FullHits& full = work_.full;
    const StepNumbers& numbers = work_.numbers;
    for (const int i : full.rays)
      full.bounces[i] =
          full.scatterers[i].bsdf.choose({numbers.bsdf_x[i], numbers.bsdf_y[i]}, numbers.extra[i]);
    for (const int i : full.rays)
      full.bounces[i] = full.scatterers[i].bsdf.weighed(full.bounces[i]);
    for (const int i : full.rays) {
      Path& path = work_.paths[i];
      const Bounce bounce = full.bounces[i].bounce;
      const bool may_bounce = path.bounces < settings_.most_bounces;
      if (path.wants_guides && !guides_look_on(path, full.scatterers[i].bsdf, bounce))
        note_guides(path, work_.surfaces[i], full.scatterers[i].color);
      if (bounce == Bounce::absorbed || (!may_bounce && bounce != Bounce::passed)) {
        observer_.end(path.id, may_bounce ? Ending::absorbed : Ending::depth);
      } else {
        go_on(i, work_.surfaces[i], full.scatterers[i], full.bounces[i]);
      }
    }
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
  static bool guides_look_on(const Path& path, const Bsdf& bsdf, Bounce bounce) {
    return bounce == Bounce::passed ||
           (bounce > Bounce::scattered && bsdf.wide_share() < 0.05F && path.bounces < safe_bounces);
  }

  void note_guides(Path& path, const Surface& surface, Rgb color) {
    path.wants_guides = false;
    PathResult& result = work_.results[path.sample];
    result.albedo = min(white, (1 / path.concentration) * path.weight * color);
    result.normal = narrow(surface.normal);
  }

  void go_on(int i, const Surface& surface, const Scatterer& scatterer, const BsdfSample& sample) {
    Path& path = work_.paths[i];
    path.weight *= sample.weight;
    const bool crosses = sample.in.z < 0;
    if (crosses && surface.bounds_medium) path.medium = surface.medium_after;
    // Passing straight through is no bounce: a shadow ray from the last one competes as before.
    if (sample.bounce != Bounce::passed) {
      if (crosses) {
        path.weight = square(scatterer.eta) * path.weight;
        path.concentration *= static_cast<float>(square(scatterer.eta));
      }
      note_bounce(i, sample.pdf);
      if (!survives(path, work_.numbers.roulette[i])) return;
    }
    const RayKind sharp_kind = crosses ? RayKind::refracted : RayKind::mirrored;
    send_on(i, scatterer.spawn(surface, work_.rays.direction[i], sample),
            sample.bounce == Bounce::scattered ? RayKind::scattered : sharp_kind, true);
  }

  void note_bounce(int i, double pdf) {
    Path& path = work_.paths[i];
    path.origin = work_.lit.receiver(i);
    path.pdf = pdf;
    path.is_sharp &= pdf == 0;
    ++path.bounces;
  }

  /// Russian roulette: a faint path usually ends, and the rare survivor counts for the others.
  /// The square root, which Cycles uses too, gave the least error for the time.
  bool survives(Path& path, double u) {
    const float strength = average(path.weight) / path.concentration;
    bool is_alive = strength > 0;
    if (path.bounces > safe_bounces) {
      const float chance = std::min(std::sqrt(2 * strength), path.bounces < long_path ? 1 : 0.97F);
      path.weight = (1 / chance) * path.weight;
      is_alive = u < chance;
    }
    if (!is_alive) observer_.end(path.id, strength > 0 ? Ending::roulette : Ending::absorbed);
    return is_alive;
  }

  void send_on(int i, const Ray& ray, RayKind kind, bool is_alive) {
    Path& path = work_.paths[i];
    path.is_from_camera = false;
    work_.rays.set(i, ray, is_alive ? infinity : RayBatch::ended);
    if (is_alive) path.id = observer_.ray(path.id, kind, ray, path.weight);
  }

  /// With no branch, since nothing predicts which paths have ended.
  void close_ranks() {
    PathWorkspace& work = work_;
    int kept = 0;
    for (int i = 0; i < work.rays.count; ++i) {
      const double reach = work.rays.reach[i];
      work.rays.set(kept, work.rays[i], reach);
      work.paths[kept] = work.paths[i];
      work.numbers.key[kept] = work.numbers.key[i];
      work.numbers.reversed_index[kept] = work.numbers.reversed_index[i];
      kept += reach < 0 ? 0 : 1;
    }
    work.rays.count = kept;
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

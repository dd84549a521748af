#pragma once

#include "device/cpu/path/workspace.h"
#include "math/random.h"

namespace lancer::cpu {

/// Samples the lights at each lit hit, and traces their shadow rays.
template <class Tracer, class Observer>
class DirectLight {
 public:
  DirectLight(const Scene& scene, const PathSettings& settings, Tracer& tracer, Observer& observer,
              PathWorkspace& work)
      : scene_(scene), settings_(settings), tracer_(tracer), observer_(observer), work_(work) {}

  /// Gives each lit hit one sample from each of: the lights sampled every time, the environments,
  /// the tree. Short loops let the processor work on several paths at once, even where they do not
  /// vectorise.
  void shine() {
    if (work_.lit.rays.empty()) return;
    for (const uint32_t light : scene_.emitters.every_time) {
      for (const int i : work_.lit.rays)
        keep(i, from_light(light, work_.lit.offset_origin[i], numbers_of(i)));
      deliver();
    }
    for (const Environment& sky : scene_.environments.first(scene_.sampled_environments)) {
      sample_environment(sky);
      deliver();
    }
    if (scene_.emitters.tree.empty()) return;
    choose_emitters();
    for (const int i : work_.lit.rays)
      keep(i,
           from_tree(work_.light_samples.choices[i], work_.lit.offset_origin[i], numbers_of(i).y));
    deliver();
  }

 private:
  struct Candidate {
    LightSample sample;
    /// One of the lab's lights, which no scattered ray can hit.
    uint32_t light = none;
    Vec3 to_center;
    bool is_unseen = false;  ///< An emitter that no scattered ray can hit either.
  };

  Vec2 numbers_of(int i) const { return {work_.numbers.light_x[i], work_.numbers.light_y[i]}; }

  void sample_environment(const Environment& sky) {
    PerRay<SkyPoint>& points = work_.sky_points;
    for (const int i : work_.lit.rays) points[i].uv = numbers_of(i);
    sample(sky, work_.lit.rays, points, work_.light_samples.searches);
    for (const int i : work_.lit.rays)
      keep(i, {{sky.frame.to_world(points[i].direction), infinity, radiance(sky, points[i]),
                pdf(sky, points[i])}});
  }

  /// All the walks go down the tree a level at a time.
  void choose_emitters() {
    const std::span<const LightNode> tree = scene_.emitters.tree;
    const LitHits& lit = work_.lit;
    LightSamples& samples = work_.light_samples;
    for (const int i : lit.rays) samples.choices[i] = {numbers_of(i).x};
    for (RayList walking = lit.rays; !walking.empty();) {
      for (const int i : walking)
        samples.weights[i] = importances(tree[samples.choices[i].child], lit.receiver(i));
      for (const int i : walking.take()) {
        LightChoice& choice = samples.choices[i];
        choice = descend(tree[choice.child], samples.weights[i], choice);
        walking.add_if(!choice.is_made(), i);
      }
    }
  }

  /// The factor of π gives a matte surface the same direct light as in classic mode.
  Candidate from_light(uint32_t index, Vec3 from, Vec2 u) const {
    const Light& light = scene_.lights[index];
    if (light.is_directional)
      return {{-light.direction, infinity, pi * light.color, 1}, index, -light.direction};
    const Vec3 offset = light.position - from;
    const double distance = length(offset);
    if (distance == 0) return {};
    const Vec3 to_center = offset / distance;
    const float strength = attenuation(light, static_cast<float>(distance)) *
                           (light.is_spot ? spot_factor(light, -to_center) : 1);
    SphereCone::Sample target{to_center, distance > light.radius ? distance : 0};
    if (light.radius > 0 && distance > light.radius)
      target = SphereCone(offset, light.radius).sample(u);
    return {
        {target.direction, target.distance, (pi * strength) * light.color, 1}, index, to_center};
  }

  Candidate from_tree(const LightChoice& choice, Vec3 from, double v) {
    const Emitters& emitters = scene_.emitters;
    if (choice.emitter() == none) return {};
    const Emitter& emitter = emitters.all[choice.emitter()];
    const Vec2 u{choice.u, v};
    if (emitter.kind == EmitterKind::light) {
      Candidate candidate = from_light(emitter.index, from, u);
      candidate.sample.pdf *= choice.chance;
      return candidate;
    }
    const auto [direction, t_max, radiance, pdf] =
        sample(emitters, scene_.geometry, emitter, from, u);
    const bool is_sure = !emitter.needs_probe && scene_.geometry.section == nullptr;
    return {.sample = {direction, t_max,
                       is_sure || pdf == 0 ? radiance
                                           : probe(choice.emitter(), {from, direction}, t_max),
                       pdf * choice.chance},
            .is_unseen = emitter.is_unseen};
  }

  /// What a short ray through the sampled point sees of the emitter: nothing, if it is cut away.
  [[gnu::noinline]] Rgb probe(uint32_t emitter, Ray ray, double distance) {
    const double margin = 0x1p-11 * std::abs(distance);
    RayBatch& rays = work_.probe;
    rays.count = 0;
    rays.add({ray.at(distance - margin), ray.direction}, 2 * margin);
    tracer_.intersect(rays, work_.probe_hits);
    const Hit& hit = work_.probe_hits[0];
    if (hit.primitive == none || emitter_of(scene_.emitters, scene_.geometry, hit) != emitter)
      return black;
    const SurfaceInteraction surface =
        compute_interaction(scene_, rays[0], rays.t_max[0], hit, Detail::textured);
    return surface.is_inner ? black
                            : emission_at(scene_, scene_.materials[surface.material], surface);
  }

  [[gnu::noinline]] void trace() {
    trace_shadows(scene_, tracer_, work_.shadows, work_.walk,
                  [&](const SurfaceInteraction& surface, Vec3 direction) {
                    return scatterer_at(scene_, surface, direction).bsdf.passed;
                  });
  }

  void keep(int i, const Candidate& candidate) {
    LightSamples& samples = work_.light_samples;
    const bool is_lab_light = candidate.light != none;
    const bool can_be_hit = !is_lab_light && !candidate.is_unseen;
    work_.shadows.rays.set(i, {work_.lit.offset_origin[i], candidate.sample.direction},
                           candidate.sample.t_max);
    samples.towards.set(i, is_lab_light ? candidate.to_center : candidate.sample.direction);
    samples.radiance.set(i, candidate.sample.radiance);
    samples.pdf[i] =
        can_be_hit && settings_.strategy == Strategy::materials ? 0 : candidate.sample.pdf;
    samples.competition[i] = can_be_hit && settings_.strategy == Strategy::both ? 1 : 0;
    samples.light[i] = candidate.light;
  }

  /// Weighs the kept samples, traces their shadow rays, and adds what gets through.
  void deliver() {
    const LightSamples& samples = work_.light_samples;
    ShadowBatch& shadows = work_.shadows;
    shadows.rays.count = work_.rays.count;
    for (const int i : work_.lit.rays) shadows.medium[i] = work_.paths[i].medium;
    weigh_for_matte_hits();
    for (const int i : work_.full.lit) weigh(i);
    end_dark_rays();
    const PerRay<double> t_max = shadows.rays.t_max;
    trace();
    for (const int i : work_.lit.rays) {
      const Path& path = work_.paths[i];
      const Rgb value = shadows.transmitted[i] * samples.value[i];
      work_.results[path.sample].color += value;
      if (t_max[i] < 0) continue;
      observer_.shadow(path.id, samples.light[i], shadows.rays[i], t_max[i],
                       shadows.transmitted[i]);
      observer_.term(path.id, Term::light, samples.light[i], value);
    }
  }

  /// The power heuristic, divided by the density of the sample.
  static double factor_of(const LightSamples& samples, int i, double scattering_pdf) {
    const double pdf = samples.pdf[i];
    const double factor = pdf / (square(pdf) + samples.competition[i] * square(scattering_pdf));
    return std::min(pdf, scattering_pdf) > 0 ? factor : 0;
  }

  /// For Lambert's law, the value and the density are both cos/π. All other rays get black.
  void weigh_for_matte_hits() {
    PathWorkspace& work = work_;
    LightSamples& samples = work.light_samples;
    const int count = work.rays.count;
    for (int i = 0; i < count; ++i) {
      const double lambert = dot(work.lit.normal[i], samples.towards[i]) * (1 / pi);
      samples.value.set(i, (lambert * factor_of(samples, i, lambert)) *
                               (work.matte.weight[i] * samples.radiance[i]));
    }
  }

  void weigh(int i) {
    LightSamples& samples = work_.light_samples;
    const SurfaceInteraction& surface = work_.surfaces[i];
    const Scatterer& scatterer = work_.full.scatterers[i];
    if (samples.pdf[i] == 0) return;
    const Vec3 in = scatterer.frame.to_local(samples.towards[i]);
    const Scattering scattering = scatterer.bsdf.evaluate(in);
    const bool reflects = in.z > 0;
    samples.value.set(
        i, (factor_of(samples, i, scattering.pdf) * (reflects ? 1 : square(scatterer.eta))) *
               (work_.paths[i].weight * scattering.value * samples.radiance[i]));
    if (scattering.pdf == 0 || (reflects && surface.lift == Vec3{})) return;

    RayBatch& rays = work_.shadows.rays;
    const Ray aimed = rays[i];
    const Vec3 origin =
        reflects
            ? aimed.origin + lift_share(surface.geometric_normal, aimed.direction) * surface.lift
            : surface.offset_origin(-1);
    rays.origin.set(i, origin);
    if (rays.t_max[i] > 0 && rays.t_max[i] < infinity) {
      const Vec3 offset = aimed.at(rays.t_max[i]) - origin;
      rays.set(i, {origin, normalize_or(offset, aimed.direction)}, length(offset));
    }
    if (!reflects && surface.bounds_medium) work_.shadows.medium[i] = surface.medium_after;
  }

  void end_dark_rays() {
    PathWorkspace& work = work_;
    RayBatch& rays = work.shadows.rays;
    const int count = rays.count;
    for (int i = 0; i < count; ++i) {
      const double t_max = shadow_t_max(rays.t_max[i], work.lit.ray_offset[i]);
      rays.t_max[i] = max_component(work.light_samples.value[i]) > 0 ? t_max : RayBatch::ended;
    }
  }

  const Scene& scene_;
  const PathSettings& settings_;
  Tracer& tracer_;
  Observer& observer_;
  PathWorkspace& work_;
};

}  // namespace lancer::cpu

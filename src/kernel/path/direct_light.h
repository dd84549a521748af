#pragma once

#include "kernel/path/workspace.h"
#include "math/random.h"

namespace lancer::kernel {

/// Veach's power heuristic.
inline double mis_weight(double chosen_pdf, double other_pdf) {
  return 1 / (1 + square(other_pdf / chosen_pdf));
}

/// Samples the lights at each hit, and traces their shadow rays a batch at a time.
template <class Tracer, class Observer>
class DirectLight {
 public:
  DirectLight(const Scene& scene, const PathSettings& settings, Tracer& tracer, Observer& observer,
              PathWorkspace& work)
      : scene_(scene), settings_(settings), tracer_(tracer), observer_(observer), work_(work) {
    work.shadows.rays.count = 0;
  }

  /// One sample from each of: the lights sampled every time, the environments, the tree.
  void sample_all(const Path& path, const Surface& surface, const Scatterer& scatterer,
                  const Receiver& receiver, Vec2 u) {
    const Emitters& emitters = scene_.emitters;
    const size_t lights = emitters.every_time.size();
    const size_t before_tree = lights + scene_.environments.size();
    const Vec3 from = surface.departure(1);
    for (size_t i = 0; i < before_tree + (emitters.tree.empty() ? 0 : 1); ++i) {
      Candidate candidate;
      if (i < lights) {
        candidate = from_light(emitters.every_time[i], from, u);
      } else if (i < before_tree) {
        candidate.sample = sample(scene_.environments[i - lights], u);
      } else {
        candidate = from_tree(receiver, from, u);
      }
      if (candidate.sample.pdf > 0 && !is_black(candidate.sample.radiance))
        queue(path, surface, scatterer, candidate);
    }
  }

  /// The weight of an emitter's light that a scattered ray has found.
  double weight_of_hit(const Path& path, const Hit& hit, Vec3 position) const {
    const Emitters& emitters = scene_.emitters;
    const uint32_t index = path.pdf > 0 ? emitter_of(emitters, scene_.geometry, hit) : none;
    if (index == none || emitters.all[index].node == none) return 1;
    const Emitter& emitter = emitters.all[index];
    return scattered_weight(path, chance_of_light(emitters.tree, path.origin, emitter.node) *
                                      pdf(emitters, scene_.geometry, emitter, path.origin.position,
                                          position, hit.face));
  }

  double scattered_weight(const Path& path, double light_pdf) const {
    if (path.pdf == 0 || light_pdf == 0 || settings_.strategy == Strategy::materials) return 1;
    return settings_.strategy == Strategy::lights ? 0 : mis_weight(path.pdf, light_pdf);
  }

  [[gnu::noinline]] void flush() {
    ShadowBatch& shadows = work_.shadows;
    if (shadows.rays.count == 0) return;
    trace_shadows(scene_, tracer_, shadows, work_.walk,
                  [&](const Surface& surface, Vec3 direction) {
                    return Scatterer(scene_, surface, direction).bsdf.passed;
                  });
    for (int i = 0; i < shadows.rays.count; ++i) {
      const PendingLight& light = work_.pending[i];
      work_.results[light.sample].color += shadows.transmitted[i] * light.value;
      observer_.shadow(light.id, light.light, shadows.rays[i], light.reach, shadows.transmitted[i]);
      observer_.term(light.id, Term::light, light.light, shadows.transmitted[i] * light.value);
    }
    shadows.rays.count = 0;
  }

 private:
  struct Candidate {
    LightSample sample;
    /// One of the lab's lights, which no scattered ray can hit.
    uint32_t light = none;
    Vec3 to_center;  ///< A spherical light shades from its centre, as in classic mode.
  };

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

  Candidate from_tree(const Receiver& receiver, Vec3 from, Vec2 u) {
    const Emitters& emitters = scene_.emitters;
    const LightChoice choice = choose_light(emitters.tree, receiver, u.x);
    if (choice.emitter == none) return {};
    const Emitter& emitter = emitters.all[choice.emitter];
    Candidate candidate;
    if (emitter.kind == EmitterKind::light) {
      candidate = from_light(emitter.index, from, {choice.u, u.y});
    } else {
      LightSample& found = candidate.sample =
          sample(emitters, scene_.geometry, emitter, from, {choice.u, u.y});
      const HalfSpace* section = scene_.geometry.section;
      if (emitter.needs_probe && found.pdf > 0) {
        found.radiance = probe(choice.emitter, {from, found.direction}, found.reach);
      } else if (section != nullptr && section->height(from + found.reach * found.direction) > 0) {
        return {};
      }
    }
    candidate.sample.pdf *= choice.chance;
    return candidate;
  }

  /// What a short ray through the sampled point sees of the emitter: nothing, if it is cut away.
  [[gnu::noinline]] Rgb probe(uint32_t emitter, const Ray& ray, double distance) {
    const double margin = 0x1p-11 * std::abs(distance);
    RayBatch& rays = work_.probe;
    rays.count = 0;
    rays.add({ray.at(distance - margin), ray.direction}, 2 * margin);
    tracer_.intersect(rays, work_.probe_hits);
    const Hit& hit = work_.probe_hits[0];
    if (hit.part == none || emitter_of(scene_.emitters, scene_.geometry, hit) != emitter)
      return black;
    const Surface surface = describe(scene_, rays[0], rays.reach[0], hit, Detail::textured);
    return surface.is_inner ? black
                            : emission_at(scene_, scene_.materials[surface.material], surface.uv);
  }

  void queue(const Path& path, const Surface& surface, const Scatterer& scatterer,
             const Candidate& candidate) {
    const LightSample& light = candidate.sample;
    const bool can_be_hit = candidate.light == none;
    if (can_be_hit && settings_.strategy == Strategy::materials) return;
    const Vec3 in = scatterer.frame.to_local(can_be_hit ? light.direction : candidate.to_center);
    const Scattering scattering = scatterer.bsdf.evaluate(in);
    if (scattering.pdf == 0) return;
    const bool reflects = in.z > 0;
    const double share = can_be_hit && settings_.strategy == Strategy::both
                             ? mis_weight(light.pdf, scattering.pdf)
                             : 1;
    const Rgb value = (share / light.pdf * (reflects ? 1 : square(scatterer.eta))) *
                      (path.weight * scattering.value * light.radiance);

    Ray ray{surface.departure(reflects ? 1 : -1), light.direction};
    double distance = light.reach;
    const Vec3 lift =
        reflects ? lift_share(surface.face_normal, light.direction) * surface.lift : Vec3{};
    if (distance < infinity && distance > 0 && (!reflects || lift != Vec3{})) {
      const Vec3 offset = surface.departure(1) + distance * light.direction - (ray.origin + lift);
      distance = length(offset);
      ray.direction = normalize_or(offset, light.direction);
    }
    ray.origin += lift;

    ShadowBatch& shadows = work_.shadows;
    const int i = shadows.rays.add(ray, shadow_reach(distance, surface.clearance));
    shadows.medium[i] = !reflects && surface.bounds_medium ? surface.medium_after : path.medium;
    work_.pending[i] = {value, path.id, candidate.light, static_cast<float>(distance), path.sample};
    if (shadows.rays.count == batch_size) flush();
  }

  const Scene& scene_;
  const PathSettings& settings_;
  Tracer& tracer_;
  Observer& observer_;
  PathWorkspace& work_;
};

}  // namespace lancer::kernel

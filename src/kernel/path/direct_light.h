#pragma once

#include "kernel/path/workspace.h"
#include "math/random.h"

namespace lancer::kernel {

/// Veach's power heuristic.
inline double mis_weight(double chosen_pdf, double other_pdf) {
  return square(chosen_pdf) / (square(chosen_pdf) + square(other_pdf));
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
    const Vec3 from = surface.departure(1);
    for (size_t source = 0; source < source_count(); ++source) {
      const Candidate candidate =
          is_tree(source) ? from_tree(choose_light(scene_.emitters.tree, receiver, u.x), from, u.y)
                          : from_source(source, from, u);
      if (candidate.sample.pdf > 0 && !is_black(candidate.sample.radiance))
        queue(path, surface, scatterer, candidate);
    }
  }

  /// The same for the matte hits, a source at a time. Short loops let the processor work on several
  /// paths at once, even where they do not vectorise.
  void sample_for_matte_hits() {
    flush();
    MatteHits& matte = work_.matte;
    const StepNumbers& numbers = work_.numbers;
    const std::span<const int> rays = std::span(matte.rays).first(matte.count);
    for (size_t source = 0; source < source_count(); ++source) {
      if (is_tree(source)) {
        for (const int i : rays)
          matte.choice[i] = choose_light(scene_.emitters.tree,
                                         {matte.departure[i], matte.normal[i]}, numbers.light_x[i]);
        for (const int i : rays)
          keep(i, from_tree(matte.choice[i], matte.departure[i], numbers.light_y[i]));
      } else {
        for (const int i : rays)
          keep(i,
               from_source(source, matte.departure[i], {numbers.light_x[i], numbers.light_y[i]}));
      }
      shine_on_matte_hits();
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

  void flush() {
    ShadowBatch& shadows = work_.shadows;
    if (shadows.rays.count == 0) return;
    trace();
    for (int i = 0; i < shadows.rays.count; ++i) deliver(i, work_.pending[i]);
    shadows.rays.count = 0;
  }

 private:
  struct Candidate {
    LightSample sample;
    /// One of the lab's lights, which no scattered ray can hit.
    uint32_t light = none;
    Vec3 to_center;  ///< A spherical light shades from its centre, as in classic mode.
  };

  size_t source_count() const {
    return scene_.emitters.every_time.size() + scene_.sampled_environments +
           (scene_.emitters.tree.empty() ? 0 : 1);
  }
  bool is_tree(size_t source) const {
    return source == scene_.emitters.every_time.size() + scene_.sampled_environments;
  }

  Candidate from_source(size_t source, Vec3 from, Vec2 u) const {
    const std::span<const uint32_t> lights = scene_.emitters.every_time;
    return source < lights.size()
               ? from_light(lights[source], from, u)
               : Candidate{sample(scene_.environments[source - lights.size()], u)};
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
    if (choice.emitter == none) return {};
    const Emitter& emitter = emitters.all[choice.emitter];
    const Vec2 u{choice.u, v};
    if (emitter.kind == EmitterKind::light) {
      Candidate candidate = from_light(emitter.index, from, u);
      candidate.sample.pdf *= choice.chance;
      return candidate;
    }
    const auto [direction, reach, radiance, pdf] =
        sample(emitters, scene_.geometry, emitter, from, u);
    const bool is_sure = !emitter.needs_probe && scene_.geometry.section == nullptr;
    return {{direction, reach,
             is_sure || pdf == 0 ? radiance : probe(choice.emitter, {from, direction}, reach),
             pdf * choice.chance}};
  }

  /// What a short ray through the sampled point sees of the emitter: nothing, if it is cut away.
  [[gnu::noinline]] Rgb probe(uint32_t emitter, Ray ray, double distance) {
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
                            : emission_at(scene_, scene_.materials[surface.material], surface);
  }

  [[gnu::noinline]] void trace() {
    trace_shadows(scene_, tracer_, work_.shadows, work_.walk,
                  [&](const Surface& surface, Vec3 direction) {
                    return scatterer_at(scene_, surface, direction).bsdf.passed;
                  });
  }

  void deliver(int i, const PendingLight& light) {
    const ShadowBatch& shadows = work_.shadows;
    work_.results[light.sample].color += shadows.transmitted[i] * light.value;
    observer_.shadow(light.id, light.light, shadows.rays[i], light.reach, shadows.transmitted[i]);
    observer_.term(light.id, Term::light, light.light, shadows.transmitted[i] * light.value);
  }

  void keep(int i, const Candidate& candidate) {
    MatteHits& matte = work_.matte;
    const bool can_be_hit = candidate.light == none;
    work_.shadows.rays.set(i, {matte.departure[i], candidate.sample.direction},
                           candidate.sample.reach);
    matte.radiance.set(i, candidate.sample.radiance);
    matte.light_pdf[i] =
        can_be_hit && settings_.strategy == Strategy::materials ? 0 : candidate.sample.pdf;
    matte.competition[i] = can_be_hit && settings_.strategy == Strategy::both ? 1 : 0;
    matte.cosine[i] =
        dot(matte.normal[i], can_be_hit ? candidate.sample.direction : candidate.to_center);
    matte.light[i] = candidate.light;
  }

  /// Lambert's law and the MIS weight, which for it are both in terms of cos/π.
  void shine_on_matte_hits() {
    PathWorkspace& work = work_;
    MatteHits& matte = work.matte;
    RayBatch& shadows = work.shadows.rays;
    const int count = shadows.count = work.rays.count;
    for (int i = 0; i < count; ++i) {
      const double lambert = matte.cosine[i] * (1 / pi);
      const double pdf = matte.light_pdf[i];
      const double factor = lambert * pdf / (square(pdf) + matte.competition[i] * square(lambert));
      const Rgb value =
          (std::min(lambert, pdf) > 0 ? factor : 0) * (matte.weight[i] * matte.radiance[i]);
      const double reach = shadow_reach(shadows.reach[i], matte.clearance[i]);
      matte.value.set(i, value);
      shadows.reach[i] = max_component(value) > 0 ? reach : RayBatch::ended;
    }
    const std::span<const int> rays = std::span(matte.rays).first(matte.count);
    for (const int i : rays) work.shadows.medium[i] = work.paths[i].medium;
    const PerRay<double> reach = shadows.reach;
    trace();
    for (const int i : rays) {
      if (reach[i] >= 0)
        deliver(i, {matte.value[i], work.paths[i].id, matte.light[i], static_cast<float>(reach[i]),
                    work.paths[i].sample});
    }
    shadows.count = 0;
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
    if (!reflects || surface.lift != Vec3{}) {
      if (reflects) ray.origin += lift_share(surface.face_normal, light.direction) * surface.lift;
      if (distance > 0 && distance < infinity) {
        const Vec3 offset = surface.departure(1) + distance * light.direction - ray.origin;
        distance = length(offset);
        ray.direction = normalize_or(offset, light.direction);
      }
    }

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

#pragma once

#include "device/cpu/classic/shadow_tracing.h"

namespace lancer::cpu {

/// Finds how much of one light each lit point sees, for those that it would add something to.
template <class Tracer, class Observer>
class Visibility {
 public:
  Visibility(const Scene& scene, const ClassicSettings& settings, Tracer& tracer,
             Observer& observer, ClassicWorkspace& work, uint32_t light)
      : scene_(scene),
        settings_(settings),
        tracer_(tracer),
        observer_(observer),
        work_(work),
        light_index_(light),
        light_(scene.lights[light]) {}

  void measure() { light_.radius == 0 ? measure_point() : measure_sphere(); }

 private:
  /// The rays of one point that are in the shadow batch.
  struct Run {
    int point, first, count;
    bool is_on_rim;  ///< Such rays only look for a penumbra, and would bias the sum.
  };

  /// What a point's rays to a spherical light have found.
  struct Penumbra {
    Rgb sum;
    int rays = 0;
    float least = 1, most = 0;  ///< They differ in a penumbra.
  };

  struct Casting {
    PerRay<Penumbra> penumbras;
    PerRay<Run> runs;
    int run_count = 0;
  };

  const Branch& branch(int point) const { return work_.branches[work_.points.ray[point]]; }
  bool matters(int point) const { return max_component(work_.lighting.unshadowed[point]) > 0; }

  Vec3 origin(int point) const {
    const LitPoints& points = work_.points;
    if (!points.any_lift) return points.offset_origin[point];
    return points.offset_origin[point] +
           lift_share(points.geometric_normal[point], work_.lighting.to_light[point]) *
               points.lift[point];
  }

  void trace() { trace_classic_shadows(scene_, settings_, tracer_, work_); }

  void report(int point, int i) {
    observer_.shadow(branch(point).id, light_index_, work_.shadows.rays[i],
                     work_.lighting.distance[point], work_.shadows.transmitted[i]);
  }

  void measure_point() {
    ClassicWorkspace& work = work_;
    RayBatch& rays = work.shadows.rays;
    const int count = rays.count = work.points.count;
    for (int i = 0; i < count; ++i) {
      const double t_max = shadow_t_max(work.lighting.distance[i], work.points.ray_offset[i]);
      const bool needed = max_component(work.lighting.unshadowed[i]) > 0;
      rays.set(i, {work.points.offset_origin[i], work.lighting.to_light[i]},
               needed ? t_max : RayBatch::ended);
    }
    for (int i = 0; work.points.any_lift && i < count; ++i) {
      if (!rays.has_ended(i)) aim_from(i, origin(i));
    }
    for (int i = 0; (scene_.has_clear_primitives || !scene_.media.empty()) && i < count; ++i)
      work.shadows.medium[i] = branch(i).medium;
    trace();
    for (int i = 0; i < count; ++i) work.lighting.visible.set(i, work.shadows.transmitted[i]);
    for (int i = 0; i < count; ++i) {
      if (matters(i)) report(i, i);
    }
  }

  void aim_from(int i, Vec3 start) {
    RayBatch& rays = work_.shadows.rays;
    rays.origin.set(i, start);
    if (light_.is_directional) return;
    const double distance = length(light_.position - start);
    rays.direction.set(i, (light_.position - start) / distance);
    rays.t_max[i] = shadow_t_max(distance, work_.points.ray_offset[i]);
  }

  /// The rays that bring noise down to about a level of 255, where light and shadow differ by
  /// `contrast` in the pixel. Stratified error falls as the count to the power 3/4, and a pixel's
  /// samples share the work.
  int rays_for(float contrast) const {
    const float share = cosine_power(contrast, 4.0F / 3);
    return 1 + static_cast<int>(511 * share / static_cast<float>(settings_.samples));
  }

  float importance(int point) const {
    return max_component(branch(point).weight * work_.lighting.unshadowed[point]);
  }

  /// Unless told how many rays to use, this first sends a few probes, since most points see all of
  /// a light or none of it. Those at its rim catch the faint edge of a penumbra.
  void measure_sphere() {
    const auto asked = static_cast<int>(settings_.shadow_samples > 0 ? settings_.shadow_samples
                                                                     : light_.shadow_samples);
    const int probes = std::max(8, static_cast<int>(32 / settings_.samples));
    const int count = work_.points.count;
    Casting casting;
    work_.shadows.rays.count = 0;
    for (int i = 0; i < count; ++i) {
      if (!matters(i)) continue;
      const int most = asked > 0 ? asked : rays_for(importance(i));
      const bool probing = asked == 0 && most > 2 * probes;
      cast_to_sphere(casting, i, probing ? probes : most, probing ? probes / 2 : 0);
    }
    flush(casting);
    for (int i = 0; asked == 0 && i < count; ++i) {
      Penumbra& penumbra = casting.penumbras[i];
      const int needed = rays_for(importance(i) * (penumbra.most - penumbra.least));
      if (penumbra.rays == 0 || needed <= penumbra.rays) continue;
      penumbra = {};
      cast_to_sphere(casting, i, needed, 0);
    }
    flush(casting);
    for (int i = 0; i < count; ++i) {
      const Penumbra& penumbra = casting.penumbras[i];
      work_.lighting.visible.set(i,
                                 penumbra.rays == 0 ? white : (1.0 / penumbra.rays) * penumbra.sum);
    }
  }

  void cast_to_sphere(Casting& casting, int point, int across, int on_rim) {
    const Vec3 start = origin(point);
    if (length(light_.position - start) <= light_.radius) return;  // Nothing can be in between.
    const SphereCone cone(light_.position - start, light_.radius);
    const PixelSample& sample = work_.samples[branch(point).sample];
    const uint64_t route = uint64_t{branch(point).route} << 32U | sample.index;
    const Vec2 shift =
        uniform_point(hash(hash(pixel_key(settings_.seed, sample), route),
                           uint64_t{light_index_} << 32U | static_cast<uint32_t>(across)));
    cast<false>(casting, point, start, cone, across, shift);
    cast<true>(casting, point, start, cone, on_rim, shift);
  }

  template <bool on_rim>
  void cast(Casting& casting, int point, Vec3 start, const SphereCone<double> cone, int total,
            Vec2 shift) {
    ShadowBatch& shadows = work_.shadows;
    const double ray_offset = work_.points.ray_offset[point];
    for (int done = 0; done < total;) {
      const Run run{point, shadows.rays.count,
                    std::min(total - done, batch_size - shadows.rays.count), on_rim};
      for (int k = 0; k < run.count; ++k) {
        const SphereCone<double>::Sample sample = cone.sample(
            on_rim ? Vec2{1, (done + k + shift.y) / total} : lattice_point(done + k, total, shift));
        shadows.rays.set(run.first + k, {start, sample.direction},
                         shadow_t_max(sample.distance, ray_offset));
      }
      std::fill_n(&shadows.medium[run.first], run.count, branch(point).medium);
      casting.runs[casting.run_count++] = run;
      shadows.rays.count += run.count;
      done += run.count;
      if (shadows.rays.count == batch_size) flush(casting);
    }
  }

  [[gnu::noinline]] void flush(Casting& casting) {
    if (casting.run_count == 0) return;
    trace();
    for (const Run& run : std::span(casting.runs).first(casting.run_count)) {
      Penumbra penumbra = casting.penumbras[run.point];
      for (int i = run.first; i < run.first + run.count; ++i) {
        const Rgb transmitted = work_.shadows.transmitted[i];
        if (!run.is_on_rim) penumbra.sum += transmitted;
        penumbra.least = std::min(penumbra.least, average(transmitted));
        penumbra.most = std::max(penumbra.most, average(transmitted));
        report(run.point, i);
      }
      if (!run.is_on_rim) penumbra.rays += run.count;
      casting.penumbras[run.point] = penumbra;
    }
    casting.run_count = work_.shadows.rays.count = 0;
  }

  const Scene& scene_;
  const ClassicSettings& settings_;
  Tracer& tracer_;
  Observer& observer_;
  ClassicWorkspace& work_;
  uint32_t light_index_;
  const Light& light_;
};

}  // namespace lancer::cpu

#pragma once

#include "device/cpu/path/lane_observer.h"
#include "device/cpu/path/passage_queue.h"
#include "kernel/integrator/path/shade_shadow.h"

namespace lancer::cpu {

/// Collects shadow rays into batches, traces them, and adds what gets through to their paths.
class ShadowQueue {
 public:
  ShadowQueue(const PathWave& wave, const LaneObserver& observer)
      : scene_(wave.scene),
        walls_(wave.caustics.walls),
        observer_(observer),
        tracer_(wave.tracer),
        work_(wave.work),
        log_(wave.log),
        hits_(wave.scene),
        passages_(wave.scene, wave.tracer) {}

  HWY_INLINE void add(Bools chosen, const ShadowRay<Doubles>& shadow, Ints paths,
                      UInts observed_rays, Term term) {
    QueuedShadows& queued = with_room();
    RayBatch& rays = queued.batch.rays;
    const int at = rays.count;
    compress(chosen, shadow.ray.origin, rays.origin, at);
    compress(chosen, shadow.ray.direction, rays.direction, at);
    shadow.t_max.compress(chosen, &rays.t_max[at]);
    shadow.value.r.compress(chosen, &queued.value.r[at]);
    shadow.value.g.compress(chosen, &queued.value.g[at]);
    shadow.value.b.compress(chosen, &queued.value.b[at]);
    shadow.medium.compress(chosen, &queued.batch.medium[at]);
    shadow.probed.compress(chosen, &queued.probed[at]);
    paths.compress(chosen, &queued.path[at]);
    if (scene_.has_clear_primitives)
      shadow.spare_bounces.compress(chosen, &queued.spare_bounces[at]);
    const bool is_probed = any(chosen && shadow.probed != none);
    has_probes_ = has_probes_ || is_probed;
    if (is_probed || log_ != nullptr) shadow.distance.compress(chosen, &queued.distance[at]);
    if (log_ != nullptr) {
      shadow.light.compress(chosen, &queued.light[at]);
      std::fill_n(&queued.term[at], lane_count, term);
    }
    if (log_ != nullptr || observer_.is_training()) {
      observed_rays.compress(chosen, &queued.observed_ray[at]);
      std::fill_n(&queued.slot[at], lane_count, shadow.slot);
    }
    rays.count += count_of(chosen);
  }

  /// Between two calls of a stage. The last batch is left to fill up, unless there is no more.
  void trace(bool is_last) {
    auto& batches = work_.shadows;
    for (size_t i = 0; i < current_; ++i) trace_batch(*batches[i]);
    if (current_ > 0) std::swap(batches[0], batches[std::exchange(current_, 0)]);
    if (is_last && !batches.empty()) trace_batch(*batches[0]);
  }

 private:
  HWY_INLINE static void compress(Bools chosen, const Vector3<Doubles>& values, Vec3PerRay& to,
                                  int at) {
    values.x.compress(chosen, &to.x[at]);
    values.y.compress(chosen, &to.y[at]);
    values.z.compress(chosen, &to.z[at]);
  }

  QueuedShadows& with_room() {
    auto& batches = work_.shadows;
    if (!batches.empty() && batches[current_]->batch.rays.count > batch_size - lane_count)
      ++current_;
    if (current_ == batches.size()) batches.push_back(std::make_unique<QueuedShadows>());
    return *batches[current_];
  }

  HWY_NOINLINE void trace_batch(QueuedShadows& queued) {
    ShadowBatch& batch = queued.batch;
    RayBatch& rays = batch.rays;
    if (rays.count == 0) return;
    tracer_.occlude(rays);
    RayList open;
    for (int i = 0; i < rays.count; ++i) {
      batch.transmitted.set(i, grey(rays.has_ended(i) ? 0 : 1));
      open.add_if(!rays.has_ended(i), i);
    }
    if (scene_.has_clear_primitives) {
      for (const int i : open) walls_crossed_[i] = {queued.spare_bounces[i]};
      cross_clear_surfaces(batch);
    } else if (!scene_.media.empty()) {
      for (const int i : open) queue_media(i, rays[i], batch.medium[i], rays.t_max[i]);
      cross_media(batch);
    }
    if (has_probes_) probe_emitters(queued);
    for (const int i : open)
      work_.direct_light[queued.path[i]] += batch.transmitted[i] * queued.value[i];
    if (observer_.is_training()) {
      for (const int i : open)
        observer_.credit(queued.observed_ray[i], queued.slot[i],
                         batch.transmitted[i] * queued.value[i]);
    }
    for (int i = 0; log_ != nullptr && i < rays.count; ++i) {
      log_->shadow(queued.observed_ray[i], queued.light[i], rays[i], queued.distance[i],
                   batch.transmitted[i]);
      log_->term(queued.observed_ray[i], queued.term[i], queued.light[i],
                 batch.transmitted[i] * queued.value[i]);
    }
    rays.count = 0;
  }

  HWY_NOINLINE void cross_clear_surfaces(ShadowBatch& batch) {
    ClearWalk& walk = work_.walk;
    for (walk.begin(batch.rays); walk.rays.count > 0;) {
      tracer_.intersect_clear(walk.rays, walk.hits);
      for (int i = 0; i < walk.rays.count; ++i) {
        const int source = walk.source[i];
        if (!scene_.media.empty())
          queue_media(source, walk.rays[i], batch.medium[source], walk.rays.t_max[i]);
        if (walk.hits[i].primitive != none) {
          crossings_[i] = {walk.rays[i], walk.rays.t_max[i], walk.remaining[i]};
          sources_[i] = source;
          hits_.add(i, walk.hits[i]);
        } else if (walls_crossed_[source].t_max > 0) {
          batch.transmitted.set(source, black);
        } else if (batch.medium[source] != none) {
          batch.transmitted.set(source, batch.transmitted[source] *
                                            transmittance(scene_.materials, batch.medium[source],
                                                          walk.rays.t_max[i]));
        }
      }
      if (!scene_.media.empty()) cross_media(batch);
      walk.rays.count = 0;
      hits_.drain([&](HitKind kind, Ints items, int count) { cross(batch, kind, items, count); });
    }
  }

  void queue_media(int source, const Ray& ray, uint32_t inside, double length) {
    lengths_[source] = length;
    passages_.add(source, ray, inside, 0, length);
  }

  HWY_NOINLINE HWY_FLATTEN void cross_media(ShadowBatch& batch) {
    passages_.drain([&](Ints sources, int count, const Stretch<Doubles>& stretch,
                        const TracedRay<Doubles>& part) {
      const Spectrum<Floats> left = stretch.transmittance(stretch.length, true);
      for (int i = 0; i < count; ++i) {
        const int source = lane(sources, i);
        batch.transmitted.set(source, batch.transmitted[source] * lane(left, i));
        if (lane(part.t_max, i) < lengths_[source] && !is_black(batch.transmitted[source]))
          passages_.add(source, lane(part.ray, i), batch.medium[source], lane(part.t_max, i),
                        lengths_[source]);
      }
    });
  }

  HWY_NOINLINE HWY_FLATTEN void cross(ShadowBatch& batch, HitKind kind, Ints items, int count) {
    const TracedRay<Doubles> traced = gather(crossings_.data(), items);
    const Ints sources = gather(sources_.data(), items);
    const BasicInteraction<Doubles> surface =
        compute_interactions(scene_, kind, traced, gather(work_.walk.hits.data(), items),
                             shadow_footprint(scene_, traced.ray, traced.t, traced.t_max), count);
    UInts medium = gather(batch.medium.data(), sources);
    WallCrossing<Floats> wall = gather(walls_crossed_.data(), sources);
    auto [onward, t, t_max] = traced;
    const Spectrum<Floats> passed =
        shade_shadow(scene_, walls_, surface, t, onward, t_max, medium, wall);
    scatter(walls_crossed_.data(), sources, wall);
    for (int i = 0; i < count; ++i) {
      const int source = lane(sources, i);
      batch.medium[source] = lane(medium, i);
      batch.transmitted.set(source, batch.transmitted[source] * lane(passed, i));
      if (!is_black(batch.transmitted[source]))
        work_.walk.keep(source, lane(onward, i), lane(t_max, i));
    }
  }

  HWY_NOINLINE void probe_emitters(QueuedShadows& queued) {
    ClearWalk& walk = work_.walk;
    walk.rays.count = 0;
    for (int i = 0; i < queued.batch.rays.count; ++i) {
      if (queued.probed[i] == none || (log_ == nullptr && is_black(queued.batch.transmitted[i])))
        continue;
      const auto [ray, t_max] = probe_ray(queued.batch.rays[i], queued.distance[i]);
      walk.keep(i, ray, t_max);
    }
    tracer_.intersect(walk.rays, walk.hits);
    for (int i = 0; i < walk.rays.count; ++i) {
      const int source = walk.source[i];
      queued.value.set(source,
                       queued.value[source] * shade_probe(scene_, walk.rays[i], walk.rays.t_max[i],
                                                          walk.hits[i], queued.probed[source]));
    }
  }

  const Scene& scene_;
  const ThinWalls& walls_;
  const LaneObserver& observer_;
  Tracer& tracer_;
  PathWorkspace& work_;
  device::RayLog* log_;
  size_t current_ = 0;
  bool has_probes_ = false;

  HitQueue hits_;
  union {
    PerRay<TracedRay<double>> crossings_;  // Only set for hits.
  };
  union {
    PerRay<WallCrossing<float>> walls_crossed_;  // Only set for rays that nothing opaque stops.
  };
  PerRay<int> sources_;
  PassageQueue<batch_size> passages_;
  PerRay<double> lengths_;  ///< Of the rays in that.
};

}  // namespace lancer::cpu

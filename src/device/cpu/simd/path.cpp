#include "device/cpu/dispatch.h"
#include "device/cpu/path/lane_observer.h"
#include "device/cpu/path/shadow_queue.h"
#include "kernel/integrator/path/init_from_camera.h"
#include "kernel/integrator/path/shade_miss.h"
#include "kernel/integrator/path/shade_surface.h"

namespace lancer::cpu {
namespace {

/// Runs the kernel's stages over a wave of paths, a register at a time, until none is alive.
class Wavefront {
 public:
  explicit Wavefront(const PathWave& wave)
      : wave_(wave),
        work_(wave.work),
        observer_{wave.log},
        globals_{wave.scene, wave.settings, wave.caustics, observer_},
        hits_(wave.scene),
        shadows_(wave) {}

  void run() {
    std::iota(alive_.begin(), alive_.begin() + wave_.count, 0);
    alive_count_ = wave_.count;
    start_paths();
    for (bool is_from_camera = true; alive_count_ > 0; is_from_camera = false) {
      for (int first = 0; first < alive_count_; first += batch_size)
        intersect(std::span(alive_).subspan(first, std::min(batch_size, alive_count_ - first)),
                  is_from_camera);
      alive_count_ = 0;
      shade_misses();
      hits_.drain([&](HitKind kind, Ints paths, int count) {
        shade_hits(kind, paths, count);
        shadows_.trace(false);
      });
    }
    shadows_.trace(true);
    for (int i = 0; i < wave_.count; ++i) work_.results[i].color += work_.direct_light[i];
  }

 private:
  /// The lanes that only repeat the last must not be recorded twice.
  void observe_first(int count) { observer_.lanes = (1U << count) - 1; }

  HWY_NOINLINE HWY_FLATTEN void start_paths() {
    std::array<std::array<int32_t, 4>, wave_size> samples;
    for (int i = 0; i < wave_.count; ++i) {
      const PixelSample& sample = work_.samples[i];
      samples[i] = {sample.x, sample.y,
                    static_cast<int32_t>(pixel_key(wave_.settings.seed, sample)),
                    static_cast<int32_t>(sample.index)};
      work_.results[i] = {};
      work_.direct_light[i] = black;
    }
    for_each_register(std::span(alive_).first(alive_count_), [&](Ints paths, int count) {
      const auto [x, y, key, index] = gather(samples.data(), paths);
      PathState<Floats> path;
      observe_first(count);
      const Ray3<Doubles> ray = init_from_camera(globals_, {x, y}, UInts(key), UInts(index), path);
      store(paths, count, ray, path);
    });
  }

  HWY_INLINE void store(Ints paths, int count, const Ray3<Doubles>& ray, PathState<Floats>& path) {
    path.id = select(Bools::first(count), path.id, lane(path.id, count - 1));
    scatter(work_.rays.data(), paths, {ray});
    scatter(work_.paths.data(), paths, path);
  }

  HWY_INLINE void add_results(Ints paths, const BasicPathResult<Floats>& more) {
    scatter(work_.results.data(), paths, gather(work_.results.data(), paths) + more);
  }

  HWY_NOINLINE HWY_FLATTEN void intersect(std::span<const int> paths, bool is_from_camera) {
    RayBatch& batch = work_.batch;
    batch.count = 0;
    for_each_register(paths, [&](Ints some, int count) {
      const auto [ray, t, t_max] = gather(work_.rays.data(), some);
      store_lanes(ray.origin, batch.origin, batch.count);
      store_lanes(ray.direction, batch.direction, batch.count);
      t_max.store(&batch.t_max[batch.count]);
      batch.count += count;
    });
    if (is_from_camera && wave_.scene.has_absorption) find_starting_media(paths);
    wave_.tracer.intersect(batch, work_.batch_hits);
    RayList hit;
    for (int i = 0; i < batch.count; ++i) {
      const bool is_hit = work_.batch_hits[i].primitive != none;
      hit.add_if(is_hit, i);
      missed_[missed_count_] = paths[i];
      missed_count_ += static_cast<int>(!is_hit);
    }
    for (const int i : hit) {
      work_.rays[paths[i]].t = batch.t_max[i];
      hits_.add(paths[i], work_.hits[paths[i]] = work_.batch_hits[i]);
    }
    if (wave_.log != nullptr) record_hits(paths, hit);
  }

  HWY_INLINE static void store_lanes(const Vector3<Doubles>& values, Vec3PerRay& to, int at) {
    values.x.store(&to.x[at]);
    values.y.store(&to.y[at]);
    values.z.store(&to.z[at]);
  }

  HWY_NOINLINE void find_starting_media(std::span<const int> paths) {
    PerRay<uint32_t> media;
    find_media(wave_.scene, wave_.tracer, work_.batch, work_.walk, media);
    for (size_t i = 0; i < paths.size(); ++i) work_.paths[paths[i]].medium = media[i];
  }

  HWY_NOINLINE void record_hits(std::span<const int> paths, const RayList& hit) {
    for (const int i : hit) {
      const double t = work_.batch.t_max[i];
      wave_.log->hit(work_.paths[paths[i]].id, t, work_.batch_hits[i],
                     compute_interaction(wave_.scene, work_.batch[i], t, work_.batch_hits[i],
                                         Detail::textured));
    }
  }

  HWY_NOINLINE HWY_FLATTEN void shade_misses() {
    for_each_register(
        std::span(missed_).first(std::exchange(missed_count_, 0)), [&](Ints paths, int count) {
          Path<Floats> path{gather(work_.paths.data(), paths)};
          observe_first(count);
          shade_miss(globals_, cast<Floats>(gather(work_.rays.data(), paths).ray.direction), path);
          add_results(paths, path.result);
        });
  }

  HWY_NOINLINE HWY_FLATTEN void shade_hits(HitKind kind, Ints paths, int count) {
    TracedRay<Doubles> traced = gather(work_.rays.data(), paths);
    const BasicHit<UInts> hit = gather(work_.hits.data(), paths);
    const BasicInteraction<Doubles> surface =
        compute_interactions(wave_.scene, kind, traced, hit, count);
    Path<Floats> path{gather(work_.paths.data(), paths)};
    const bool may_note_aovs = any(path.is(PathFlag::wants_denoiser_aovs));
    const Bools is_own = Bools::first(count);
    const auto queue = [&](Bools chosen, const ShadowRay<Doubles>& shadow) {
      shadows_.add(chosen && is_own, shadow, paths, path.id);
    };
    observe_first(count);
    const Bools is_alive =
        is_own && shade_surface(globals_, hit, surface, traced.t, traced.ray, path, queue);
    store(paths, count, traced.ray, path);
    if (may_note_aovs || any(average(path.result.color) != 0)) add_results(paths, path.result);
    paths.compress(is_alive, &alive_[alive_count_]);
    alive_count_ += count_of(is_alive);
  }

  const PathWave& wave_;
  PathWorkspace& work_;
  LaneObserver observer_;
  PathGlobals<LaneObserver> globals_;
  HitQueue hits_;
  ShadowQueue shadows_;
  std::array<int, wave_size + lane_count> alive_, missed_;
  int alive_count_ = 0, missed_count_ = 0;
};

}  // namespace

template <>
void run_job<LANCER_INSTRUCTION_SET>(const PathWave& job) {
  Wavefront(job).run();
}

}  // namespace lancer::cpu

#include "device/cpu/dispatch.h"
#include "device/cpu/path/lane_observer.h"
#include "device/cpu/path/shadow_queue.h"
#include "device/cpu/rounded_edges.h"
#include "kernel/integrator/path/init_from_camera.h"
#include "kernel/integrator/path/shade_miss.h"
#include "kernel/integrator/path/shade_surface.h"
#include "kernel/integrator/path/shade_volume.h"

namespace lancer::cpu {
namespace {

/// Runs the kernel's stages over a wave of paths, a register at a time, until none is alive.
class Wavefront {
 public:
  explicit Wavefront(const PathWave& wave)
      : wave_(wave),
        work_(wave.work),
        count_(static_cast<int>(wave.samples.size())),
        observer_{wave.log, wave.is_training ? &wave.work.vertices : nullptr},
        globals_{wave.scene, wave.settings, wave.caustics, wave.guide, observer_},
        hits_(wave.scene),
        shadows_(wave, observer_),
        passages_(wave.scene, wave.tracer) {}

  void run() {
    std::iota(alive_.begin(), alive_.begin() + count_, 0);
    alive_count_ = count_;
    std::fill_n(work_.results.begin(), count_, PathResult{});
    std::fill_n(work_.direct_light.begin(), count_, black);
    trace_paths();
    shadows_.trace(true);
    for (int i = 0; i < count_; ++i) work_.results[i].color += work_.direct_light[i];
    join_branches();
    if (veiled_count_ == 0 || wave_.log != nullptr) return;
    // The denoiser's guides would have holes where a medium stopped a path before its first
    // surface. Those paths go again, through no medium, and only to find them.
    std::copy_n(veiled_.begin(), alive_count_ = veiled_count_, alive_.begin());
    only_finds_aovs_ = true;
    observer_.vertices = nullptr;
    trace_paths();
  }

 private:
  void trace_paths() {
    start_paths();
    for (bool is_from_camera = true; alive_count_ > 0; is_from_camera = false) {
      for (int first = 0; first < alive_count_; first += batch_size)
        intersect(std::span(alive_).subspan(first, std::min(batch_size, alive_count_ - first)),
                  is_from_camera);
      alive_count_ = 0;
      if (!wave_.scene.media.empty()) shade_volumes();
      shade_misses();
      hits_.drain([&](HitKind kind, Ints paths, int count) {
        shade_hits(kind, paths, count);
        shadows_.trace(false);
      });
    }
  }

  /// In the order of their slots, which the other paths of the wave have no say in.
  void join_branches() {
    for (size_t word = 0; word < is_branch_.size(); ++word) {
      for_each_bit(is_branch_[word], [&](int bit) {
        const size_t slot = 32 * word + bit;
        work_.results[slot].color += work_.direct_light[slot];
        work_.results[slot % wave_size] = work_.results[slot % wave_size] + work_.results[slot];
      });
    }
  }

  HWY_INLINE void add_branches(Bools chosen, Ints slots, const Ray3<Doubles>& ray,
                               const PathState<Floats>& path) {
    slots = select(chosen, slots, work_.paths.size() - 1);
    scatter(work_.rays.data(), slots, TracedRay<Doubles>{ray});
    scatter(work_.paths.data(), slots, path);
    for_each_lane(chosen, [&](int i) {
      const int slot = lane(slots, i);
      work_.results[slot] = {};
      work_.direct_light[slot] = black;
      is_branch_[slot / 32] |= 1U << slot % 32;
    });
    append(slots, chosen, alive_, alive_count_);
  }

  /// The lanes that only repeat the last must not be recorded twice.
  void observe_first(int count) { observer_.lanes = (1U << count) - 1; }

  HWY_NOINLINE HWY_FLATTEN void start_paths() {
    std::array<std::array<int32_t, 4>, wave_size> samples;
    for (int i = 0; i < count_; ++i) {
      const PixelSample& sample = wave_.samples[i];
      samples[i] = {sample.x, sample.y,
                    static_cast<int32_t>(pixel_key(wave_.settings.seed, sample)),
                    static_cast<int32_t>(sample.index)};
    }
    for_each_register(std::span(alive_).first(alive_count_), [&](Ints paths, int count) {
      const auto [x, y, key, index] = gather(samples.data(), paths);
      PathState<Floats> path;
      observe_first(count);
      const Ray3<Doubles> ray = init_from_camera(globals_, {x, y}, UInts(key), UInts(index), path);
      store(paths, count, {ray}, path);
    });
  }

  HWY_INLINE void store(Ints paths, int count, const TracedRay<Doubles>& traced,
                        PathState<Floats>& path) {
    path.id = select(Bools::first(count), path.id, lane(path.id, count - 1));
    scatter(work_.rays.data(), paths, traced);
    scatter(work_.paths.data(), paths, path);
  }

  /// `ids` are those that the paths had before the stage.
  HWY_INLINE void add_results(Ints paths, UInts ids, BasicPathResult<Floats> more) {
    if (observer_.is_training()) {
      for_each_bit(observer_.lanes & bits_of(average(more.color) != 0), [&](int i) {
        observer_.credit(lane(ids, i), RaySlot::scattered, lane(more.color, i));
      });
    }
    if (only_finds_aovs_) more = {.albedo = more.albedo, .normal = more.normal};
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
    wave_.scene.media.empty() ? queue_hits(paths) : queue_media(paths);
  }

  HWY_INLINE void queue_hits(std::span<const int> paths) {
    const RayBatch& batch = work_.batch;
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
    if (wave_.log == nullptr) return;
    for (const int i : hit) record_hit(paths[i]);
  }

  HWY_NOINLINE void queue_media(std::span<const int> paths) {
    for (size_t i = 0; i < paths.size(); ++i) {
      work_.hits[paths[i]] = work_.batch_hits[i];
      work_.rays[paths[i]].t = work_.batch.t_max[i];
      go_on_from(paths[i], 0);
    }
  }

  /// To its next medium, or else to the end of its ray.
  HWY_NOINLINE void go_on_from(int path, double t) {
    const TracedRay<double>& traced = work_.rays[path];
    if (!only_finds_aovs_ && passages_.add(path, traced.ray, work_.paths[path].medium, t, traced.t))
      return;
    if (work_.hits[path].primitive == none) {
      missed_[missed_count_++] = path;
      return;
    }
    hits_.add(path, work_.hits[path]);
    if (wave_.log != nullptr) record_hit(path);
  }

  HWY_NOINLINE HWY_FLATTEN void shade_volumes() {
    passages_.drain([&](Ints paths, int count, const Stretch<Doubles>& stretch,
                        const TracedRay<Doubles>& part) {
      Path<Floats> path{gather(work_.paths.data(), paths)};
      const Bools is_own = Bools::first(count);
      const auto queue = [&](Bools chosen, const ShadowRay<Doubles>& shadow) {
        shadows_.add(chosen && is_own, shadow, paths, path.id, Term::in_scatter);
      };
      observe_first(count);
      Ray3<Doubles> ray = part.ray;
      const auto [scatters, is_alive] = shade_volume(globals_, stretch, part.t, ray, path, queue);
      const Bools is_veiled = (scatters || !is_alive) && path.is(PathFlag::wants_denoiser_aovs);
      path.clear(is_veiled, PathFlag::wants_denoiser_aovs);
      append(paths, is_own && is_veiled, veiled_, veiled_count_);
      store(paths, count, {ray, gather(work_.rays.data(), paths).t}, path);
      if (any(average(path.result.color) != 0)) add_results(paths, path.id, path.result);
      append(paths, is_own && is_alive && scatters, alive_, alive_count_);
      for_each_lane(is_own && is_alive && !scatters,
                    [&](int i) { go_on_from(lane(paths, i), lane(part.t_max, i)); });
      shadows_.trace(false);
    });
  }

  using PathList = std::array<int, max_slots + lane_count>;

  HWY_INLINE static void append(Ints paths, Bools chosen, PathList& list, int& count) {
    paths.compress(chosen, &list[count]);
    count += count_of(chosen);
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

  HWY_NOINLINE void record_hit(int path) {
    const auto& [ray, t, t_max] = work_.rays[path];
    wave_.log->hit(work_.paths[path].id, t, work_.hits[path],
                   compute_interaction(wave_.scene, ray, t, work_.hits[path], Detail::textured));
  }

  HWY_NOINLINE HWY_FLATTEN void shade_misses() {
    for_each_register(std::span(missed_).first(std::exchange(missed_count_, 0)),
                      [&](Ints paths, int count) {
                        Path<Floats> path{gather(work_.paths.data(), paths)};
                        observe_first(count);
                        shade_miss(globals_, gather(work_.rays.data(), paths).ray, path);
                        add_results(paths, path.id, path.result);
                      });
  }

  HWY_NOINLINE HWY_FLATTEN void shade_hits(HitKind kind, Ints paths, int count) {
    TracedRay<Doubles> traced = gather(work_.rays.data(), paths);
    const BasicHit<UInts> hit = gather(work_.hits.data(), paths);
    Path<Floats> path{gather(work_.paths.data(), paths)};
    const Scene& scene = wave_.scene;
    const Floats footprint =
        scene.has_footprints ? ray_footprint(scene, traced.ray, traced.t, ray_spread(path)) : 0;
    BasicInteraction<Doubles> surface =
        compute_interactions(scene, kind, traced, hit, footprint, count);
    // Light that has been scattered widely could not show the difference.
    if (scene.has_rounded_edges)
      round_edges(scene, wave_.tracer, path.is(PathFlag::delta), traced.ray.direction, surface);
    const bool may_note_aovs = any(path.is(PathFlag::wants_denoiser_aovs));
    const Bools is_own = Bools::first(count);
    const auto queue = [&](Bools chosen, const ShadowRay<Doubles>& shadow) {
      shadows_.add(chosen && is_own && !only_finds_aovs_, shadow, paths, path.id, Term::light);
    };
    const auto queue_branch = [&](Bools chosen, UInts after, const Ray3<Doubles>& ray,
                                  const PathState<Floats>& branch) {
      add_branches(chosen && is_own, paths + Ints(after) * wave_size, ray, branch);
    };
    const UInts ids = path.id;
    observe_first(count);
    const Bools is_alive = is_own && shade_surface(globals_, hit, surface, traced.t, traced.ray,
                                                   path, queue, queue_branch);
    store(paths, count, {traced.ray}, path);
    if (may_note_aovs || any(average(path.result.color) != 0)) add_results(paths, ids, path.result);
    append(paths, is_alive && (!only_finds_aovs_ || path.is(PathFlag::wants_denoiser_aovs)), alive_,
           alive_count_);
  }

  const PathWave& wave_;
  PathWorkspace& work_;
  int count_;
  LaneObserver observer_;
  PathGlobals<LaneObserver> globals_;
  HitQueue hits_;
  ShadowQueue shadows_;
  PassageQueue<wave_size> passages_;
  PathList alive_, missed_, veiled_;
  std::array<uint32_t, max_slots / 32> is_branch_{};
  int alive_count_ = 0, missed_count_ = 0, veiled_count_ = 0;
  bool only_finds_aovs_ = false;
};

}  // namespace

template <>
void run_job<LANCER_INSTRUCTION_SET>(const PathWave& job) {
  Wavefront(job).run();
}

}  // namespace lancer::cpu

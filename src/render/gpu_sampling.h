#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "render/film.h"
#include "render/path_tracers.h"

namespace lancer::render {

class GpuTracer;

/// Gives a GPU as much of a render as it can take. If it fails once it has begun, the film keeps
/// every sample that is done, and the rest is left to the CPU.
class GpuSampling {
 public:
  /// The pixels go on from `next_of_pixel`, which is kept up to date.
  GpuSampling(Film& film, std::span<uint32_t> next_of_pixel);
  GpuSampling(const GpuSampling&) = delete;
  GpuSampling& operator=(const GpuSampling&) = delete;
  ~GpuSampling();

  /// The scene of the samples that follow, until `end_scene`. Throws `Error` if the GPU cannot
  /// begin.
  void begin_scene(const Setup& setup);
  void end_scene();

  /// Is told how many samples have been added since it was last called, and returns whether to go
  /// on. With 0, a batch is under way.
  using Report = std::function<bool(uint64_t samples)>;

  /// For pixels that lack some of the samples from `first` to `end`, which `tracers` are prepared
  /// for. Returns false if it was told to stop. Throws as `begin_scene` does.
  bool add_samples(PathTracers& tracers, std::span<const Pixel> pixels, uint32_t first,
                   uint32_t end, const Report& report);

  bool is_active() const { return tracer_ != nullptr; }
  uint64_t rays_traced() const { return rays_traced_; }
  uint64_t invalid_samples() const { return invalid_samples_; }
  /// Empty if the GPU has traced nothing.
  const std::string& description() const { return description_; }

 private:
  template <class Work>
  void guarded(Work work);
  bool add_batches(PathTracers& tracers, std::span<const Pixel> pixels, uint32_t first,
                   uint32_t end, const Report& report);

  Film& film_;
  std::span<uint32_t> next_of_pixel_;
  std::shared_ptr<cuda::Device> device_;
  std::unique_ptr<GpuTracer> tracer_;
  bool is_checked_ = false, has_failed_ = false;
  uint64_t rays_traced_ = 0;
  std::atomic<uint64_t> invalid_samples_ = 0;
  std::string description_;
};

}  // namespace lancer::render

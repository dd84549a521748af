#include "render/gpu_sampling.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "device/cuda/device.h"
#include "render/gpu_tracer.h"

namespace lancer::render {

GpuSampling::GpuSampling(Film& film, std::span<uint32_t> next_of_pixel)
    : film_(film), next_of_pixel_(next_of_pixel) {}

GpuSampling::~GpuSampling() = default;

template <class Work>
void GpuSampling::guarded(Work work) {
  try {
    work();
  } catch (const cuda::GpuError& failure) {
    if (!is_checked_) throw;
    has_failed_ = true;
    end_scene();
    if (device_->on_fault)
      device_->on_fault(fmt::format(
          "the GPU has failed: {}. No sample is lost, and the CPU goes on", failure.what()));
  }
}

void GpuSampling::begin_scene(const Setup& setup) {
  device_ = setup.gpu;
  if (device_ && !has_failed_) guarded([&] { tracer_ = std::make_unique<GpuTracer>(setup); });
}

void GpuSampling::end_scene() { tracer_.reset(); }

bool GpuSampling::add_samples(PathTracers& tracers, std::span<const Pixel> pixels, uint32_t first,
                              uint32_t end, const Report& report) {
  if (pixels.empty() || tracers.are_all_trained(end)) return true;
  bool goes_on = true;
  guarded([&] {
    tracer_->take_aids(tracers);
    if (!is_checked_) tracer_->check_against(tracers);
    is_checked_ = true;
    description_ = tracer_->description();
    goes_on = add_batches(tracers, pixels, first, end, report);
  });
  return goes_on;
}

bool GpuSampling::add_batches(PathTracers& tracers, std::span<const Pixel> pixels, uint32_t first,
                              uint32_t end, const Report& report) {
  cuda::Wavefront& wavefront = tracer_->wavefront();
  const auto next_of = [&](Pixel pixel) -> uint32_t& {
    return next_of_pixel_[index_of(pixel, film_.size())];
  };
  const size_t batches = (pixels.size() - 1) / wavefront.pixels_for(end - first) + 1;
  std::vector<cuda::PixelTask>& tasks = tracer_->tasks;
  for (size_t left = batches; left > 0; --left) {
    const std::span<const Pixel> batch = pixels.first((pixels.size() + left - 1) / left);
    pixels = pixels.subspan(batch.size());

    // The film is not touched until the whole batch is back.
    tasks.resize(batch.size());
    tbb::parallel_for(size_t{0}, batch.size(), [&](size_t i) {
      cuda::PixelTask& task = tasks[i];
      task = {film_.at(batch[i]), batch[i].x, batch[i].y, std::max(first, next_of(batch[i]))};
      for (; task.first < end; ++task.first) {
        const kernel::PathResult* trained = tracers.trained({task.x, task.y, task.first});
        if (trained == nullptr) break;
        if (!task.sums.add(*trained)) ++task.invalid_samples;
      }
    });
    const uint64_t rays_before = wavefront.rays_traced();
    if (!wavefront.add_samples(tasks, end, [&] { return !report(0); })) return false;
    rays_traced_ += wavefront.rays_traced() - rays_before;

    std::atomic<uint64_t> added = 0;
    tbb::parallel_for(tbb::blocked_range<size_t>(0, batch.size()), [&](const auto& range) {
      uint64_t own = 0;
      for (size_t i = range.begin(); i < range.end(); ++i) {
        own += tasks[i].sums.count - film_.at(batch[i]).count;
        if (tasks[i].invalid_samples > 0) invalid_samples_ += tasks[i].invalid_samples;
        film_.at(batch[i]) = tasks[i].sums;
        next_of(batch[i]) = end;
      }
      added += own;
    });
    if (!report(added) && left > 1) return false;
  }
  return true;
}

}  // namespace lancer::render

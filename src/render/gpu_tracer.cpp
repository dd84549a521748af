#include "render/gpu_tracer.h"

#include <fmt/format.h>

#include "device/cuda/device.h"

namespace lancer::render {
namespace {

bool is_near(Vec3 a, Vec3 b, double least) { return length(a - b) <= 0.02 * length(a) + least; }

}  // namespace

GpuTracer::GpuTracer(const Setup& setup)
    : setup_(setup),
      gpu_(setup.gpu->open()),
      scene_(setup.gpu->upload(setup.compiled.accelerator, setup.compiled.appearance, setup.scene(),
                               setup.path)),
      globals_(scene_->globals()) {
  // Floats give the same picture, but about one path in a hundred parts from the CPU's.
  if (gpu_.info().has_fast_doubles()) globals_.precision = cuda::Precision::doubles;
  wavefront_ = std::make_unique<cuda::Wavefront>(gpu_, globals_);
}

void GpuTracer::take_aids(const PathTracers& tracers) {
  const cpu::PathAids aids = tracers.aids();
  wavefront_->set_learned(aids.caustics, aids.guide);
}

void GpuTracer::check_against(PathTracers& tracers) {
  while (!agrees_with(tracers)) {
    if (globals_.precision == cuda::Precision::doubles)
      throw cuda::GpuError(
          fmt::format("the {} does not give the CPU's samples, so it is not used; "
                      "its driver or the card may be at fault",
                      gpu_.info().name));
    globals_.precision = cuda::Precision::doubles;
    wavefront_.reset();
    wavefront_ = std::make_unique<cuda::Wavefront>(gpu_, globals_);
    take_aids(tracers);
  }
}

/// A few paths part ways where a rounding falls differently. Most samples of a dark scene are black
/// on any device, so those that differ are counted against those that have light.
bool GpuTracer::agrees_with(PathTracers& tracers) {
  const ImageSize size = setup_.size();
  const uint64_t count = std::min<uint64_t>(size.area(), 512);
  const std::vector<kernel::PixelSample> samples = SampleOrder(size).between(0, count);
  std::vector<cuda::PixelTask> pixels;
  pixels.reserve(count);
  for (const kernel::PixelSample& sample : samples)
    pixels.push_back({.x = sample.x, .y = sample.y});
  wavefront_->add_samples(pixels, 1);

  int lit = 0;
  int unlike = 0;
  const std::span<const kernel::PathResult> results = tracers.trace(samples);
  for (size_t i = 0; i < count; ++i) {
    kernel::PixelSums wanted;
    if (!wanted.add(results[i])) continue;
    const kernel::PixelSums& found = pixels[i].sums;
    lit += wanted.squares > 0 ? 1 : 0;
    const bool agrees = is_near(wanted.color, found.color, 0) &&
                        is_near(to_vec3(wanted.normal), to_vec3(found.normal), 0.05);
    unlike += agrees ? 0 : 1;
  }
  return unlike <= 4 + lit / 10;
}

std::string GpuTracer::description() const {
  return fmt::format("{}, in {}", gpu_.info().name,
                     globals_.precision == cuda::Precision::floats ? "floats" : "doubles");
}

}  // namespace lancer::render

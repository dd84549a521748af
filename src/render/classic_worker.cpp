#include "render/classic_worker.h"

#include <utility>

namespace lancer::render {

ClassicWorker::ClassicWorker(const Accelerator& accelerator, const kernel::Scene& scene,
                             const kernel::ClassicSettings& settings)
    : scene_(scene),
      settings_(settings),
      tracer_(accelerator, scene),
      waiting_(kernel::ClassicWorkspace::waiting_needed(settings.depth)),
      work_(std::make_unique<kernel::ClassicWorkspace>()) {
  work_->waiting = waiting_;
}

void ClassicWorker::render(std::span<const Pixel> pixels, std::span<Rgb> means,
                           const std::function<bool(int)>& go_on, RayLog* log) {
  const uint32_t samples = settings_.samples;
  size_t pixel = 0;
  uint32_t sample = 0;
  size_t finished = 0;
  Vec3 sum;  // In doubles, since a pixel may have millions of samples.
  while (pixel < pixels.size()) {
    // A pixel's samples are side by side, because rays that are alike make the fastest packets.
    int count = 0;
    for (; count < kernel::batch_size && pixel < pixels.size(); ++count) {
      work_->samples[count] = {pixels[pixel].x, pixels[pixel].y, sample};
      if (++sample < samples) continue;
      sample = 0;
      ++pixel;
    }
    run_classic_stages({scene_, settings_, tracer_, *work_, count, log});
    for (int i = 0; i < count; ++i) {
      const Rgb color = work_->colors[i];
      sum += {color.r, color.g, color.b};
      if (work_->samples[i].index + 1 < samples) continue;
      const Vec3f mean = narrow(std::exchange(sum, {}) / samples);
      means[finished++] = {mean.x, mean.y, mean.z};
    }
    if (!go_on(count)) return;
  }
}

}  // namespace lancer::render

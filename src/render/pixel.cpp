#include "render/pixel.h"

#include "render/classic_mode.h"
#include "render/path_mode.h"

namespace lancer::render {

uint32_t samples_at(const Setup& setup, Pixel pixel, const Progress& progress) {
  if (setup.mode == scene::Mode::classic) return setup.classic.samples;
  const Schedule& schedule = setup.schedule;
  if (schedule.seconds) return std::min(16U, schedule.max_samples);
  return schedule.noise == 0 ? schedule.max_samples : adaptive_samples_at(setup, pixel, progress);
}

Rgb trace_pixel(const Setup& setup, Pixel pixel, uint32_t samples, device::RayLog& log,
                const Progress& progress) {
  return setup.mode == scene::Mode::classic
             ? inspect_classic(setup, pixel, 0, setup.classic.samples, log)
             : inspect_path(setup, pixel, first_sample(setup), samples, log, progress);
}

Rgb trace_sample(const Setup& slice, Pixel pixel, uint32_t sample, device::RayLog& log) {
  return slice.mode == scene::Mode::classic ? inspect_classic(slice, pixel, sample, 1, log)
                                            : inspect_path(slice, pixel, sample, 1, log, {});
}

}  // namespace lancer::render

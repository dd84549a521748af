#include "render/pixel.h"

#include "render/classic_mode.h"
#include "render/path_mode.h"
#include "render/path_tracers.h"

namespace lancer::render {
namespace {

/// The mean of some of the pixel's samples.
Rgb inspect_path(const Setup& setup, Pixel pixel, uint32_t start, uint32_t samples,
                 device::RayLog& log, const Progress& progress, Patience patience) {
  PathTracers tracers(setup);
  const uint32_t length = pass_length(setup);
  const auto end_of_pass = [&](uint32_t sample) { return sample + length - sample % length; };
  uint32_t last = start + samples;
  if (patience == Patience::one_pass_of_photons && !tracers.can_join_passes(last))
    last = std::min(last, end_of_pass(start));
  Vec3 sum;
  for (uint32_t first = start; first < last; first = end_of_pass(first)) {
    if (progress && !progress(static_cast<double>(first - start) / samples)) break;
    const uint32_t end = std::min(end_of_pass(first), last);
    tracers.prepare(first, end);
    tracers.render({{&pixel, 1}, first, end}, &log,
                   [&](const kernel::PixelSample& /*sample*/, const kernel::PathResult& result) {
                     sum += to_vec3(result.color);
                   });
  }
  return to_rgb(sum / (last - start));
}

}  // namespace

bool is_slight(const Settings& settings) {
  constexpr int64_t slight_samples = 1 << 19;
  return settings.size().area() * settings.schedule.max_samples <= slight_samples;
}

std::optional<uint32_t> samples_at(const Setup& setup, Pixel pixel, const Progress& progress) {
  if (setup.mode == scene::Mode::classic) return setup.classic.samples;
  const Schedule& schedule = setup.schedule;
  if (schedule.seconds) return std::nullopt;
  if (schedule.noise == 0) return schedule.max_samples;
  if (!is_slight(setup)) return std::nullopt;
  return render_path(setup, {.progress = progress}).state.film.samples_at(pixel);
}

Rgb trace_pixel(const Setup& setup, Pixel pixel, uint32_t samples, device::RayLog& log,
                const Progress& progress, Patience patience) {
  return setup.mode == scene::Mode::classic
             ? inspect_classic(setup, pixel, 0, setup.classic.samples, log)
             : inspect_path(setup, pixel, first_sample(setup), samples, log, progress, patience);
}

Rgb trace_sample(const Setup& slice, Pixel pixel, uint32_t sample, device::RayLog& log) {
  return slice.mode == scene::Mode::classic
             ? inspect_classic(slice, pixel, sample, 1, log)
             : inspect_path(slice, pixel, sample, 1, log, {}, Patience::all_samples);
}

}  // namespace lancer::render

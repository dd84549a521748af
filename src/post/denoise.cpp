#include "post/denoise.h"

#include <OpenImageDenoise/oidn.hpp>
#include <fmt/format.h>
#include <tbb/task_arena.h>

#include "base/error.h"
#include "base/memory.h"

namespace lancer::post {
namespace {

using render::Film;
using render::Progress;

/// The library works in overlapping tiles to stay within this, and gives the same picture. Smaller
/// tiles are slower, since more of them is overlap.
int working_megabytes() {
  return static_cast<int>(std::min<uint64_t>(1024, usable_memory() / 8 >> 20U));
}

/// Takes what the camera sees directly out of `color`. Returns whether anything is left.
bool remove_seen(Image& color, const Image& seen) {
  bool has_noise = false;
  for (size_t i = 0; i < color.pixels().size(); ++i) {
    Rgb& rest = color.pixels()[i].rgb;
    rest = max(black, rest - seen.pixels()[i].rgb);
    has_noise = has_noise || max_component(rest) > 1e-4F * max_component(seen.pixels()[i].rgb);
  }
  return has_noise;
}

void run_filter(Image& color, Image albedo, Image normal, DenoiseQuality quality,
                Progress& progress) {
  oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
  if (device) {
    device.set("numThreads", tbb::this_task_arena::max_concurrency());
    device.set("setAffinity", false);
    device.commit();
    oidn::FilterRef filter = device.newFilter("RT");
    const auto attach = [&](const char* name, Image& image) {
      filter.setImage(name, image.pixels().data(), oidn::Format::Float3, image.width(),
                      image.height(), 0, sizeof(Rgba));
    };
    attach("color", color);
    attach("albedo", albedo);
    attach("normal", normal);
    attach("output", color);
    filter.set("hdr", true);
    filter.set("maxMemoryMB", working_megabytes());
    filter.set("quality",
               quality == DenoiseQuality::fast ? oidn::Quality::Fast : oidn::Quality::High);
    filter.setProgressMonitorFunction(
        [](void* asked, double share) {
          const Progress& goes_on = *static_cast<Progress*>(asked);
          return !goes_on || goes_on(share);
        },
        &progress);
    filter.commit();
    filter.execute();
  }
  const char* message = nullptr;
  const oidn::Error error = device.getError(message);
  if (error != oidn::Error::None && error != oidn::Error::Cancelled) {
    throw Error(fmt::format("the denoiser failed ({}); --no-denoise does without it",
                            message == nullptr ? "no reason given" : message));
  }
}

}  // namespace

Image denoised(const Film& film, bool keeps_seen, DenoiseQuality quality, Progress progress) {
  Image color = film.mean(Film::Channel::color);
  // Made twice, so that it takes no memory while the filter runs.
  const auto seen = [&] {
    return keeps_seen ? film.mean(Film::Channel::seen) : Image(color.size());
  };
  if (remove_seen(color, seen()))
    run_filter(color, film.mean(Film::Channel::albedo), film.mean(Film::Channel::normal), quality,
               progress);
  const Image direct = seen();
  for (size_t i = 0; i < color.pixels().size(); ++i)
    color.pixels()[i].rgb += direct.pixels()[i].rgb;
  return color;
}

double denoising_seconds(ImageSize size) {
  constexpr double seconds_a_pixel = 6e-6;  // On one core with AVX2.
  return 0.1 + seconds_a_pixel * static_cast<double>(size.area()) /
                   tbb::this_task_arena::max_concurrency();
}

}  // namespace lancer::post

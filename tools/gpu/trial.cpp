// lancer-gpu-trial FILE...: renders packed scenes on the first GPU, compares them with the CPU's
// pictures and times them. It needs only the NVIDIA driver, and exits with 1 if any fails.

#include <fmt/format.h>

#include <algorithm>

#include "base/stopwatch.h"
#include "device/cuda/uploaded_scene.h"
#include "device/cuda/wavefront.h"
#include "trial_file.h"

namespace lancer::gpu_trial {
namespace {

constexpr double least_agreement = 0.995;

struct Run {
  std::vector<Rgb> picture;
  double seconds = 0;
  uint64_t rays = 0;
};

Run render(cuda::Wavefront& wavefront, const Trial& trial) {
  std::vector<cuda::PixelTask> pixels;
  for (int y = 0; y < trial.height; ++y) {
    for (int x = 0; x < trial.width; ++x) pixels.push_back({{}, x, y, trial.first_sample});
  }
  const uint64_t rays_before = wavefront.rays_traced();
  const Stopwatch stopwatch;
  const size_t most = wavefront.pixels_for(trial.end_sample - trial.first_sample);
  for (size_t first = 0; first < pixels.size(); first += most)
    wavefront.add_samples(std::span(pixels).subspan(first, std::min(most, pixels.size() - first)),
                          trial.end_sample);
  Run run{{}, stopwatch.seconds(), wavefront.rays_traced() - rays_before};
  for (const cuda::PixelTask& pixel : pixels)
    run.picture.push_back(to_rgb(pixel.sums.color / pixel.sums.count));
  return run;
}

/// The share of pixels that are within 2/255 of the CPU's, in sRGB.
double agreement(const Trial& trial, std::span<const Rgb> picture) {
  const auto shown = [&](Rgb color) { return srgb_from_linear(min(trial.gain * color, white)); };
  double alike = 0;
  for (size_t i = 0; i < picture.size(); ++i) {
    if (max_magnitude(to_vec3(shown(picture[i]) - shown(trial.picture[i]))) <= 2.0 / 255) ++alike;
  }
  return alike / static_cast<double>(picture.size());
}

bool passes(const cuda::Gpu& gpu, const std::filesystem::path& path) {
  const LoadedTrial loaded(path);
  const Trial& trial = loaded.trial();
  const cuda::UploadedScene scene(gpu, trial.globals);
  cuda::Wavefront wavefront(gpu, scene.globals());
  wavefront.set_learned(trial.globals.caustics, trial.globals.guide);

  // The first also loads the kernels and makes the pool.
  const Run first = render(wavefront, trial);
  const Run second = render(wavefront, trial);
  const double alike = agreement(trial, second.picture);
  const bool repeats = first.picture == second.picture;
  const double paths = 1.0 * trial.width * trial.height * (trial.end_sample - trial.first_sample);
  fmt::print("{:<28}{:<10}{:>9.3f}%{:>12.2f}{:>11.2f}{:>12.2f}  {}\n", path.stem().string(),
             trial.globals.precision == cuda::Precision::floats ? "floats" : "doubles", 100 * alike,
             paths / second.seconds / 1e6, static_cast<double>(second.rays) / second.seconds / 1e6,
             trial.cpu_seconds / second.seconds, repeats ? "" : "two runs differ");
  return repeats && alike >= least_agreement;
}

}  // namespace
}  // namespace lancer::gpu_trial

int main(int count, char** arguments) try {
  if (count < 2) throw lancer::Error("name the files that `make gpu-trial` has packed");
  const lancer::cuda::Gpu gpu(lancer::cuda::list_gpus()[0]);
  fmt::print("{}\n{:<28}{:<10}{:>10}{:>12}{:>11}{:>12}\n", gpu.info().name, "Scene", "Positions",
             "As the CPU", "M paths/s", "M rays/s", "Times CPU");
  int failures = 0;
  for (const char* path : std::span(arguments + 1, count - 1)) {
    try {
      if (!lancer::gpu_trial::passes(gpu, path)) ++failures;
    } catch (const lancer::Error& failure) {
      fmt::print("{}: {}\n", path, failure.what());
      ++failures;
    }
    std::fflush(stdout);
  }
  fmt::print("{} of {} passed\n", count - 1 - failures, count - 1);
  return failures == 0 ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "lancer-gpu-trial: error: %s\n", failure.what());
  return 1;
}

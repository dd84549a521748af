// lancer-gpu-trial FILE...: renders packed scenes on the first GPU, compares them with the CPU's
// pictures and times them. It needs only the NVIDIA driver, and exits with 1 if any fails.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/stopwatch.h"
#include "device/cuda/uploaded_scene.h"
#include "device/cuda/wavefront.h"
#include "trial_file.h"

namespace lancer::gpu_trial {
namespace {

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

/// With the CPU's picture, in sRGB.
struct Agreement {
  double pixels = 0;  ///< The share that are within 2/255.
  double bias = 0;    ///< The mean difference, in levels of 255.

  /// In floats about one path in a hundred takes another way, so a noisy pixel may differ.
  bool suffices(cuda::Precision precision) const {
    return pixels >= (precision == cuda::Precision::doubles ? 0.995 : 0.8) && std::abs(bias) < 0.1;
  }
};

Agreement agreement(const Trial& trial, std::span<const Rgb> picture) {
  const auto shown = [&](Rgb color) { return srgb_from_linear(min(trial.gain * color, white)); };
  const double share = 1 / static_cast<double>(picture.size());
  Agreement sum;
  for (size_t i = 0; i < picture.size(); ++i) {
    const Rgb levels = 255 * (shown(picture[i]) - shown(trial.picture[i]));
    if (max_magnitude(to_vec3(levels)) <= 2) sum.pixels += share;
    sum.bias += share * average(levels);
  }
  return sum;
}

bool passes(const cuda::Gpu& gpu, const std::string& name, const Trial& trial, cuda::Globals scene,
            cuda::Precision precision) {
  scene.precision = precision;
  cuda::Wavefront wavefront(gpu, scene);
  wavefront.set_learned(trial.globals.caustics, trial.globals.guide);

  // The first also loads the kernels and makes the pool.
  const Run first = render(wavefront, trial);
  const Run second = render(wavefront, trial);
  const Agreement found = agreement(trial, second.picture);
  const char* verdict = found.suffices(precision) ? "" : "UNLIKE THE CPU";
  if (first.picture != second.picture) verdict = "TWO RUNS DIFFER";
  const double paths = 1.0 * trial.width * trial.height * (trial.end_sample - trial.first_sample);
  fmt::print("{:<24}{:<10}{:>10.3f}%{:>+8.3f}{:>11.2f}{:>10.2f}{:>11.2f}  {}\n", name,
             precision == cuda::Precision::floats ? "floats" : "doubles", 100 * found.pixels,
             found.bias, paths / second.seconds / 1e6,
             static_cast<double>(second.rays) / second.seconds / 1e6,
             trial.cpu_seconds / second.seconds, verdict);
  return *verdict == 0;
}

/// In each precision that the scene allows.
bool passes(const cuda::Gpu& gpu, const std::filesystem::path& path) {
  const LoadedTrial loaded(path);
  const Trial& trial = loaded.trial();
  const cuda::UploadedScene scene(gpu, trial.globals);
  bool all_pass = true;
  for (const auto precision : std::set{trial.globals.precision, cuda::Precision::doubles})
    all_pass &= passes(gpu, path.stem().string(), trial, scene.globals(), precision);
  return all_pass;
}

}  // namespace
}  // namespace lancer::gpu_trial

int main(int count, char** arguments) try {
  if (count < 2) throw lancer::Error("name the files that `make gpu-trial` has packed");
  const lancer::cuda::Gpu gpu(lancer::cuda::list_gpus()[0]);
  fmt::print("{}\n{:<24}{:<10}{:>11}{:>8}{:>11}{:>10}{:>11}\n", gpu.info().name, "Scene",
             "Positions", "As the CPU", "Bias", "M paths/s", "M rays/s", "Times CPU");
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

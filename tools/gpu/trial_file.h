#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <vector>

#include "device/cuda/kernels/job.h"

namespace lancer::gpu_trial {

/// A compiled scene, and the picture that the CPU made of it.
struct Trial {
  cuda::Globals globals;
  int width = 0, height = 0;
  uint32_t first_sample = 0, end_sample = 0;
  float gain = 1;  ///< Of the display.
  double cpu_seconds = 0;
  std::span<const Rgb> picture;
};

/// The file holds the structs as they are in memory, so it is only for programs of the same build.
void write_trial(const std::filesystem::path& path, const Trial& trial);

/// Owns the arrays of a trial. Throws `Error` if the file is not as it was written.
class LoadedTrial {
 public:
  explicit LoadedTrial(const std::filesystem::path& path);

  const Trial& trial() const { return trial_; }

 private:
  Trial trial_;
  /// As BVH nodes need.
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };
  std::deque<std::vector<Line>> arrays_;
};

}  // namespace lancer::gpu_trial

#pragma once

#include <filesystem>

#include "job/checkpoints/fingerprint.h"
#include "render/scheduler.h"

namespace lancer::job {

struct SampleRange {
  uint32_t first = 0, end = 0;
};

struct CheckpointHeader {
  Fingerprint fingerprint;
  std::string schedule;      ///< The rule for when to stop, only to be compared.
  SampleRange samples;       ///< Those that some pixel has. Each pixel has some from the first on.
  uint32_t next_sample = 0;  ///< As in `RenderState`.

  // For making a picture without the scene.
  ImageSize size;
  ViewTransform view_transform;
  bool is_classic = false, keeps_seen = true;
};

struct Checkpoint {
  CheckpointHeader header;
  render::Film film;
  std::vector<char> is_pixel_finished;
};

// docs/long-renders.md describes the file. These throw `Error` with the path and the cause.
void write_checkpoint(const std::filesystem::path& path, const CheckpointHeader& header,
                      const render::Film& film, std::span<const char> is_pixel_finished);
CheckpointHeader read_checkpoint_header(const std::filesystem::path& path);
Checkpoint read_checkpoint(const std::filesystem::path& path);

/// The sum of their films, under the first one's header. Throws `Error` unless they hold different
/// samples of one render.
Checkpoint merge_checkpoints(std::span<const std::filesystem::path> paths);

}  // namespace lancer::job

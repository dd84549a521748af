#pragma once

#include <filesystem>
#include <memory>

#include "image/read.h"

namespace lancer {

enum class VideoFormat : uint8_t { mp4, webp };

/// FFmpeg's libraries, for 8-bit sRGB frames. Each function throws `Error` with the cause.
class VideoEncoder {
 public:
  VideoEncoder(const std::filesystem::path& path, VideoFormat format, ImageSize size,
               double frame_rate);
  ~VideoEncoder();

  void add(const Bitmap& frame);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lancer

#include "image/movie.h"

#include <OpenImageIO/imageio.h>
#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"
#include "image/read.h"
#include "image/video_encoder.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view extension) {
  return equal_ignoring_case(path.extension().string(), extension);
}

Bitmap read_frame(const fs::path& path, ImageSize size) {
  Bitmap frame = read_bitmap(path);
  if (frame.size != size || frame.bytes.empty())
    throw Error(fmt::format("{} is not like the first frame", path.string()));
  return frame;
}

/// FFmpeg's own encoder has a fixed palette. This one fits it to each frame.
void encode_gif(const fs::path& path, std::span<const fs::path> frames, ImageSize size,
                double frame_rate) {
  const auto encoder = OIIO::ImageOutput::create("gif");
  OIIO::ImageSpec spec(size.width, size.height, 4);
  spec["FramesPerSecond"] = static_cast<float>(frame_rate);
  auto mode = OIIO::ImageOutput::Create;
  for (const fs::path& frame : frames) {
    if (!encoder->open(path.string(), spec,
                       std::exchange(mode, OIIO::ImageOutput::AppendSubimage)) ||
        !encoder->write_image(spec.format, read_frame(frame, size).bytes.data()))
      throw Error(encoder->geterror());
  }
  if (!encoder->close()) throw Error(encoder->geterror());
}

}  // namespace

bool is_movie_file(const fs::path& path) {
  return has_extension(path, ".gif") || has_extension(path, ".webp") || has_extension(path, ".mp4");
}

void require_writable_movie(const fs::path& path, std::span<const fs::path> inputs, Alpha alpha) {
  require_writable(path, inputs);
  if (alpha == Alpha::kept && !has_extension(path, ".webp"))
    throw Error(
        fmt::format("cannot write {}: of the movies, only .webp has transparency", path.string()));
}

void write_movie(const fs::path& path, std::span<const fs::path> frames, double frame_rate) {
  const TemporaryFolder work;
  const fs::path draft = work.path() / "movie";
  try {
    const ImageSize size = read_bitmap(frames.front()).size;
    if (has_extension(path, ".gif")) {
      encode_gif(draft, frames, size, frame_rate);
    } else {
      VideoEncoder encoder(draft,
                           has_extension(path, ".mp4") ? VideoFormat::mp4 : VideoFormat::webp, size,
                           frame_rate);
      for (const fs::path& frame : frames) encoder.add(read_frame(frame, size));
      encoder.finish();
    }
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot write {}: {}", path.string(), cause.what()));
  }
  write_whole_file(path, read_file(draft, usable_memory()));
}

}  // namespace lancer

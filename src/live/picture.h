#pragma once

#include "job/renderer.h"
#include "live/document.h"

namespace lancer::live {

/// What a window wants to see.
struct Request {
  uint64_t number = 0;    ///< Later ones are higher.
  uint64_t revision = 0;  ///< The same for requests that only differ in their view.
  Version version;
  job::Options options;
  std::optional<scene::View> view;  ///< Absent: the scene's own.
  ImageSize size;
  bool wants_image = true;  ///< Otherwise only a renderer is made.
};

/// For each pixel, how far its ray goes to the first opaque surface. It is what hides overlays.
struct DepthMap {
  ImageSize size;
  std::vector<float> distances;

  float at(int x, int y) const { return distances[int64_t{y} * size.width + x]; }
};

enum class Maturity : uint8_t { draft, refining, finished };

/// One answer to a request. A draft's image and depth may be smaller than was asked for.
struct Picture {
  std::shared_ptr<const Request> request;
  std::shared_ptr<const job::Renderer> renderer;  ///< At the full size.
  std::shared_ptr<const Image> image;             ///< Linear.
  std::shared_ptr<const DepthMap> depth;
  Maturity maturity = Maturity::draft;
  uint32_t samples = 1;  ///< The most in a pixel.
  /// Path mode, once past its draft: those of each pixel.
  std::shared_ptr<const std::vector<uint32_t>> sample_counts;
  bool is_denoised = false;
  double seconds = 0;  ///< That a draft took.
};

/// Fills `screen` with what `view` makes of the image, as 0xffRRGGBB.
void to_screen(const Image& image, const ViewTransform& view, std::span<uint32_t> screen);

}  // namespace lancer::live

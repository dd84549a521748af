#include "post/outlines.h"

#include <tbb/blocked_range2d.h>
#include <tbb/parallel_for.h>

#include "render/probe.h"

namespace lancer::post {
namespace {

using render::Probe;
using render::ProbeHit;
using render::Setup;

constexpr int samples_a_side = 2;
constexpr Rgb ink = grey(0.012F);

struct SurfaceSample {
  Vec3 position, normal, geometric_normal;
  double spacing = 0;                ///< Between samples, there.
  uint32_t material = kernel::none;  ///< `none` for the background and the floor.
};

bool has_edge_between(const SurfaceSample& a, const SurfaceSample& b) {
  if (a.material != b.material) return true;
  if (a.material == kernel::none) return false;
  // On a smooth surface the step from one to the other is square to the mean of their normals.
  const double rise = dot(b.position - a.position, a.geometric_normal + b.geometric_normal) / 2;
  const double run = length(b.position - a.position);
  return dot(a.normal, b.normal) < std::cos(radians(25)) ||
         std::abs(rise) > std::max(0.12 * run, 0.5 * a.spacing);
}

/// A block of the image and a margin, sampled more finely than its pixels.
class Block {
 public:
  Block(const Setup& setup, const tbb::blocked_range2d<int>& pixels, int margin)
      : left_(samples_a_side * pixels.cols().begin() - margin),
        top_(samples_a_side * pixels.rows().begin() - margin),
        width_(samples_a_side * static_cast<int>(pixels.cols().size()) + 2 * margin),
        samples_(width_ * (samples_a_side * pixels.rows().size() + size_t{2} * margin)) {
    kernel::Camera camera = setup.scene().camera;
    camera.lens_radius = 0;
    Probe probe(setup);
    for (size_t first = 0; first < samples_.size(); first += cpu::batch_size) {
      std::vector<Ray> rays;
      for (size_t i = first; i < std::min(first + cpu::batch_size, samples_.size()); ++i) {
        const auto [row, column] =
            std::pair(static_cast<int>(i) / width_, static_cast<int>(i) % width_);
        rays.push_back(camera_ray(
            camera, (1.0 / samples_a_side) * Vec2{left_ + column + 0.5, top_ + row + 0.5}, {}));
      }
      probe.look_along(rays, infinity, [&](size_t i, const ProbeHit& found) {
        SurfaceSample& sample = samples_[first + i];
        if (sample.material != kernel::none || found.hit.primitive == setup.geometry().floor)
          return;
        const kernel::SurfaceInteraction& surface = found.surface;
        const kernel::Material& material = setup.scene().materials[surface.material];
        const bool is_mapped =
            material.normal_map != kernel::none || material.bump_map != kernel::none;
        sample = {
            surface.position, is_mapped ? surface.geometric_normal : surface.normal,
            surface.geometric_normal,
            camera.pixel_size / samples_a_side * (camera.is_orthographic ? 1 : found.distance),
            surface.material};
      });
    }
    edges_.resize(samples_.size());
    for (size_t i = 0; i + width_ < samples_.size(); ++i)
      edges_[i] = has_edge_between(samples_[i], samples_[i + 1]) ||
                  has_edge_between(samples_[i], samples_[i + width_]);
  }

  /// The share of a pixel that is within `radius` samples of an edge.
  float inked_share(int x, int y, double radius) const {
    const auto extent = static_cast<int>(radius + 1);
    double sum = 0;
    for (int sample = 0; sample < square(samples_a_side); ++sample) {
      const int column = samples_a_side * x + sample % samples_a_side - left_;
      const int row = samples_a_side * y + sample / samples_a_side - top_;
      double coverage = 0;
      for (int j = -extent; j < extent; ++j) {
        for (int i = -extent; i < extent; ++i) {
          if (edges_[(row + j) * width_ + column + i])
            coverage = std::max(coverage, radius + 0.5 - std::hypot(i + 0.5, j + 0.5));
        }
      }
      sum += std::min(coverage, 1.0);
    }
    return static_cast<float>(sum / square(samples_a_side));
  }

 private:
  int left_, top_, width_;  ///< In samples.
  std::vector<SurfaceSample> samples_;
  std::vector<bool> edges_;  ///< To the right of a sample, or below it.
};

}  // namespace

void draw_outlines(const Setup& setup, Image& image) {
  constexpr size_t block_side = 96;
  const double radius =
      samples_a_side * std::clamp(std::min(image.width(), image.height()) / 1100.0, 0.55, 4.0);
  const tbb::blocked_range2d<int> all(0, image.height(), block_side, 0, image.width(), block_side);
  const auto ink_block = [&](const tbb::blocked_range2d<int>& pixels) {
    const Block block(setup, pixels, static_cast<int>(radius) + 2);
    for (int y = pixels.rows().begin(); y < pixels.rows().end(); ++y) {
      for (int x = pixels.cols().begin(); x < pixels.cols().end(); ++x) {
        const float share = block.inked_share(x, y, radius);
        if (share == 0) continue;
        Rgba& pixel = image.at(x, y);
        const float alpha = std::lerp(pixel.alpha, 1.0F, share);
        // Mixed as the eye sees it: in linear light a thin dark line all but vanishes.
        pixel = {linear_from_srgb(
                     mix(srgb_from_linear(pixel.rgb), srgb_from_linear(ink), share / alpha)),
                 alpha};
      }
    }
  };
  tbb::parallel_for(all, ink_block, tbb::simple_partitioner());
}

}  // namespace lancer::post

#include "render/caustics/brightness.h"

#include <algorithm>
#include <numeric>

#include "render/path_worker.h"

namespace lancer::render {

double typical_brightness(const Setup& setup, const cpu::Accelerator& accelerator,
                          kernel::ThinWalls walls, uint32_t count) {
  std::vector<Pixel> pixels(count);
  for (uint32_t i = 0; i < count; ++i) {
    const Vec2 u = lattice_point(static_cast<int>(i), static_cast<int>(count), {0.5, 0.5});
    pixels[i] = {static_cast<int>(u.x * setup.size().width),
                 static_cast<int>(u.y * setup.size().height)};
  }
  std::vector<double> values;
  PathWorker worker(setup, accelerator);
  const kernel::Guide no_guide;
  cpu::PerPath<kernel::PixelSample> samples;
  SampleCursor cursor(pixels, 0, 1);
  while (const int some = cursor.fill(samples)) {
    for (const kernel::PathResult& result :
         worker.trace(std::span(samples).first(some), {{.walls = walls}, no_guide})) {
      const double value = average(result.color);
      values.push_back(std::isfinite(value) ? std::max(value, 0.0) : 0);
    }
  }
  std::ranges::sort(values);
  return std::reduce(values.begin(), values.end() - count / 50) / count;
}

}  // namespace lancer::render

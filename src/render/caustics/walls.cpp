#include "render/caustics/walls.h"

#include <bit>

#include "render/caustics/scouts.h"

namespace lancer::render {
namespace {

/// The median distance to what is seen, through any glass. An orthographic view has a size instead.
double size_of_view(const Setup& setup, Walks& walks) {
  constexpr uint32_t count = 256;
  const kernel::Camera& camera = setup.scene().camera;
  if (camera.is_orthographic)
    return 2 * camera.pixel_size * std::max(camera.center.x * camera.pixel_aspect, camera.center.y);
  std::vector<double> distances = walks.run<double>(
      count, scout_bounces,
      [&](uint32_t i, cpu::DeltaWalk& walk) {
        walk.add(scout_ray(setup, i, count), {.key = hash(1, i)});
      },
      [](const cpu::DeltaPath& path, const Ray& /*ray*/,
         const kernel::SurfaceInteraction& /*surface*/, const kernel::Bsdf<float>& bsdf,
         std::vector<double>& found) {
        if (bsdf.non_delta_weight() > 0) found.push_back(path.length);
      },
      [](const cpu::DeltaPath& path, const Ray& /*ray*/, std::vector<double>& found) {
        found.push_back(path.length);
      });
  return distances.empty() ? merge(setup.geometry().bounds, camera.position).diagonal()
                           : median(std::move(distances));
}

}  // namespace

kernel::ThinWalls choose_walls(const Setup& setup, Walks& walks) {
  constexpr float thin = 0.01F;
  if (!setup.schedule.photons ||
      std::ranges::none_of(setup.scene().materials, compile::can_refract))
    return {};
  return {.max_length = thin * static_cast<float>(size_of_view(setup, walks)), .max_bend = thin};
}

kernel::ThinWalls shrunk(kernel::ThinWalls walls, uint32_t first_sample) {
  constexpr uint32_t last_whole_step = 128;
  const uint32_t step = std::bit_floor(std::max(first_sample, last_whole_step)) / last_whole_step;
  const float factor = 1 / std::cbrt(static_cast<float>(step));
  return {factor * walls.max_length, factor * walls.max_bend};
}

}  // namespace lancer::render

#include "render/learning/observation.h"

#include <numeric>

namespace lancer::render {
namespace {

using kernel::none;
using kernel::RaySlot;

/// What a vertex hears from the one after it.
struct Onward {
  float light = 0, smooth_light = 0, cost = 0;
  bool is_hit = false, is_first = false;
};

}  // namespace

std::vector<Observation> observe(std::span<const kernel::GuideVertex<float>> vertices,
                                 std::span<const float> scattered_light) {
  // In what a cell knows. The rest is the path's own, since a cell may reach under a wall.
  constexpr float trust = 0.5F;
  std::vector<Onward> onward(vertices.size());
  for (size_t i = 0; i < vertices.size(); ++i) {
    const uint32_t parent = vertices[i].parent;
    onward[i].is_first =
        parent == none || (vertices[parent].cell == none && onward[parent].is_first);
  }
  std::vector<Observation> observations;
  observations.reserve(vertices.size());
  for (size_t i = vertices.size(); i-- > 0;) {
    const kernel::GuideVertex<float>& vertex = vertices[i];
    std::array<float, RaySlot::count> light = vertex.light;
    const float direct = std::accumulate(light.begin() + 1, light.end(), 0.0F);
    const float smooth = light[RaySlot::scattered] + onward[i].smooth_light;
    light[RaySlot::scattered] += onward[i].light;
    const float scatter_cost = vertex.chance[RaySlot::scattered] > 0 ? 1 + onward[i].cost : 0;
    float cost = scatter_cost;
    for (uint32_t slot = 1; slot < RaySlot::count; ++slot)
      cost += vertex.chance[slot] > 0 ? shadow_ray_cost : 0;

    if (vertex.parent != none) {
      const bool is_known = vertex.cell < scattered_light.size();
      const float expected = is_known ? vertex.weight * scattered_light[vertex.cell] : smooth;
      onward[vertex.parent] = {direct + light[RaySlot::scattered],
                               direct + smooth + trust * vertex.wide_share * (expected - smooth),
                               cost, vertex.cell != none || onward[i].is_hit,
                               onward[vertex.parent].is_first};
    }
    const float scale = 1 / vertex.weight;
    for (float& each : light) each *= scale;
    if (vertex.cell == none || !std::isfinite(scale * (direct + smooth) + light[0])) continue;
    observations.push_back(
        {vertex.place, vertex.cell, onward[i].is_first, scatter_cost > 0 && !onward[i].is_hit,
         static_cast<uint8_t>(vertex.light_cluster), vertex.weight, vertex.importance,
         vertex.scattered, vertex.sky, vertex.chance, light, scale * smooth, scatter_cost, cost});
  }
  return observations;
}

}  // namespace lancer::render

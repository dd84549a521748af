#include "device/cuda/precision.h"

#include <algorithm>

#include "kernel/geometry/ray_offset.h"

namespace lancer::cuda {
namespace {

/// Rays then leave surfaces by under a ten-thousandth of the scene's size, and no square of an area
/// is out of a float's range.
bool is_near_zero(const Scene& scene, const Bounds& bounds) {
  const double size = bounds.is_empty() ? 0 : bounds.diagonal();
  return size > 1e-3 && size < 1e6 && merge(bounds, scene.camera.position).magnitude() < 32 * size;
}

/// A planet for a floor makes the scene far larger than what is seen of it.
bool has_giant_ball(const Scene& scene) {
  return std::ranges::any_of(scene.geometry.primitives, [&](const Primitive& primitive) {
    const auto& [center, radius] = primitive.ball;
    return radius > 64 * std::abs(length(scene.camera.position - center) - radius);
  });
}

/// Glass meshes that touch are solids too, but have no digits to lose.
bool has_exact_booleans(const Scene& scene) {
  return std::ranges::any_of(scene.geometry.solids.solids, [&](const Solid& solid) {
    return solid.leaf_count > 1 &&
           std::ranges::any_of(
               scene.geometry.solids.leaves.subspan(solid.first_leaf, solid.leaf_count),
               [](const Leaf& leaf) { return leaf.shape.kind != ShapeKind::mesh; });
  });
}

/// A face that lies between two layers of its cubes would speckle.
bool has_solid_checker(const Scene& scene) {
  return std::ranges::any_of(scene.maps, [](const TextureMap& map) {
    return map.pattern == Pattern::checker && map.space != TextureSpace::uv;
  });
}

}  // namespace

Precision precision_for(const Scene& scene, const Bounds& bounds) {
  // Media and mixes draw numbers from the bits of positions, so only doubles give the CPU's
  // samples.
  const bool needs_doubles = !scene.media.empty() || scene.has_mixes || scene.has_rounded_edges ||
                             scene.geometry.section != nullptr || !is_near_zero(scene, bounds) ||
                             has_giant_ball(scene) || has_exact_booleans(scene) ||
                             has_solid_checker(scene);
  return needs_doubles ? Precision::doubles : Precision::floats;
}

double max_float_offset(const Scene& scene, const Bounds& bounds) {
  const Bounds reach = merge(bounds, scene.camera.position);
  return position_error<Single<double>> * (reach.magnitude() + reach.diagonal());
}

}  // namespace lancer::cuda

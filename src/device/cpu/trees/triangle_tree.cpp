#include "device/cpu/trees/triangle_tree.h"

#include <tbb/parallel_for.h>

#include "base/huge_pages.h"

namespace lancer::cpu {
namespace {

TriangleBlock block_of(const Bunch& bunch, const kernel::MeshArrays& meshes) {
  TriangleBlock block{.triangles = bunch};
  for (uint32_t i = 0; i < TriangleBlock::width; ++i) {
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3 position = bunch[i] != kernel::none
                                ? widen(meshes.positions[meshes.triangles[bunch[i]][corner]])
                                : splat(std::numeric_limits<double>::quiet_NaN());
      for (int axis = 0; axis < 3; ++axis)
        block.corners[corner][axis][i] = static_cast<float>(position[axis]);
    }
  }
  return block;
}

}  // namespace

void plant_triangles(TriangleTree& tree, RTCDevice device, const kernel::MeshArrays& meshes,
                     uint32_t first, size_t count) {
  std::vector<RTCBuildPrimitive> boxes(count);
  tbb::parallel_for(size_t{0}, count, [&](size_t i) {
    const auto index = static_cast<uint32_t>(first + i);
    const auto [a, b, c] = meshes.triangle(index);
    boxes[i] = build_primitive({min(min(a, b), c), max(max(a, b), c)}, index);
  });
  std::vector<Bunch> bunches;
  tree.nodes = arrange(device, std::move(boxes), &bunches);
  reserve_huge_pages(tree.blocks, bunches.size());
  tree.blocks.resize(bunches.size());
  tbb::parallel_for(size_t{0}, bunches.size(),
                    [&](size_t i) { tree.blocks[i] = block_of(bunches[i], meshes); });
}

}  // namespace lancer::cpu

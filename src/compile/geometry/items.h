#pragma once

#include <vector>

#include "compile/geometry/shapes.h"
#include "scene/traverse.h"

namespace lancer::compile {

/// A shape or a whole boolean, placed in the world.
struct Item {
  scene::Placed placed;
  Bounds bounds;
  Optics optics;
  bool is_boolean = false;
  bool is_operand = false;  ///< It comes from a union that was taken apart.
  bool is_closed = false;
  kernel::Side culled = kernel::Side::neither;
  Id<scene::Material> around;  ///< Of the glass that it is nested in.
  uint32_t texture_frame = 0;
};

/// Everything in the scene that has a surface. The bounds and optics of booleans are left unset.
///
/// An opaque union looks the same as its operands do, from anywhere outside them. It is taken apart
/// unless the `viewpoint` may be inside, and then needs no boolean work at all.
std::vector<Item> list_items(const scene::Description& scene, const ShapeBounds& shape_bounds,
                             const Bounds& viewpoint, std::vector<Affine>& texture_frames);

/// Groups the clear solids that may touch or hold one another, as indices into `items`. Tracing
/// each group as one solid tells what is on both sides of every surface, with no list of media
/// carried by rays, and makes one boundary of two faces that touch.
std::vector<std::vector<uint32_t>> touching_glasses(const std::vector<Item>& items);

/// If such a group is balls that each hold the next, what is around each is known already. This
/// then notes it, and returns true: they need no solid, whose rays would meet all of them.
bool nest_balls(const scene::Description& scene, std::vector<uint32_t> group,
                std::vector<Item>& items);

}  // namespace lancer::compile

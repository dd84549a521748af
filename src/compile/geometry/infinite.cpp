#include "compile/geometry/infinite.h"

#include "compile/geometry/shapes.h"

namespace lancer::compile {

uint32_t append_infinite_plane(Geometry& geometry, const scene::Description& description,
                               scene::ObjectId id) {
  const scene::Object& plane = description.objects[id];
  geometry.primitive_bounds.push_back(Bounds::everything());
  geometry.primitives.push_back({.front = plane.finish.front.index,
                                 .back = plane.finish.back.value_or(plane.finish.front).index,
                                 .object = id.index,
                                 .rank = rank(RankClass::opaque, Bounds::everything()),
                                 .shape = analytic_shape(plane, plane.parent_from_object, false)});
  return static_cast<uint32_t>(geometry.primitives.size() - 1);
}

}  // namespace lancer::compile

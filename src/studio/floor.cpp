#include "studio/floor.h"

namespace lancer::studio {

HalfSpace ground_under(const Subject& subject) {
  const Basis plan = floor_plan(subject.up);
  double size = 0;
  for (const Vec3 axis : {plan.x, plan.y, plan.z})
    size = std::max(size, subject.support_distance(axis) + subject.support_distance(-axis));
  // A hair lower than the lowest point, so that a model's own ground is not flush with the floor.
  return {plan.z, -subject.support_distance(-plan.z) - 1e-4 * size};
}

scene::ObjectId add_floor(scene::Description& description, const HalfSpace& ground, Rgb albedo) {
  const Basis plan = floor_plan(ground.normal);
  return description.add(
      {.content = scene::Plane{},
       .parent_from_object = {plan.x, plan.y, plan.z, ground.offset * ground.normal},
       .finish = {description.materials.add({.diffuse = albedo})}});
}

}  // namespace lancer::studio

#include "render/staging.h"

#include <map>

#include "compile/shapes.h"
#include "render/accelerator.h"
#include "render/caliper.h"

namespace lancer::render {
namespace {

/// A hair lower than the lowest point, so that a model's own ground is not flush with the floor.
HalfSpace ground_under(const scene::Subject& subject) {
  const Basis plan = scene::floor_plan(subject.up);
  double size = 0;
  for (const Vec3 axis : {plan.x, plan.y, plan.z})
    size = std::max(size, subject.reach(axis) + subject.reach(-axis));
  return {plan.z, -subject.reach(-plan.z) - 1e-4 * size};
}

/// It is the object after the description's last, and has the material after its last.
uint32_t add_floor(compile::Geometry& geometry, const scene::Description& description,
                   const HalfSpace& ground) {
  const Basis plan = scene::floor_plan(ground.normal);
  const Affine frame{plan.x, plan.y, plan.z, ground.offset * ground.normal};
  geometry.part_bounds.push_back(Bounds::everything());
  geometry.parts.push_back({.front = description.materials.size(),
                            .back = description.materials.size(),
                            .object = description.objects.size(),
                            .rank = rank(compile::RankClass::opaque, Bounds::everything()),
                            .shape = compile::analytic_shape({scene::Plane{}}, frame, false)});
  return geometry.floor = static_cast<uint32_t>(geometry.parts.size() - 1);
}

}  // namespace

Compiled stage_geometry(const scene::Description& description, const scene::Stage& stage,
                        const Options& options) {
  const Bounds viewpoint = options.roaming_view ? scene::viewpoint_bounds(options.roaming_view, {})
                                                : scene::viewpoint_bounds(stage.view, options.view);
  const auto geometry = std::make_shared<compile::Geometry>(
      compile::compile_geometry(description, {viewpoint, options.section}));
  scene::Subject subject = scene::subject_in(geometry->bounds);
  if (!description.studio_up || geometry->bounds.is_empty())
    return {geometry, {}, choose_view(stage.view, options.view, subject)};

  const auto accelerator = std::make_shared<Accelerator>(*geometry, false);
  const Caliper caliper(description, *accelerator);
  std::map<std::array<double, 3>, double> measured;
  subject.reach = [&](Vec3 way) {
    const auto [entry, is_new] = measured.try_emplace({way.x, way.y, way.z});
    if (is_new) entry->second = caliper.reach(way);
    return entry->second;
  };
  subject.up = normalize(options.view.up.value_or(*description.studio_up));
  subject.is_model = true;
  const scene::View view = choose_view(stage.view, options.view, subject);
  if (stage.lights.empty() && !options.no_studio) {
    geometry->ground = ground_under(subject);
    if (geometry->ground->height(options.roaming_view.value_or(view).world_from_camera.origin) > 0)
      accelerator->add_endless(add_floor(*geometry, description, *geometry->ground));
  }
  return {geometry, accelerator, view};
}

}  // namespace lancer::render

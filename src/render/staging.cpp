#include "render/staging.h"

#include <map>

#include "compile/geometry/shapes.h"
#include "device/cpu/accelerator.h"
#include "render/caliper.h"
#include "scene/animation.h"
#include "scene/motion_hull.h"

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
  geometry.primitive_bounds.push_back(Bounds::everything());
  geometry.primitives.push_back({.front = description.materials.size(),
                                 .back = description.materials.size(),
                                 .object = description.objects.size(),
                                 .rank = rank(compile::RankClass::opaque, Bounds::everything()),
                                 .shape = compile::analytic_shape({scene::Plane{}}, frame, false)});
  return geometry.floor = static_cast<uint32_t>(geometry.primitives.size() - 1);
}

scene::Subject measured_subject(const Caliper& caliper, const Bounds& bounds, Vec3 up) {
  const auto reach =
      [&caliper, measured = std::make_shared<std::map<std::array<double, 3>, double>>()](Vec3 way) {
        const auto [entry, is_new] = measured->try_emplace({way.x, way.y, way.z});
        if (is_new) entry->second = caliper.reach(way);
        return entry->second;
      };
  return {bounds, reach, up, true};
}

bool is_framed(const scene::Stage& stage, const Options& options) {
  return !stage.view || options.view.side;
}

scene::View still_view(const scene::Stage& stage, const Options& options,
                       const scene::Subject& subject) {
  const bool sweeps = options.turntable && is_framed(stage, options);
  return choose_view(stage.view, options.view,
                     sweeps ? swept(subject, options.view.up.value_or(subject.up)) : subject);
}

/// Its `own_view` is not yet turned. `eye` is where it must look right from, if that is known.
Compiled compiled_afresh(const scene::Description& description, const scene::Stage& stage,
                         const Options& options, const std::optional<scene::View>& eye,
                         const std::vector<Vec3>& motion) {
  const Bounds viewpoint =
      eye ? scene::viewpoint_bounds(eye, {}) : scene::viewpoint_bounds(stage.view, options.view);
  const auto geometry = std::make_shared<compile::Geometry>(compile::compile_geometry(
      description, {viewpoint, options.section, options.frame && moves_shapes(description)}));
  if (!description.studio_up || geometry->bounds.is_empty())
    return {.geometry = geometry,
            .own_view =
                still_view(stage, options, including(scene::subject_in(geometry->bounds), motion))};

  const auto accelerator =
      std::make_shared<cpu::Accelerator>(geometry);
  const Caliper caliper(description, *accelerator);
  const scene::Subject subject =
      including(measured_subject(caliper, geometry->bounds,
                                 normalize(options.view.up.value_or(*description.studio_up))),
                motion);
  const scene::View view = still_view(stage, options, subject);
  if (stage.lights.empty() && !options.no_studio) {
    const HalfSpace ground = ground_under(subject);
    geometry->ground = ground;
    if (ground.height(eye.value_or(view).world_from_camera.origin) > 0)
      accelerator->add_infinite(add_floor(*geometry, description, ground));
  }
  return {.geometry = geometry, .accelerator = accelerator, .own_view = view};
}

}  // namespace

Compiled staged(const Compiled& kept, const scene::Description& at_rest,
                const scene::Description& posed, const scene::Stage& stage,
                const Options& options) {
  const bool needs_hull = options.frame && !at_rest.rigs.empty() && kept.motion_hull.empty();
  const std::vector<Vec3> motion = needs_hull ? motion_hull(at_rest) : kept.motion_hull;
  Compiled parts =
      kept.geometry ? kept : compiled_afresh(posed, stage, options, options.roaming_view, motion);
  if (!needs_hull) parts.framed_view = kept.framed_view;
  parts.motion_hull = motion;
  if (!is_framed(stage, options)) {
    scene::Subject subject = scene::subject_in(parts.geometry->bounds);
    subject.up = posed.studio_up.value_or(subject.up);
    subject.is_model = posed.studio_up.has_value();
    parts.own_view = still_view(stage, options, subject);
  } else if (!parts.framed_view) {
    const bool has_moved = options.frame && moves_shapes(at_rest);
    parts.framed_view =
        has_moved ? compiled_afresh(at_rest, stage, options, {}, motion).own_view : parts.own_view;
  }
  scene::View view = parts.framed_view.value_or(parts.own_view);
  if (options.turntable)
    view = turned(view, parts.geometry->bounds,
                  2 * pi * options.frame.value_or(0) / *options.turntable);

  const scene::View eye = options.roaming_view.value_or(view);
  if (options.frame && !parts.geometry->can_be_seen_from(scene::viewpoint_bounds(eye, {}))) {
    const Compiled again = compiled_afresh(posed, stage, options, eye, motion);
    parts.geometry = again.geometry;
    parts.accelerator = again.accelerator;
  }
  parts.own_view = view;
  return parts;
}

}  // namespace lancer::render

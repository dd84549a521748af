#include "job/staging.h"

#include <map>

#include "compile/geometry/infinite.h"
#include "device/cpu/accelerator.h"
#include "job/settings.h"
#include "job/support_distance.h"
#include "scene/animation.h"
#include "studio/floor.h"
#include "studio/lights.h"
#include "studio/motion_hull.h"
#include "studio/paint.h"

namespace lancer::job {
namespace {

/// The floor's height is only known once the model's BVHs have been built and measured. So it is
/// compiled after the rest of the description. From under it, it is left out.
void compile_floor(scene::Description description, const HalfSpace& ground, const scene::View& eye,
                   compile::Geometry& geometry, cpu::Accelerator& accelerator) {
  geometry.ground = ground;
  if (ground.height(eye.world_from_camera.origin) <= 0) return;
  const scene::ObjectId floor = studio::add_floor(description, ground, {});
  geometry.floor = compile::append_infinite_plane(geometry, description, floor);
  accelerator.add_infinite(geometry.floor);
}

/// Framing asks for the same few directions many times, and each may take thousands of rays.
studio::Subject measured_subject(const SupportDistance& measure, const Bounds& bounds, Vec3 up) {
  const auto remembered =
      [&measure, known = std::make_shared<std::map<std::array<double, 3>, double>>()](Vec3 way) {
        const auto [entry, is_new] = known->try_emplace({way.x, way.y, way.z});
        if (is_new) entry->second = measure(way);
        return entry->second;
      };
  return {bounds, remembered, up, true};
}

bool is_framed(const scene::Stage& stage, const Options& options) {
  return !stage.view || options.view.side;
}

scene::View still_view(const scene::Stage& stage, const Options& options,
                       const studio::Subject& subject) {
  const bool sweeps = options.turntable && is_framed(stage, options);
  return choose_view(stage.view, options.view,
                     sweeps ? swept(subject, options.view.up.value_or(subject.up)) : subject);
}

/// Through the scene's own camera.
scene::View camera_view(const scene::Description& posed, const scene::Stage& stage,
                        const Options& options, const Bounds& bounds) {
  studio::Subject subject = studio::subject_in(bounds);
  subject.up = posed.studio_up.value_or(subject.up);
  subject.is_model = posed.studio_up.has_value();
  return still_view(stage, options, subject);
}

scene::View on_turntable(const scene::View& view, const Options& options, const Bounds& bounds) {
  if (!options.turntable) return view;
  return studio::turned(view, bounds, 2 * pi * options.frame.value_or(0) / *options.turntable);
}

/// Its `own_view` is not yet turned. `eye` is where it must look right from, if that is known.
StagedScene compiled_afresh(const scene::Description& description, const scene::Stage& stage,
                            const Options& options, const std::optional<scene::View>& eye,
                            const std::vector<Vec3>& motion,
                            const std::optional<HalfSpace>& ground) {
  const Bounds viewpoint =
      eye ? studio::viewpoint_bounds(eye, {}) : studio::viewpoint_bounds(stage.view, options.view);
  const auto geometry = std::make_shared<compile::Geometry>(compile::compile_geometry(
      description, {viewpoint, options.section, options.frame && moves_shapes(description)}));
  if (!description.studio_up || geometry->bounds.is_empty())
    return {.compiled = {geometry},
            .own_view = still_view(stage, options,
                                   including(studio::subject_in(geometry->bounds), motion))};

  const auto accelerator = std::make_shared<cpu::Accelerator>(geometry);
  const SupportDistance support_distance(description, *accelerator);
  const studio::Subject subject =
      including(measured_subject(support_distance, geometry->bounds,
                                 normalize(options.view.up.value_or(*description.studio_up))),
                motion);
  const scene::View view = still_view(stage, options, subject);
  if (studio::is_in_studio(description, stage, options.no_studio))
    compile_floor(description, ground ? *ground : ground_under(subject), eye.value_or(view),
                  *geometry, *accelerator);
  return {.compiled = {geometry, accelerator}, .own_view = view};
}

/// Chooses the view, and compiles the geometry unless `kept` has one that can be seen from there.
/// `posed` and `stage` are at the options' frame.
StagedScene with_geometry(const StagedScene& kept, const scene::Description& at_rest,
                          const scene::Description& posed, const scene::Stage& stage,
                          const Options& options) {
  const bool needs_hull = options.frame && !at_rest.rigs.empty() && kept.motion_hull.empty();
  const std::vector<Vec3> motion = needs_hull ? studio::motion_hull(at_rest) : kept.motion_hull;
  StagedScene parts =
      kept.compiled.geometry
          ? kept
          : compiled_afresh(posed, stage, options, options.roaming_view, motion, kept.ground);
  if (!needs_hull) parts.framed_view = kept.framed_view;
  parts.motion_hull = motion;
  if (!is_framed(stage, options)) {
    parts.own_view = camera_view(posed, stage, options, parts.compiled.geometry->bounds);
  } else if (!parts.framed_view) {
    const bool has_moved = options.frame && moves_shapes(at_rest);
    parts.framed_view = has_moved
                            ? compiled_afresh(at_rest, stage, options, {}, motion, {}).own_view
                            : parts.own_view;
  }
  const scene::View view = on_turntable(parts.framed_view.value_or(parts.own_view), options,
                                        parts.compiled.geometry->bounds);
  const scene::View eye = options.roaming_view.value_or(view);
  if (options.frame && !suits_view(*parts.compiled.geometry, eye))
    parts.compiled = compiled_afresh(posed, stage, options, eye, motion, kept.ground).compiled;
  parts.own_view = view;
  return parts;
}

scene::Lighting lighting_for(const StagedScene& staged, const scene::Description& posed,
                             const scene::Stage& stage, const Options& options) {
  return studio::choose_lighting(posed, stage, staged.own_view, staged.compiled.geometry->bounds,
                                 {mode_for(posed, options), options.view.up, options.no_studio});
}

void compile_appearance(StagedScene& staged, scene::Description posed, scene::Lighting lighting,
                        const Options& options, const compile::Appearance* earlier) {
  const compile::Geometry& geometry = *staged.compiled.geometry;
  if (geometry.ground) studio::use_real_paints(posed);
  if (geometry.ground && geometry.floor != kernel::none)
    studio::add_floor(posed, *geometry.ground, lighting.backdrop_albedo);
  staged.compiled.appearance = std::make_shared<compile::Appearance>(
      posed, geometry, lighting, mode_for(posed, options), earlier);
  staged.lighting = std::make_shared<scene::Lighting>(std::move(lighting));
}

}  // namespace

StagedScene stage_scene(StagedScene kept, const scene::Description& at_rest, Options options,
                        const compile::Appearance* earlier) {
  if (kept.compiled.appearance) return kept;
  options.view = with_framing(options.view, at_rest.shot.framing);
  scene::Description description = posed(at_rest, options.frame);
  const scene::Stage stage = scene::find_stage(description);
  StagedScene staged = with_geometry(kept, at_rest, description, stage, options);
  scene::Lighting lighting = lighting_for(staged, description, stage, options);
  compile_appearance(staged, std::move(description), std::move(lighting), options, earlier);
  return staged;
}

StagedScene stage_slice(const StagedScene& open, const scene::Description& posed, Options options,
                        bool shapes_move) {
  options.view = with_framing(options.view, posed.shot.framing);
  const scene::Stage stage = scene::find_stage(posed);
  const compile::Geometry& first = *open.compiled.geometry;
  StagedScene staged = open;
  staged.own_view = on_turntable(
      open.framed_view ? *open.framed_view : camera_view(posed, stage, options, first.bounds),
      options, first.bounds);

  const scene::View eye = options.roaming_view.value_or(staged.own_view);
  if (shapes_move || !suits_view(first, eye)) {
    const auto geometry = std::make_shared<compile::Geometry>(compile::compile_geometry(
        posed, {studio::viewpoint_bounds(eye, {}), options.section, shapes_move}));
    const auto accelerator =
        std::make_shared<cpu::Accelerator>(geometry, open.compiled.accelerator.get());
    if (first.ground) compile_floor(posed, *first.ground, eye, *geometry, *accelerator);
    staged.compiled = {geometry, accelerator};
  }
  scene::Lighting lighting = lighting_for(staged, posed, stage, options);
  lighting.metered_gain = open.lighting->metered_gain;
  if (!staged.compiled.appearance || lighting.lights != open.lighting->lights)
    compile_appearance(staged, posed, std::move(lighting), options, open.compiled.appearance.get());
  return staged;
}

bool suits_view(const compile::Geometry& geometry, const scene::View& view) {
  return geometry.can_be_seen_from(studio::viewpoint_bounds(view, {}));
}

}  // namespace lancer::job

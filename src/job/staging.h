#pragma once

#include "job/options/options.h"
#include "render/setup.h"

namespace lancer::job {

/// A compiled scene, and what the studio has chosen for it. Any part may be kept for the next
/// picture, if nothing that it depends on has changed.
struct StagedScene {
  /// Only a model has its accelerator as soon as its geometry, since it must be measured.
  render::CompiledScene compiled;
  /// The view of a scene with no camera. It holds for every frame of an animation.
  std::optional<scene::View> framed_view;
  /// Where an animated model goes. The view and the floor leave room for it, and so keep still.
  std::vector<Vec3> motion_hull;
  std::optional<HalfSpace> ground;  ///< If it has been chosen for other frames too.

  // These come with the appearance.
  std::shared_ptr<const scene::Lighting> lighting;
  scene::View own_view;

  StagedScene without_appearance() const {
    return {{compiled.geometry, compiled.accelerator}, framed_view, motion_hull};
  }
};

/// Poses the scene at the options' frame, has the studio frame and light it, and compiles what
/// `kept` lacks. Tables are shared with `earlier` where they can be.
StagedScene stage_scene(StagedScene kept, const scene::Description& at_rest, Options options,
                        const compile::Appearance* earlier);

/// Another instant of a shutter, for which `posed` and the options' frame are. It shares with
/// `open` all that has not moved, and the studio's framing, floor and exposure.
StagedScene stage_slice(const StagedScene& open, const scene::Description& posed, Options options,
                        bool shapes_move);

/// Whether a geometry looks right from a view.
bool suits_view(const compile::Geometry& geometry, const scene::View& view);

}  // namespace lancer::job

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

  // These two come with the appearance.
  scene::View own_view;
  float metered_gain = 1;

  StagedScene without_appearance() const {
    return {{compiled.geometry, compiled.accelerator}, framed_view, motion_hull};
  }
};

/// Poses the scene at the options' frame, has the studio frame and light it, and compiles what
/// `kept` lacks. Tables are shared with `earlier` where they can be.
StagedScene stage_scene(StagedScene kept, const scene::Description& at_rest, const Options& options,
                        const compile::Appearance* earlier);

/// Whether a geometry looks right from a view.
bool suits_view(const compile::Geometry& geometry, const scene::View& view);

}  // namespace lancer::job

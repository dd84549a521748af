#pragma once

#include <memory>

#include "compile/appearance.h"
#include "render/options.h"

namespace lancer::cpu {
class Accelerator;
}

namespace lancer::render {

/// When path mode stops, and what it does then.
struct Schedule {
  uint32_t max_samples = 0;
  double noise = 0;  ///< A tile stops once it is this clean. 0: never.
  uint32_t judging_step =
      16;  ///< Noise is judged at its multiples, whatever the threads or the clock.
  std::optional<double> seconds;
  bool denoise = true;
  bool photons = true;
  uint32_t first_sample = 0;  ///< `max_samples` are counted from it.
};

/// What is slow to make, and so is shared among the setups that it suits.
struct Compiled {
  std::shared_ptr<const compile::Geometry> geometry;
  /// Only a model has its hierarchies so early, to be measured. They come with the geometry.
  std::shared_ptr<const cpu::Accelerator> accelerator;
  /// The view of a scene with no camera. It holds for every frame of an animation.
  std::optional<scene::View> framed_view;
  /// Where an animated model goes. The view and the floor leave room for it, and so keep still.
  std::vector<Vec3> motion_hull;

  std::shared_ptr<const compile::Appearance> appearance;
  // These two come with the appearance.
  scene::View own_view;
  float metered_gain = 1;

  Compiled without_appearance() const { return {geometry, accelerator, framed_view, motion_hull}; }
};

/// Classic for a step of the lab, whatever was asked for.
scene::Mode mode_for(const scene::Description& description, const Options& options);

/// A scene and its options, with every choice made. It keeps no reference to the description.
class Setup {
 public:
  /// Compiles what `kept` lacks.
  Setup(const scene::Description& description, const Options& options, Compiled kept = {});

  const kernel::Scene& scene() const { return scene_; }
  const compile::Geometry& geometry() const { return *compiled.geometry; }
  ImageSize size() const { return view.camera.size; }
  /// Whether what the camera sees directly needs no denoising. A lens makes it noisy, and against
  /// the studio's backdrop there are too few samples for edges to be left as they are.
  bool keeps_seen() const { return scene_.camera.lens_radius == 0 && !scene_.hides_environments; }

  const scene::Mode mode;
  const Compiled compiled;
  const scene::View view;
  const kernel::ClassicSettings classic;
  const kernel::PathSettings path;
  const Schedule schedule;
  const ViewTransform view_transform;
  const std::set<LayerKind> layers;
  const bool transparent, outlines;

 private:
  kernel::Scene scene_;
};

}  // namespace lancer::render

#pragma once

#include <memory>
#include <optional>

#include "compile/appearance.h"
#include "image/view_transform.h"
#include "kernel/integrator/classic/settings.h"
#include "kernel/integrator/path/settings.h"

namespace lancer::cpu {
class Accelerator;
}

namespace lancer::render {

/// Which samples path mode takes, and when it stops.
struct Schedule {
  uint32_t max_samples = 0;
  double noise = 0;  ///< A tile stops once it is this clean. 0: never.
  /// Noise is judged at its multiples, whatever the threads or the clock.
  uint32_t judging_step = 16;
  std::optional<double> seconds;
  bool photons = true;
  uint32_t first_sample = 0;  ///< `max_samples` are counted from it.
};

/// How a scene is to be sampled, with every choice made.
struct Settings {
  scene::Mode mode = scene::Mode::classic;
  scene::View view;
  kernel::ClassicSettings classic;
  kernel::PathSettings path;
  Schedule schedule;
  ViewTransform view_transform;  ///< Noise is judged as it will be shown.

  ImageSize size() const { return view.camera.size; }
};

/// What is slow to make, and so is shared among the setups that it suits.
struct CompiledScene {
  std::shared_ptr<const compile::Geometry> geometry;
  std::shared_ptr<const cpu::Accelerator> accelerator;
  std::shared_ptr<const compile::Appearance> appearance;
};

/// All that rendering reads. It keeps no reference to a description.
class Setup : public Settings {
 public:
  Setup(const Settings& settings, CompiledScene parts)
      : Settings(settings), compiled(std::move(parts)), scene_(compiled.appearance->scene()) {
    scene_.camera = compile::compile_camera(view);
  }

  const kernel::Scene& scene() const { return scene_; }
  const compile::Geometry& geometry() const { return *compiled.geometry; }
  const cpu::Accelerator& accelerator() const { return *compiled.accelerator; }

  const CompiledScene compiled;

 private:
  kernel::Scene scene_;
};

}  // namespace lancer::render

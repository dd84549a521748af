#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "compile/appearance.h"
#include "image/view_transform.h"
#include "kernel/integrator/classic/settings.h"
#include "kernel/integrator/path/settings.h"

namespace lancer::cpu {
class Accelerator;
}

namespace lancer::cuda {
class Device;
}

namespace lancer::render {

/// Which samples path mode takes, and when it stops.
struct Schedule {
  uint32_t max_samples = 0;
  double noise = 0;  ///< A pixel stops once its surroundings are this clean. 0: never.
  /// The few pixels that show a light much smaller than themselves may go past `max_samples`.
  bool favours_small_lights = false;
  /// Noise is judged at its multiples, whatever the threads or the clock.
  uint32_t judging_step = 16;
  std::optional<double> seconds;
  bool photons = true, learns = true;
  uint32_t first_sample = 0;  ///< `max_samples` are counted from it.
};

/// In frames.
struct Shutter {
  double open = 0, frames = 0;
  explicit operator bool() const { return frames > 0; }
};

/// How a scene is to be sampled, with every choice made.
struct Settings {
  scene::Mode mode = scene::Mode::classic;
  scene::View view;
  kernel::ClassicSettings classic;
  kernel::PathSettings path;
  Schedule schedule;
  ViewTransform view_transform;  ///< Noise is judged as it will be shown.
  Shutter shutter;
  std::shared_ptr<cuda::Device> gpu;  ///< Null for the CPU.

  ImageSize size() const { return view.camera.size; }
};

/// What is slow to make, and so is shared among the setups that it suits.
struct CompiledScene {
  std::shared_ptr<const compile::Geometry> geometry;
  std::shared_ptr<const cpu::Accelerator> accelerator;
  std::shared_ptr<const compile::Appearance> appearance;
};

struct Slice;
using SliceAt = std::function<Slice(double frame)>;

/// All that rendering reads. It keeps no reference to a description. With a shutter, its own scene
/// is the one as that opens.
class Setup : public Settings {
 public:
  Setup(const Settings& settings, CompiledScene parts, SliceAt slicer = {})
      : Settings(settings),
        compiled(std::move(parts)),
        slice_at(std::move(slicer)),
        scene_(compiled.appearance->scene()) {
    scene_.camera = compile::compile_camera(view);
    scene_.footprint_scale =
        mode == scene::Mode::path ? 0.25F : 1 / std::sqrt(static_cast<float>(classic.samples));
  }

  const kernel::Scene& scene() const { return scene_; }
  const compile::Geometry& geometry() const { return *compiled.geometry; }
  const cpu::Accelerator& accelerator() const { return *compiled.accelerator; }

  const CompiledScene compiled;
  const SliceAt slice_at;  ///< Only with a shutter, and not in a slice's own setup.

 private:
  kernel::Scene scene_;
};

}  // namespace lancer::render

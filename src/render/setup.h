#pragma once

#include <memory>

#include "compile/appearance.h"
#include "render/options.h"

namespace lancer::render {

/// When path mode stops, and what it does then.
struct Schedule {
  uint32_t most_samples = 0;
  double noise = 0;  ///< A tile stops once it is this clean. 0: never.
  std::optional<double> seconds;
  bool denoise = true;
  bool photons = true;
};

/// What is slow to make, and so is shared among the setups that it suits. Each part depends on
/// those before it.
struct Compiled {
  std::shared_ptr<const compile::Geometry> geometry;
  std::shared_ptr<const compile::Appearance> appearance;
  scene::View own_view;  ///< Comes with the appearance.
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

  const scene::Mode mode;
  const Compiled compiled;
  const scene::View view;
  const kernel::ClassicSettings classic;
  const kernel::PathSettings path;
  const Schedule schedule;
  const ViewTransform view_transform;
  const std::set<LayerKind> layers;

 private:
  kernel::Scene scene_;
};

}  // namespace lancer::render

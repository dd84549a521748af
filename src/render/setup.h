#pragma once

#include "compile/appearance.h"
#include "render/options.h"

namespace lancer::render {

/// When path mode stops, and what it does then.
struct Schedule {
  uint32_t most_samples = 0;
  double noise = 0;  ///< A tile stops once it is this clean. 0: never.
  std::optional<double> seconds;
  bool denoise = true;
};

/// A scene and its options, with every choice made. It keeps no reference to the description.
class Setup {
 public:
  Setup(const scene::Description& description, const Options& options);

  const kernel::Scene& scene() const { return appearance.scene(); }
  ImageSize size() const { return view.camera.size; }

  /// Classic for a step of the lab, whatever was asked for.
  const scene::Mode mode;
  const compile::Geometry geometry;
  const scene::View view;
  const compile::Appearance appearance;
  const kernel::ClassicSettings classic;
  const kernel::PathSettings path;
  const Schedule schedule;
  const ViewTransform view_transform;
  const std::set<LayerKind> layers;

 private:
  Setup(const scene::Description& description, const Options& options, const scene::Stage& stage);
};

}  // namespace lancer::render

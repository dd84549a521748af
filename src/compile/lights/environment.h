#pragma once

#include <vector>

#include "compile/lights/distributions.h"
#include "kernel/light/environment.h"
#include "scene/description.h"

namespace lancer::compile {

/// Owns the tables of one environment light that has an image. The image must outlive it.
class EnvironmentTables {
 public:
  /// Makes the tables that `mode` needs.
  EnvironmentTables(const scene::Light& light, const kernel::TextureMap& image, scene::Mode mode);

  kernel::Environment view() const;

 private:
  void tabulate_brightness();
  void tabulate_irradiance();

  kernel::Environment environment_;
  Distributions rows_, columns_;
  std::vector<float> row_scales_, irradiance_;
};

/// What a level white surface shows under it in path mode. A disc must be above the horizon.
Rgb white_floor_color(const kernel::Environment& sky, Vec3 up);

}  // namespace lancer::compile

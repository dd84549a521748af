#pragma once

#include <vector>

#include "compile/geometry.h"
#include "kernel/scene.h"

namespace lancer::compile {

/// Everything but the geometry: quick to compile again after an edit.
class Appearance {
 public:
  /// `lights` and `view` are in world space.
  Appearance(const scene::Description& scene, std::span<const scene::Light> lights,
             const scene::View& view);

  /// Valid while this and `geometry` are.
  kernel::Scene with(const Geometry& geometry) const;

  /// A bound on the colour that one surface can have, to judge which rays are too faint to matter.
  float brightest() const { return brightest_; }

 private:
  std::vector<kernel::Material> materials_;
  std::vector<kernel::TextureMap> maps_;
  std::vector<std::shared_ptr<const Bitmap>> bitmaps_;
  std::vector<kernel::Light> lights_;
  kernel::Scene constants_;
  float brightest_ = 1;
};

}  // namespace lancer::compile

#pragma once

#include <optional>

#include "compile/geometry/geometry.h"
#include "kernel/medium/medium.h"
#include "scene/light.h"

namespace lancer::compile {

/// The media of a description's materials.
class MediumCompiler {
 public:
  MediumCompiler(const scene::Description& scene, scene::Mode mode) : scene_(scene), mode_(mode) {}

  /// Absent if the material has none, or only absorbs evenly.
  std::optional<kernel::Medium> operator()(Id<scene::Material> id);

 private:
  float upper_bound(Id<scene::TextureMap> id);
  Affine first_frame_of(Id<scene::Material> id);

  const scene::Description& scene_;
  scene::Mode mode_;
  std::map<Id<scene::TextureMap>, float> upper_bounds_;
  std::optional<std::map<Id<scene::Material>, Affine>> frames_;
};

/// The ball that a description's atmosphere fills.
kernel::Ball atmosphere_ball(const scene::Description& scene, const Geometry& geometry,
                             std::span<const scene::Light> lights);

}  // namespace lancer::compile

#pragma once

#include <vector>

#include "compile/lights/emitters.h"
#include "compile/lights/environment.h"
#include "compile/materials/materials.h"
#include "kernel/scene.h"
#include "scene/stage.h"

namespace lancer::compile {

kernel::Camera compile_camera(const scene::View& view);

/// Everything but the geometry and the camera: quick to compile again after an edit.
class Appearance {
 public:
  ///  `geometry` must outlive this.
  Appearance(const scene::Description& description, const Geometry& geometry,
             const scene::Lighting& lighting, scene::Mode mode);
  Appearance(const Appearance&) = delete;
  Appearance& operator=(const Appearance&) = delete;

  const kernel::Scene& scene() const { return scene_; }

  /// A bound on the colour that one surface can have, to judge which rays are too faint to matter.
  float brightest() const { return brightest_; }

  /// The colour of the studio's floor where nothing shades it.
  Rgb open_floor_color(Vec3 up) const;

 private:
  void add_light(const scene::Light& light, bool srgb);
  void note_materials();

  Materials materials_;
  std::vector<kernel::Light> lights_;
  std::vector<EnvironmentTables> environment_tables_;
  std::vector<kernel::Environment> environments_;
  Emitters emitters_;
  kernel::Scene scene_;
  scene::Mode mode_;
  float brightest_ = 1;
};

}  // namespace lancer::compile

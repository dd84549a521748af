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
  /// `geometry` must outlive this. The tables of environment images, which are slow to make, are
  /// shared with `earlier` where it has the same ones.
  Appearance(const scene::Description& description, const Geometry& geometry,
             const scene::Lighting& lighting, scene::Mode mode,
             const Appearance* earlier = nullptr);
  Appearance(const Appearance&) = delete;
  Appearance& operator=(const Appearance&) = delete;

  const kernel::Scene& scene() const { return scene_; }

  /// A bound on the colour that one surface can have, to judge which rays are too faint to matter.
  float brightest() const { return brightest_; }

  /// The colour of the studio's floor where nothing shades it.
  Rgb open_floor_color(Vec3 up) const;

 private:
  /// A light with an image. Its tables do not depend on its colour or its frame.
  struct ImageLight {
    scene::Light light;
    bool srgb;
    std::shared_ptr<const EnvironmentTables> tables;
  };

  void add_light(const scene::Light& light, bool srgb, const Appearance* earlier);
  std::shared_ptr<const EnvironmentTables> tables_for(const scene::Light& light, bool srgb,
                                                      const Appearance* earlier) const;

  Materials materials_;
  std::vector<kernel::Light> lights_;
  std::vector<ImageLight> image_lights_;
  std::vector<kernel::Environment> environments_;
  std::vector<kernel::SkyDirection> sky_directions_;
  Emitters emitters_;
  kernel::Scene scene_;
  scene::Mode mode_;
  Rgb backdrop_albedo_;
  float brightest_ = 1;
};

}  // namespace lancer::compile

#pragma once

#include <QOpenGLShaderProgram>
#include <map>

#include <QOpenGLFunctions_3_3_Core>

#include "preview/planar_shadows.h"
#include "preview/settings.h"
#include "render/setup.h"

namespace lancer::viewer {

using Gl = QOpenGLFunctions_3_3_Core;

/// The shaders, and the state that they are given from a compiled scene.
class Pipeline {
 public:
  static constexpr size_t max_lights = 32;
  enum class Job : uint8_t { surface, shadow_mask, one_light };

  /// Throws `Error` if the shaders do not compile.
  explicit Pipeline(Gl& gl);

  /// `depth_scale` is the distance that is stored as a depth of one half.
  void begin(const render::Setup& setup, double depth_scale);
  /// Call when the images that the last scene used may have been freed.
  void forget_images() { forget(textures_); }
  /// Call when its maps may have changed.
  void forget_baked_maps() { forget(baked_); }

  void set_interpolation(Interpolation interpolation);
  /// `light` is only for `Job::one_light`.
  void set_job(Job job, uint32_t light = 0);
  /// Null for none.
  void set_shadow(const ShadowProjection* shadow);
  void set_section(const HalfSpace* kept);
  void set_material(uint32_t index);
  /// With a `side` of -1, normals are turned over.
  void set_frame(const Affine& world_from_own, double side);

 private:
  using Textures = std::map<const void*, GLuint>;

  void forget(Textures& textures);
  void set_camera(double depth_scale);
  void set_lights();
  void set_map(const std::string& name, int unit, uint32_t index);
  void set(const std::string& name, Vec3 value);

  Gl& gl_;
  QOpenGLShaderProgram program_;
  const kernel::Scene* scene_ = nullptr;
  QMatrix4x4 clip_from_world_;
  double min_height_ = 0;
  uint32_t material_ = kernel::none;
  Textures textures_, baked_;  ///< By their pixels, and by their maps.
};

}  // namespace lancer::viewer

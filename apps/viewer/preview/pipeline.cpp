#include "preview/pipeline.h"

#include "kernel/integrator/classic/phong_material.h"
#include "preview/baked_map.h"
#include "preview/shaders.h"

namespace lancer::viewer {
namespace {

QVector4D with_w(Vec3 v, double w) {
  const Vec3f narrowed = narrow(v);
  return {narrowed.x, narrowed.y, narrowed.z, static_cast<float>(w)};
}

QMatrix4x4 matrix_of(const Affine& map) {
  QMatrix4x4 matrix;
  matrix.setColumn(0, with_w(map.x, 0));
  matrix.setColumn(1, with_w(map.y, 0));
  matrix.setColumn(2, with_w(map.z, 0));
  matrix.setColumn(3, with_w(map.origin, 1));
  return matrix;
}

/// `tiles` is how many the image covers along a side.
QMatrix3x3 tile_from_uv(const kernel::TextureMap& map, double tiles) {
  const Affine flat = scaling(splat(1 / tiles)) * tiles_from_uv(map);
  return matrix_of({flat.x, flat.y, flat.origin + Vec3{0, 0, 1}, {}}).toGenericMatrix<3, 3>();
}

}  // namespace

Pipeline::Pipeline(Gl& gl) : gl_(gl) {
  const QByteArray lighting = shaders::lighting;
  if (!program_.addShaderFromSourceCode(QOpenGLShader::Vertex, lighting + shaders::vertex) ||
      !program_.addShaderFromSourceCode(QOpenGLShader::Fragment, lighting + shaders::fragment) ||
      !program_.link() || !program_.bind()) {
    throw Error("OpenGL refused the preview's shaders: " + program_.log().toStdString());
  }
  gl_.glEnable(GL_CLIP_DISTANCE0);
  gl_.glEnable(GL_CLIP_DISTANCE1);
}

void Pipeline::set(const std::string& name, Vec3 value) {
  program_.setUniformValue(name.c_str(), with_w(value, 0).toVector3D());
}

void Pipeline::begin(const render::Setup& setup, double depth_scale) {
  scene_ = &setup.scene();
  material_ = kernel::none;
  min_height_ = 1e-4 * depth_scale;
  set_camera(depth_scale);
  set_lights();
  const kernel::Fog& fog = scene_->fog;
  program_.setUniformValue("fog_kind", static_cast<int>(fog.kind));
  set("fog_color", to_vec3(fog.color));
  set("fog_range", {fog.start, fog.end, fog.density});
  set_job(Job::surface);
  set_shadow(nullptr);
}

void Pipeline::forget(Textures& textures) {
  for (const auto& [source, texture] : textures) gl_.glDeleteTextures(1, &texture);
  textures.clear();
}

/// The first row of the picture is its top. Fragments write their own depth, so z only clips what
/// is behind the eye, and there is no far plane.
void Pipeline::set_camera(double depth_scale) {
  const kernel::Camera& camera = scene_->camera;
  const Vec3 forward = -camera.axes.z;
  const Vec3 right = (camera.axes.x - camera.shift.x * forward) / camera.pixel_aspect;
  const Vec3 up = camera.axes.y - camera.shift.y * forward;
  clip_from_world_.setRow(0, with_w(right / (camera.pixel_size * camera.center.x), 0));
  clip_from_world_.setRow(1, with_w(-up / (camera.pixel_size * camera.center.y), 0));
  clip_from_world_.setRow(
      2, camera.is_orthographic ? with_w({}, 0) : with_w(0.5 * forward, -1e-3 * depth_scale));
  clip_from_world_.setRow(3, camera.is_orthographic ? with_w({}, 1) : with_w(forward, 0));
  set("forward", forward);
  program_.setUniformValue("is_orthographic", static_cast<int>(camera.is_orthographic));
  program_.setUniformValue("local_viewer", static_cast<int>(scene_->local_viewer));
  program_.setUniformValue("depth_scale", static_cast<float>(depth_scale));
}

void Pipeline::set_lights() {
  for (size_t i = 0; i < std::min(scene_->lights.size(), max_lights); ++i) {
    const kernel::Light& light = scene_->lights[i];
    const std::string name = "lights[" + std::to_string(i) + "].";
    program_.setUniformValue((name + "position").c_str(),
                             light.is_directional
                                 ? with_w(-light.direction, 0)
                                 : with_w(light.position - scene_->camera.position, 1));
    set(name + "color", to_vec3(light.color));
    set(name + "attenuation", light.is_directional ? Vec3{1, 0, 0} : widen(light.attenuation));
    set(name + "direction", light.direction);
    set(name + "spot", light.is_spot
                           ? Vec3{light.cos_cutoff, light.edge_steepness, light.spot_exponent}
                           : Vec3{-2, 10, 0});
  }
  for (int face = 0; face < 6; ++face) {
    Rgb color = scene_->ambient;
    for (const kernel::Environment& sky : scene_->environments)
      color += white_surface_color(sky, (face % 2 == 0 ? -1 : 1) * unit_axis(face / 2));
    set("ambient_cube[" + std::to_string(face) + "]", to_vec3(color));
  }
}

void Pipeline::set_interpolation(Interpolation interpolation) {
  program_.setUniformValue("interpolation", static_cast<int>(interpolation));
}

void Pipeline::set_job(Job job, uint32_t light) {
  const size_t end =
      job == Job::one_light ? light + 1 : std::min(scene_->lights.size(), max_lights);
  program_.setUniformValue("job", static_cast<int>(job));
  program_.setUniformValue("first_light", static_cast<int>(light));
  program_.setUniformValue("end_light", job == Job::shadow_mask ? 0 : static_cast<int>(end));
}

void Pipeline::set_shadow(const ShadowProjection* shadow) {
  const ShadowProjection none{{}, {0, 0, 0, 1}, 2};
  const auto& [onto_plane, height, light_height] = shadow != nullptr ? *shadow : none;
  program_.setUniformValue("clip_from_world", clip_from_world_ * onto_plane);
  program_.setUniformValue("caster_height", height);
  program_.setUniformValue("caster_range", shadow != nullptr ? static_cast<float>(min_height_) : 0,
                           light_height);
}

void Pipeline::set_section(const HalfSpace* kept) {
  program_.setUniformValue(
      "section", kept == nullptr ? with_w({}, -1)
                                 : with_w(kept->normal, kept->height(scene_->camera.position)));
}

void Pipeline::set_material(uint32_t index) {
  if (std::exchange(material_, index) == index) return;
  const kernel::Material& material = scene_->materials[index];
  const kernel::PhongMaterial phong = phong_material(*scene_, material, untextured(material));
  set("diffuse", to_vec3(phong.diffuse));
  set("ambient", to_vec3(material.ambient));
  set("specular", to_vec3(phong.specular));
  set("emission", to_vec3(material.emission));
  set("transparent", to_vec3(phong.transparent));
  program_.setUniformValue("exponent", phong.exponent);
  program_.setUniformValue("alpha", phong.alpha);
  program_.setUniformValue("ambient_is_diffuse", static_cast<int>(material.ambient_is_diffuse));
  set_map("color", 0, material.color_map);
  set_map("emission", 1, material.emission_map);
  set_map("alpha", 2, material.alpha_map);
  if (material.alpha_map == kernel::none) return;
  const kernel::TextureMap& alpha_map = scene_->maps[material.alpha_map];
  program_.setUniformValue("alpha_cutoff", material.alpha_cutoff);
  program_.setUniformValue("alpha_is_grey", static_cast<int>(!alpha_map.has_alpha));
}

void Pipeline::set_map(const std::string& name, int unit, uint32_t index) {
  const kernel::TextureMap* map = index == kernel::none ? nullptr : &scene_->maps[index];
  program_.setUniformValue((name + "_map.mode").c_str(),
                           map == nullptr ? -1 : static_cast<int>(map->mode));
  if (map == nullptr) return;
  const bool is_baked = needs_baking(*map);
  const bool has_bytes = map->bytes != nullptr;
  const bool is_srgb =
      !is_baked && (has_bytes ? map->srgb_values != nullptr : map->floats_are_srgb);
  program_.setUniformValue((name + "_map.is_srgb").c_str(), static_cast<int>(is_srgb));
  program_.setUniformValue((name + "_map.tile_from_uv").c_str(),
                           tile_from_uv(*map, baked_tiles(*map)));
  program_.setUniformValue((name + "_image").c_str(), unit);

  const void* pixels = has_bytes ? static_cast<const void*>(map->bytes) : map->floats;
  const auto [entry, is_new] = is_baked ? baked_.try_emplace(map) : textures_.try_emplace(pixels);
  if (is_new) gl_.glGenTextures(1, &entry->second);
  gl_.glActiveTexture(GL_TEXTURE0 + unit);
  gl_.glBindTexture(GL_TEXTURE_2D, entry->second);
  if (is_new && is_baked) {
    const Image image = bake(*scene_, index);
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, image.width(), image.height(), 0, GL_RGBA,
                     GL_FLOAT, image.pixels().data());
  } else if (is_new) {
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, has_bytes ? GL_RGBA8 : GL_RGBA32F, map->width, map->height,
                     0, GL_RGBA, has_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, pixels);
  }
  const bool is_smooth = map->linear_filter && map->pattern != Pattern::checker;
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    gl_.glTexParameteri(GL_TEXTURE_2D, filter, is_smooth ? GL_LINEAR : GL_NEAREST);
}

void Pipeline::set_frame(const Affine& world_from_own, double side) {
  const Affine from_eye = translation(-scene_->camera.position) * world_from_own;
  const Affine back = scaling(splat(side * mean_scale(from_eye))) * inverse(from_eye);
  program_.setUniformValue("world_from_own", matrix_of(from_eye));
  program_.setUniformValue("normal_matrix", matrix_of(back).toGenericMatrix<3, 3>().transposed());
  const Basis& axes = scene_->camera.axes;
  const bool mirrors = (determinant(from_eye) < 0) != (dot(cross(axes.x, axes.y), axes.z) < 0);
  gl_.glFrontFace(mirrors ? GL_CCW : GL_CW);  // The picture is upside down too.
}

}  // namespace lancer::viewer

#include "preview/rasteriser.h"

#include <QOpenGLVersionFunctionsFactory>

#include "base/stopwatch.h"
#include "live/navigation.h"

namespace lancer::viewer {
namespace {

constexpr size_t max_shadow_lights = 8;
/// The other bits of the stencil say which shadow plane a pixel shows.
constexpr GLuint shadow_bit = 0x80;

Gl& make_current(QOpenGLContext& context, QSurface& surface) {
  context.setFormat(Rasteriser::format());
  Gl* gl = context.create() && context.makeCurrent(&surface)
               ? QOpenGLVersionFunctionsFactory::get<Gl>(&context)
               : nullptr;
  if (gl == nullptr) throw Error("The preview needs OpenGL 3.3, which this display lacks");
  return *gl;
}

Image background_of(const render::Setup& setup) {
  const kernel::Scene& scene = setup.scene();
  const live::Projection projection(setup.view);
  Image image(setup.size());
  std::ranges::fill(image.pixels(), Rgba{scene.background, 1});
  if (scene.hides_environments) return image;
  for (const kernel::Environment& sky : scene.environments) {
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x)
        image.at(x, y).rgb += radiance(sky, projection.ray({x + 0.5, y + 0.5}).direction);
    }
  }
  return image;
}

/// A cut-out has no pixel that is half there, and so needs no sorting.
bool needs_blending(const kernel::Scene& scene, uint32_t index) {
  const kernel::Material& material = scene.materials[index];
  return !is_black(material.transparent) || material.alpha < 1 ||
         (material.alpha_map != kernel::none && material.alpha_cutoff == 0);
}

}  // namespace

QSurfaceFormat Rasteriser::format() {
  QSurfaceFormat format;
  format.setVersion(3, 3);
  format.setProfile(QSurfaceFormat::CoreProfile);
  return format;
}

Rasteriser::Rasteriser(QSurface& surface)
    : gl_(make_current(context_, surface)), pipeline_(gl_), shapes_(gl_), canvas_(gl_) {}

bool Rasteriser::draw(live::Picture& picture, const PreviewSettings& settings,
                      const std::stop_token& outdated) {
  const Stopwatch stopwatch;
  const render::Setup& setup = picture.renderer->setup();
  Frame frame{setup, settings};
  if (settings.planar_shadows) {
    frame.planes = shadow_planes(setup.geometry());
    frame.shadow_lights = std::min(setup.scene().lights.size(), max_shadow_lights);
  }
  frame.booleans = trace_booleans(setup, frame.planes, frame.shadow_lights);
  frame.is_abandoned = [&] { return outdated.stop_requested() && stopwatch.seconds() > 2; };

  const double depth_scale =
      live::pivot_distance(live::with_pivot(setup.view, setup.geometry().bounds));
  forget_what_has_changed(setup, settings);
  canvas_.clear(background_of(setup));
  pipeline_.begin(setup, depth_scale);
  draw_opaque(frame);
  for (size_t plane = 0; plane < frame.planes.size(); ++plane) {
    for (uint32_t light = 0; light < frame.shadow_lights; ++light) draw_shadow(frame, plane, light);
  }
  draw_clear(frame);
  if (frame.is_abandoned()) return false;

  picture.image = std::make_shared<Image>(canvas_.colors());
  picture.depth = std::make_shared<live::DepthMap>(canvas_.distances(depth_scale));
  picture.maturity = live::Maturity::finished;
  picture.seconds = stopwatch.seconds();
  return true;
}

void Rasteriser::forget_what_has_changed(const render::Setup& setup,
                                         const PreviewSettings& settings) {
  // Images only change with the file, and so with the geometry.
  if (setup.compiled.geometry != last_.geometry) pipeline_.forget_images();
  if (setup.compiled.appearance != last_.appearance) pipeline_.forget_baked_maps();
  if (setup.compiled.geometry != last_.geometry || settings.tessellation != last_tessellation_)
    shapes_.clear();
  last_ = setup.compiled;
  last_tessellation_ = settings.tessellation;
}

void Rasteriser::draw_opaque(const Frame& frame) {
  gl_.glDisable(GL_BLEND);
  gl_.glEnable(GL_DEPTH_TEST);
  gl_.glEnable(GL_STENCIL_TEST);
  gl_.glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  for (uint32_t primitive = 0; primitive < frame.setup.geometry().primitives.size(); ++primitive) {
    const auto plane = std::ranges::find(frame.planes, primitive, &ShadowPlane::primitive);
    gl_.glStencilFunc(
        GL_ALWAYS,
        plane == frame.planes.end() ? 0 : static_cast<GLint>(plane - frame.planes.begin() + 1),
        0xff);
    draw_part(frame, primitive, false);
  }
}

/// Marks the plane's pixels that the flattened scene covers, then takes that light away from them.
void Rasteriser::draw_shadow(const Frame& frame, size_t plane, uint32_t light) {
  const kernel::Scene& scene = frame.setup.scene();
  const uint32_t receiver = frame.planes[plane].primitive;
  const auto marked = static_cast<GLint>((plane + 1) | shadow_bit);
  gl_.glDisable(GL_DEPTH_TEST);
  gl_.glDisable(GL_CULL_FACE);
  gl_.glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  gl_.glStencilMask(shadow_bit);
  gl_.glStencilFunc(GL_EQUAL, marked, shadow_bit - 1);
  gl_.glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  pipeline_.set_job(Pipeline::Job::shadow_mask);
  if (const auto found = frame.booleans.shadows.find({receiver, light});
      found != frame.booleans.shadows.end()) {
    draw_points(frame, found->second, scene::Description::default_material.index);
  }
  const ShadowProjection projection =
      shadow_projection(frame.planes[plane].plane, scene.lights[light], scene.camera.position);
  pipeline_.set_shadow(&projection);
  for (uint32_t index = 0; index < scene.geometry.primitives.size(); ++index) {
    const kernel::Primitive& primitive = scene.geometry.primitives[index];
    if (index != receiver && primitive.shape.kind != kernel::ShapeKind::solid &&
        casts_planar_shadow(scene.materials[primitive.front])) {
      pipeline_.set_material(primitive.front);
      draw_facets(frame, primitive, 1);
    }
  }

  pipeline_.set_shadow(nullptr);
  pipeline_.set_job(Pipeline::Job::one_light, light);
  gl_.glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  gl_.glStencilFunc(GL_EQUAL, marked, 0xff);
  gl_.glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
  gl_.glEnable(GL_BLEND);
  gl_.glBlendEquation(GL_FUNC_REVERSE_SUBTRACT);
  gl_.glBlendFunc(GL_ONE, GL_ONE);
  draw_part(frame, receiver, false);
}

void Rasteriser::draw_clear(const Frame& frame) {
  const kernel::Scene& scene = frame.setup.scene();
  if (!scene.has_clear_primitives) return;
  std::vector<std::pair<double, uint32_t>> by_distance;
  for (uint32_t primitive = 0; primitive < scene.geometry.primitives.size(); ++primitive) {
    const Bounds& bounds = frame.setup.geometry().primitive_bounds[primitive];
    by_distance.emplace_back(
        bounds.is_infinite() ? infinity : length(bounds.center() - scene.camera.position),
        primitive);
  }
  std::ranges::sort(by_distance, std::greater{});
  pipeline_.set_job(Pipeline::Job::surface);
  gl_.glDisable(GL_STENCIL_TEST);
  gl_.glEnable(GL_DEPTH_TEST);
  gl_.glDepthMask(GL_FALSE);
  gl_.glEnable(GL_BLEND);
  gl_.glBlendEquation(GL_FUNC_ADD);
  gl_.glBlendFunc(GL_ONE, GL_SRC1_COLOR);
  for (const auto& [distance, primitive] : by_distance) draw_part(frame, primitive, true);
}

/// Back faces come first, which sorts the two walls of a convex glass.
void Rasteriser::draw_part(const Frame& frame, uint32_t index, bool is_clear) {
  const kernel::Scene& scene = frame.setup.scene();
  const kernel::Primitive& primitive = scene.geometry.primitives[index];
  if (scene.materials[primitive.front].model == MaterialModel::volume) return;
  if (primitive.shape.kind == kernel::ShapeKind::solid) {
    const auto& surfaces = frame.booleans.surfaces;
    for (auto next = surfaces.lower_bound({index, 0});
         next != surfaces.end() && next->first.first == index; ++next) {
      if (needs_blending(scene, next->first.second) == is_clear)
        draw_points(frame, next->second, next->first.second);
    }
    return;
  }
  const bool hides_its_back =
      primitive.has_inside && !scene.materials[primitive.front].is_clear() &&
      !scene.camera.is_orthographic &&
      !contains(frame.setup.geometry().primitive_bounds[index], merge({}, scene.camera.position));
  gl_.glEnable(GL_CULL_FACE);
  for (const bool is_back : {true, false}) {
    const bool is_turned = is_back && scene.two_sided;
    const uint32_t material = is_turned ? primitive.back : primitive.front;
    if (needs_blending(scene, material) != is_clear || (is_back && hides_its_back)) continue;
    gl_.glCullFace(is_back ? GL_FRONT : GL_BACK);
    pipeline_.set_material(material);
    draw_facets(frame, primitive, is_turned ? -1 : 1);
  }
}

void Rasteriser::draw_facets(const Frame& frame, const kernel::Primitive& primitive, double side) {
  if (frame.is_abandoned()) return;
  const kernel::Shape& shape = primitive.shape;
  const double scale = shape.kind == kernel::ShapeKind::sphere ? shape.size.x : 1;
  pipeline_.set_interpolation(frame.settings.interpolation);
  pipeline_.set_section(frame.setup.scene().geometry.section);
  pipeline_.set_frame(inverse(shape.local_from_outer) * scaling(splat(scale)), side);
  shapes_.draw(frame.setup.geometry(), shape, frame.settings.tessellation);
}

void Rasteriser::draw_points(const Frame& frame, std::span<const Vertex> points,
                             uint32_t material) {
  pipeline_.set_material(material);
  pipeline_.set_interpolation(Interpolation::gouraud);  // Each vertex is a pixel.
  pipeline_.set_section(nullptr);
  pipeline_.set_frame(translation(frame.setup.scene().camera.position), 1);
  shapes_.draw(points);
}

}  // namespace lancer::viewer

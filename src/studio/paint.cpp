#include "studio/paint.h"

namespace lancer::studio {
namespace {

constexpr float knee = 0.5F, brightest_paint = 0.76F;

/// A parabola that leaves the knee with a slope of 1.
float real_albedo(float peak) {
  const float over = std::min(peak, 1.0F) - knee;
  return knee + over - (1 - brightest_paint) * square(over / (1 - knee));
}

bool is_paint(const scene::Material& material) {
  return material.model == MaterialModel::surface && material.metallic == 0 &&
         is_black(material.transparent) && !material.color_map;
}

}  // namespace

void use_real_paints(scene::Description& scene) {
  for (uint32_t i = 0; i < scene.materials.size(); ++i) {
    const scene::Material& material = std::as_const(scene).materials[{i}];
    const float peak = max_component(material.diffuse);
    if (!is_paint(material) || peak <= knee) continue;
    const Rgb paint = (real_albedo(peak) / peak) * material.diffuse;
    scene.materials[{i}].diffuse = paint;
  }
}

}  // namespace lancer::studio

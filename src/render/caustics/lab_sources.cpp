#include "render/caustics/lab_sources.h"

namespace lancer::render {
namespace {

class DirectionalSource final : public Source {
 public:
  DirectionalSource(const kernel::Light& light, const Stage& stage)
      : Source(RaySquare::parallel(light.direction, stage)), color_(light.color) {}

  Emission emit(const Ray& central, Vec2 /*jitter*/) const override {
    return {rays.from_afar(central), pi * color_};
  }

  double angle_from(double /*distance*/) const override { return 0; }

 private:
  Rgb color_;
};

class PointSource final : public Source {
 public:
  PointSource(const kernel::Light& light, const Stage& stage)
      : Source(light.is_spot ? RaySquare::cone(light.position, light.direction,
                                               std::clamp(1 - light.cos_cutoff, 1e-15, 2.0))
                             : RaySquare::all_around(light.position, stage)),
        light_(light) {}

  Emission emit(const Ray& central, Vec2 jitter) const override {
    const auto [center, direction] = central;
    const Vec2 shift = light_.radius * uniform_disc(jitter);
    return {{center + basis_around(direction).to_world({shift.x, shift.y, 0}), direction},
            pi * (light_.is_spot ? spot_factor(light_, direction) : 1) * light_.color};
  }

  double angle_from(double distance) const override { return 2 * light_.radius / distance; }

  double falloff(double length) const override {
    return square(length) * attenuation(light_, static_cast<float>(length));
  }

 private:
  const kernel::Light& light_;
};

}  // namespace

void add_lab_sources(const kernel::Scene& scene, const Stage& stage, Sources& sources) {
  for (const kernel::Light& light : scene.lights) {
    if (light.is_directional) {
      sources.push_back(std::make_unique<DirectionalSource>(light, stage));
    } else {
      sources.push_back(std::make_unique<PointSource>(light, stage));
    }
  }
}

}  // namespace lancer::render

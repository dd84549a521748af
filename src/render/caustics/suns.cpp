#include "render/caustics/suns.h"

#include <algorithm>
#include <numeric>

#include "compile/lights/distributions.h"
#include "kernel/light/environment_sampling.h"

namespace lancer::render {
namespace {

using Glint = kernel::EnvironmentSample<float>;

/// The light samples of a sky that fall where they crowd, brightest first.
std::vector<Glint> find_glints(const kernel::Environment& sky) {
  constexpr int count = 256;
  std::vector<Glint> glints;
  for (int i = 0; i < count; ++i) {
    const Vec2 u = lattice_point(i, count, {0.5, 0.5});
    Glint glint = kernel::sample<float>(sky, {static_cast<float>(u.y), static_cast<float>(u.x)});
    glint.direction = cast<float>(sky.frame).to_local(glint.direction);
    if (glint.value.pdf * small_solid_angle > 1) glints.push_back(glint);
  }
  std::ranges::stable_sort(glints, std::greater{}, [](const Glint& one) { return one.value.pdf; });
  return glints;
}

/// Takes away the first glint and those near it, and returns a cone around them.
kernel::Sun take_sun(const kernel::Environment& sky, std::vector<Glint>& glints) {
  constexpr float reach = 0.2F;
  const Vec3f brightest = glints[0].direction;
  const auto own = std::ranges::stable_partition(
      glints, [&](const Glint& glint) { return length(glint.direction - brightest) > reach; });
  Vec3f sum;
  for (const Glint& glint : own) sum += glint.direction;
  kernel::Sun sun{.axis = normalize(sum)};
  for (const Glint& glint : own)
    sun.chord = std::max(sun.chord, length(glint.direction - sun.axis));
  // So few samples do not reach its rim, and filtering spreads it by a texel.
  sun.chord = 1.25F * sun.chord + (sky.disc > 0 ? 0 : static_cast<float>(pi / sky.image.height));
  glints.erase(own.begin(), own.end());
  return sun;
}

/// All the light within the cone. Directions are drawn from a table of its brightness.
class SunSource final : public Source {
 public:
  SunSource(const kernel::Environment& sky, const kernel::Sun& sun, const Stage& stage)
      : Source(RaySquare::parallel(-sky.frame.to_world(normalize(widen(sun.axis))), stage)),
        sky_(sky),
        sun_(sun),
        axes_(basis_around(sky.frame.to_world(normalize(widen(sun.axis))))),
        opening_(square(double{sun.chord}) / 2),
        weights_(size_t{side} * side) {
    for (int cell = 0; cell < side * side; ++cell)
      weights_[cell] = average(kernel::radiance(sky, direction_in(cell, {0.5, 0.5})));
    brightest_ = std::ranges::max(weights_);
    // The middle of a cell may be dark where its edge is not.
    const double least = 0.05 * std::reduce(weights_.begin(), weights_.end()) / (side * side);
    for (double& weight : weights_) weight += least;
    total_ = cells_.set(0, weights_);
  }

  Emission emit(const Ray& central, Vec2 jitter) const override {
    const auto [cell, within] =
        cells_.view().sample(0, std::min(static_cast<float>(jitter.x), 1 - 0x1p-24F));
    const Vec3 to_sun = direction_in(cell, {within, jitter.y});
    const double pdf = weights_[cell] / total_ * (side * side) / (2 * pi * opening_);
    return {rays.from_afar({central.origin, -to_sun}),
            (dot(to_sun, axes_.z) / pdf) * kernel::radiance(sky_, to_sun)};
  }

  double angle_from(double /*distance*/) const override { return sun_.chord; }
  double radiance() const override { return brightest_; }
  void claim(Claims& claims) const override { claims.suns.push_back(sun_); }

 private:
  static constexpr int side = 32;

  /// Cells are rings cut into sectors.
  Vec3 direction_in(int cell, Vec2 within) const {
    const int ring = cell / side;
    return axes_.to_world(
        uniform_cone(Vec2{(ring + within.x) / side, (cell % side + within.y) / side}, opening_));
  }

  const kernel::Environment& sky_;
  kernel::Sun sun_;
  Basis axes_;
  double opening_;
  std::vector<double> weights_;
  compile::Distributions cells_{1, side* side};
  double total_ = 0, brightest_ = 0;
};

}  // namespace

std::vector<kernel::Sun> find_suns(const kernel::Scene& scene) {
  constexpr size_t most = 8;
  constexpr float widest = 0.5F;
  std::vector<kernel::Sun> suns;
  for (uint32_t index = 0; index < scene.sampled_environments; ++index) {
    const kernel::Environment& sky = scene.environments[index];
    std::vector<Glint> glints = find_glints(sky);
    while (!glints.empty() && suns.size() < most) {
      kernel::Sun sun = take_sun(sky, glints);
      sun.environment = index;
      const auto overlaps = [&](const kernel::Sun& other) {
        return other.environment == index &&
               length(other.axis - sun.axis) < other.chord + sun.chord;
      };
      if (sun.chord < widest && std::ranges::none_of(suns, overlaps)) suns.push_back(sun);
    }
  }
  return suns;
}

std::unique_ptr<const Source> sun_source(const kernel::Scene& scene, const kernel::Sun& sun,
                                         const Stage& stage) {
  return std::make_unique<SunSource>(scene.environments[sun.environment], sun, stage);
}

}  // namespace lancer::render

#include "formats/mitsuba/rough_coat.h"

#include "math/random.h"

namespace lancer::mitsuba {
namespace {

/// From inside, where light at a shallow angle cannot leave.
double internal_fresnel(double cosine, double index) {
  const double sin_squared = square(index) * (1 - square(cosine));
  if (sin_squared >= 1) return 1;
  const double outer = std::sqrt(1 - sin_squared);
  return (square((index * cosine - outer) / (index * cosine + outer)) +
          square((cosine - index * outer) / (cosine + index * outer))) /
         2;
}

/// The share of diffuse light that one bounce off GGX facets sends back to the base.
double internal_reflectance(double alpha, double index) {
  constexpr int angles = 32;
  constexpr int facets = 144;
  const auto unshadowed = [&](double z) {
    return 2 * z / (z + std::sqrt(std::lerp(square(alpha), 1.0, square(z))));
  };
  double sum = 0;
  for (int i = 0; i < angles * facets; ++i) {
    const double share = (i + 0.5) / (angles * facets);
    const Vec3 wo{std::sqrt(share), 0, std::sqrt(1 - share)};
    const Vec2 u = lattice_point(i % facets, facets, {0.5, 0.5});
    const double slope = alpha * std::sqrt(u.x / (1 - u.x));
    const Vec3 normal =
        normalize(Vec3{slope * std::cos(2 * pi * u.y), slope * std::sin(2 * pi * u.y), 1});
    const double cosine = dot(wo, normal);
    const Vec3 wi = reflect(-wo, normal);
    if (cosine <= 0 || wi.z <= 0) continue;
    sum += internal_fresnel(cosine, index) * unshadowed(wo.z) * unshadowed(wi.z) * cosine /
           (wo.z * normal.z);
  }
  return sum / (angles * facets);
}

}  // namespace

Rgb rough_coat_darkening(const scene::Material& plastic, Rgb base) {
  if (plastic.roughness == 0 || plastic.refraction_index <= 1) return white;
  const double smooth = internal_reflectance(0, plastic.refraction_index);
  const double rough =
      std::min(smooth, internal_reflectance(square(plastic.roughness), plastic.refraction_index));
  if (smooth == rough) return white;
  if (plastic.model != MaterialModel::coated) return (1 - smooth) / (1 - rough) * white;
  // A base c shows as c / (1 - c·R) there. Solve for the one that shows the same under our R.
  const auto factor = [&](double c) { return 1 / (1 + c * (smooth - rough)); };
  return to_rgb({factor(base.r), factor(base.g), factor(base.b)});
}

}  // namespace lancer::mitsuba

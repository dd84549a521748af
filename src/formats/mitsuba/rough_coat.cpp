#include "formats/mitsuba/rough_coat.h"

#include "math/random.h"

namespace lancer::mitsuba {
namespace {

/// Smith's masking of a direction at this cosine.
double unmasked(double z, double alpha, bool is_beckmann) {
  if (!is_beckmann) return 2 * z / (z + std::sqrt(std::lerp(square(alpha), 1.0, square(z))));
  const double a = z / std::max(alpha * std::sqrt(std::max(0.0, 1 - square(z))), 1e-9);
  return 2 / (1 + std::erf(a) + std::exp(-square(a)) / (a * std::sqrt(pi)));
}

/// The shares of diffuse light after it has met one facet. The rest would meet another.
struct Shares {
  double reflected = 0, passed = 0;
};

/// `ratio` is the index on the light's side over that on the other.
Shares shares_at(double ratio, double alpha = 0, bool is_beckmann = false) {
  constexpr int count = 8192;
  const auto seen = [&](double z) { return z > 0 ? unmasked(z, alpha, is_beckmann) : 0; };
  Shares sum;
  for (int i = 0; i < count; ++i) {
    const double share = (i + 0.5) / count;
    const Vec3 wo{std::sqrt(share), 0, std::sqrt(1 - share)};
    const Vec2 u = plastic_point(i, {0.5, 0.5});
    const double slope = alpha * std::sqrt(is_beckmann ? -std::log1p(-u.x) : u.x / (1 - u.x));
    const Vec3 normal =
        normalize(Vec3{slope * std::cos(2 * pi * u.y), slope * std::sin(2 * pi * u.y), 1});
    const double near = dot(wo, normal);
    if (near <= 0) continue;
    const double far = std::sqrt(std::max(0.0, 1 - square(ratio) * (1 - square(near))));
    const double fresnel = (square((ratio * near - far) / (ratio * near + far)) +
                            square((near - ratio * far) / (near + ratio * far))) /
                           2;
    const double weight = seen(wo.z) * near / (wo.z * normal.z * count);
    sum.reflected += weight * fresnel * seen(reflect(-wo, normal).z);
    sum.passed += weight * (1 - fresnel) * seen(ratio * wo.z - (ratio * near - far) * normal.z);
  }
  return sum;
}

}  // namespace

Rgb rough_coat_darkening(const scene::Material& plastic, Rgb base) {
  const double index = plastic.refraction_index;
  if (plastic.roughness == 0 || index <= 1) return white;
  const auto at_rough = [&](double ratio) {
    return shares_at(ratio, square(plastic.roughness),
                     plastic.microfacets == MicrofacetModel::beckmann);
  };
  const double smooth = shares_at(index).reflected;
  // Mitsuba averages over 64 cosines that include both ends, where there is next to nothing.
  const double rough = std::min(smooth, at_rough(index).reflected) * 63 / 64;
  // Light crosses the coat twice. Ours passes all that it does not reflect.
  const Shares outside = at_rough(1 / index);
  const double crossing = std::min(
      1.0, square(outside.passed) / ((1 - outside.reflected) * shares_at(1 / index).passed));
  if (plastic.model != MaterialModel::coated) return crossing * (1 - smooth) / (1 - rough) * white;
  // A base c shows as c / (1 - c·R) there. Solve for the one that shows the same under our R.
  const auto factor = [&](double c) { return crossing / (1 + c * (crossing * smooth - rough)); };
  return to_rgb({factor(base.r), factor(base.g), factor(base.b)});
}

Rgb base_under_varnish(Rgb shown, double index) {
  const double returned = shares_at(index).reflected;
  const auto base = [&](double c) { return c / (1 - returned + c * returned); };
  return to_rgb({base(shown.r), base(shown.g), base(shown.b)});
}

}  // namespace lancer::mitsuba

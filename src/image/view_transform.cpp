#include "image/view_transform.h"

#include "math/scalar.h"

namespace lancer {
namespace {

/// The constants are those of the Khronos specification.
Rgb pbr_neutral(Rgb color) {
  constexpr float fresnel = 0.04F;
  constexpr float knee = 0.8F - fresnel;
  constexpr float desaturation = 0.15F;
  const float least = std::min({color.r, color.g, color.b});
  color = color - grey(least < 2 * fresnel ? least - square(least) / (4 * fresnel) : fresnel);
  const float peak = max_component(color);
  if (peak <= knee) return color;
  const float new_peak = 1 - square(1 - knee) / (peak + 1 - 2 * knee);
  return mix(grey(new_peak), (new_peak / peak) * color, 1 / (desaturation * (peak - new_peak) + 1));
}

}  // namespace

Rgb toned(const ViewTransform& view, Rgb light) {
  const Rgb color = view.gain * light;
  return view.tone == Tone::neutral ? pbr_neutral(max(color, black)) : color;
}

Rgb displayed(const ViewTransform& view, Rgb light) {
  const Rgb color = toned(view, light);
  return view.tone == Tone::linear ? color : srgb_from_linear(color);
}

}  // namespace lancer

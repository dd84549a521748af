#include "image/view_transform.h"

#include "math/scalar.h"

namespace lancer {
namespace {

// These are those of the Khronos specification.
constexpr float fresnel = 0.04F;
constexpr float knee = 0.8F - fresnel;
constexpr float desaturation = 0.15F;

Rgb pbr_neutral(Rgb color) {
  const float least = std::min({color.r, color.g, color.b});
  color = color - grey(least < 2 * fresnel ? least - square(least) / (4 * fresnel) : fresnel);
  const float peak = max_component(color);
  if (peak <= knee) return color;
  const float new_peak = 1 - square(1 - knee) / (peak + 1 - 2 * knee);
  return mix(grey(new_peak), (new_peak / peak) * color, 1 / (desaturation * (peak - new_peak) + 1));
}

Rgb inverse_pbr_neutral(Rgb color) {
  // The curve never reaches 1, but this is rounded to 255.
  constexpr float brightest = 0.997F;
  const float shown = max_component(color);
  if (shown > knee) {
    const float new_peak = std::min(shown, brightest);
    const float peak = square(1 - knee) / (1 - new_peak) - 1 + 2 * knee;
    const float kept = 1 / (desaturation * (peak - new_peak) + 1);
    const Rgb saturated = (1 / kept) * ((new_peak / shown) * color - grey((1 - kept) * new_peak));
    // A colour too vivid to be that bright keeps its hue instead.
    const bool is_reachable = std::min({saturated.r, saturated.g, saturated.b}) >= 0;
    color = is_reachable ? (peak / new_peak) * saturated : (std::min(peak, 1.3F) / shown) * color;
  }
  const float least = std::min({color.r, color.g, color.b});
  return color + grey(least < fresnel ? 2 * std::sqrt(fresnel * least) - least : fresnel);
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

Rgb light_shown_as(const ViewTransform& view, Rgb color) {
  if (view.tone != Tone::linear) color = linear_from_srgb(color);
  return (1 / view.gain) * (view.tone == Tone::neutral ? inverse_pbr_neutral(color) : color);
}

}  // namespace lancer

#include "image/exr.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/color_space.h"

namespace lancer {
namespace {

template <size_t Count>
std::optional<std::array<float, Count>> floats_of(const OIIO::ImageSpec& spec, const char* name) {
  const OIIO::ParamValue* found = spec.find_attribute(name);
  if (found == nullptr || found->type().basetype != OIIO::TypeDesc::FLOAT ||
      found->type().basevalues() != Count) {
    return std::nullopt;
  }
  std::array<float, Count> values{};
  std::copy_n(static_cast<const float*>(found->data()), Count, values.begin());
  // Some programs write zeros for a value that they do not know.
  return values == std::array<float, Count>{} ? std::nullopt : std::optional(values);
}

Chromaticities chromaticities_of(const OIIO::ImageSpec& spec) {
  if (const auto given = floats_of<8>(spec, "chromaticities")) {
    const auto [rx, ry, gx, gy, bx, by, wx, wy] = *given;
    return {{rx, ry}, {gx, gy}, {bx, by}, {wx, wy}};
  }
  const std::string name = spec.get_string_attribute("colorInteropID");
  if (name == "lin_ap0_scene") return aces_ap0;
  if (name == "lin_ap1_scene") return aces_ap1;
  if (name == "lin_rec2020_scene") return rec2020;
  return name == "lin_p3d65_scene" ? display_p3 : rec709;
}

}  // namespace

float made_finite(float value) {
  constexpr float brightest_half = 65504;
  if (std::isnan(value)) return 0;
  return std::isinf(value) ? std::copysign(brightest_half, value) : value;
}

void convert_to_rec709(const OIIO::ImageSpec& spec, Bitmap& bitmap) {
  const Chromaticities space = chromaticities_of(spec);
  // A file of CIE XYZ holds measured colours, and its white is only that of the axes.
  const bool is_xyz = space.red == Vec2{1, 0} && space.green == Vec2{0, 1} && space.blue == Vec2{};
  Vec2 neutral = is_xyz ? rec709.white : space.white;
  if (const auto adopted = floats_of<2>(spec, "adoptedNeutral"))
    neutral = {(*adopted)[0], (*adopted)[1]};
  const Affine matrix = rec709_from(space, neutral);
  const double change = length(matrix.x - unit_axis(0)) + length(matrix.y - unit_axis(1)) +
                        length(matrix.z - unit_axis(2));
  if (!std::isfinite(change) || determinant(matrix) == 0)
    throw Error("its chromaticities describe no colour space");
  if (change < 2e-3) return;  // Rec. 709, to the digits that programs write.
  for (size_t i = 0; i < bitmap.floats.size(); i += 4) {
    float* pixel = &bitmap.floats[i];
    const Vec3 color =
        matrix.vector({made_finite(pixel[0]), made_finite(pixel[1]), made_finite(pixel[2])});
    for (int k = 0; k < 3; ++k) pixel[k] = static_cast<float>(color[k]);
  }
}

bool is_windowed(const OIIO::ImageSpec& spec) {
  return spec.width != spec.full_width || spec.height != spec.full_height ||
         spec.x != spec.full_x || spec.y != spec.full_y;
}

void fit_to_display_window(const OIIO::ImageSpec& spec, Bitmap& bitmap) {
  const ImageSize size{spec.full_width, spec.full_height};
  require_memory(4.0 * sizeof(float) * static_cast<double>(size.area() + bitmap.size.area()), "it");
  std::vector<float> shown(4 * size.area());
  float* pixel = shown.data();
  for (int64_t row = 0; row < size.height; ++row) {
    for (int64_t column = 0; column < size.width; ++column, pixel += 4) {
      const int64_t x = column + spec.full_x - spec.x;
      const int64_t y = row + spec.full_y - spec.y;
      if (x >= 0 && x < spec.width && y >= 0 && y < spec.height) {
        std::copy_n(&bitmap.floats[4 * (y * spec.width + x)], 4, pixel);
      } else if (!bitmap.has_alpha) {
        pixel[3] = 1;
      }
    }
  }
  bitmap.size = size;
  bitmap.floats = std::move(shown);
}

}  // namespace lancer

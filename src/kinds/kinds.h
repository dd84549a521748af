#pragma once

#include <cstdint>

// The choices that a description and the kernel both name.

namespace lancer {

enum class MaterialModel : uint8_t {
  lab,        ///< Diffuse, specular, mirror and transparent colours.
  surface,    ///< glTF's metallic and roughness.
  coated,     ///< The same, with the deeper colour of a base under real varnish.
  conductor,  ///< A measured metal, tinted by the diffuse colour.
  volume,     ///< A medium that fills a solid, which has no surface.
};

/// The distribution of a rough surface's facets, and how they hide each other.
enum class MicrofacetModel : uint8_t {
  ggx,            ///< With Smith's height-correlated masking.
  separable_ggx,  ///< With masking and shadowing apart, as in Mitsuba.
  beckmann,       ///< Also apart.
};

enum class Pattern : uint8_t {
  image,
  checker,  ///< Cubes of side 1. The one from (0, 0, 0) to (1, 1, 1) has the first colour.
  noise,    ///< Perlin's.
  cells,    ///< Worley's: the distance to the nearest of one point in each unit cube.
  wood,     ///< One ring in each unit around z.
  marble,   ///< One vein in each unit along x.
  ramp,
  mix,
  product,  ///< Of its first and second inputs.
  grid,
};

/// An object's space is the frame of whatever gives it its material.
enum class TextureSpace : uint8_t { uv, object, world };

/// One channel gives a grey with no alpha.
enum class TextureChannel : uint8_t { all, red, green, blue, alpha };

/// What a mesh's colours multiply. With `srgb_diffuse` they are sRGB, and are blended as such.
enum class VertexColors : uint8_t { nothing, diffuse, diffuse_and_alpha, srgb_diffuse };

enum class TextureMode : uint8_t { modulate, replace, blend };

enum class Wrap : uint8_t { repeat, clamp, mirror };

/// What a bump map's height is measured against. With `uv`, one unit of u or v has length 1.
enum class HeightUnit : uint8_t { object, world, uv };

enum class FogKind : uint8_t { off, linear, exp, exp2 };

}  // namespace lancer

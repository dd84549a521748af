#pragma once

#include <cstdint>

// The choices that a description and the kernel both name.

namespace lancer {

enum class MaterialModel : uint8_t {
  lab,        ///< Diffuse, specular, mirror and transparent colours.
  surface,    ///< glTF's metallic and roughness.
  coated,     ///< The same, with the deeper colour of a base under real varnish.
  conductor,  ///< A measured metal, tinted by the diffuse colour.
};

/// What a mesh's colours multiply. With `srgb_diffuse` they are sRGB, and are blended as such.
enum class VertexColors : uint8_t { nothing, diffuse, diffuse_and_alpha, srgb_diffuse };

enum class TextureMode : uint8_t { modulate, replace, blend };

enum class Wrap : uint8_t { repeat, clamp, mirror };

/// What a bump map's height is measured against. With `uv`, one unit of u or v has length 1.
enum class HeightUnit : uint8_t { object, world, uv };

enum class FogKind : uint8_t { off, linear, exp, exp2 };

}  // namespace lancer

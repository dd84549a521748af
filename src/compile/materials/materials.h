#pragma once

#include <memory>
#include <vector>

#include "kernel/bsdf/fresnel.h"
#include "kernel/bsdf/material.h"
#include "kernel/texture/texture.h"
#include "scene/description.h"

namespace lancer::compile {

/// A description's materials and texture maps, at the same indices.
struct Materials {
  std::vector<kernel::Material> materials;
  std::vector<kernel::TextureMap> maps;
  std::vector<kernel::Conductor> conductors;
  std::vector<std::shared_ptr<const Bitmap>> bitmaps;  ///< Kept alive for `maps`.
};

/// With `srgb`, colour images that are not floating-point are decoded from sRGB.
Materials compile_materials(const scene::Description& scene, bool srgb);

/// A plain map of the whole image.
kernel::TextureMap map_of(const Bitmap& bitmap, bool srgb);

/// Whether some part of it may be a perfect mirror, or bend light as polished glass does.
bool can_focus(const kernel::Material& material);
bool is_rough_glass(const kernel::Material& material);

}  // namespace lancer::compile

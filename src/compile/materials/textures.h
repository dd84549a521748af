#pragma once

#include <map>
#include <vector>

#include "image/mip_map.h"
#include "kernel/texture/texture.h"
#include "scene/description.h"

namespace lancer::compile {

/// Owns a description's texture maps, which keep their indices, and what they read.
struct Textures {
  using MipKey = std::pair<const TextureImage*, MipOptions>;

  std::vector<kernel::TextureMap> maps;
  std::vector<uint32_t> steps;
  std::vector<kernel::RampStop> stops;
  /// A cut-out that is filtered gets a copy of its map, for its cutoff.
  std::map<std::pair<Id<scene::TextureMap>, float>, uint32_t> cut_outs;
  std::map<MipKey, std::shared_ptr<const MipMap>> mip_maps;
  std::vector<std::shared_ptr<const void>> sources;  ///< Kept alive for `maps`.
};

/// Mip-maps are shared with `earlier`, which may be null, since they may have decoded large files.
Textures compile_textures(const scene::Description& scene, scene::Mode mode,
                          const Textures* earlier);

/// A plain map of the whole image. With `srgb`, one that is not floating-point is decoded from
/// sRGB.
kernel::TextureMap map_of(const Bitmap& bitmap, bool srgb);

}  // namespace lancer::compile

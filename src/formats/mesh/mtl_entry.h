#pragma once

#include <map>

#include "formats/mesh/mesh_file.h"

namespace lancer {

/// A map statement of an MTL file, with its options.
struct MtlMap {
  enum class Use : uint8_t {
    color,
    emission,
    alpha,
    bump,
    normal,
    displacement,
    roughness,
    metallic,
    exponent,
    reflection,
    other,
  };

  std::string file;
  SourceOffset place = 0;
  Vec2 scale{1, 1}, offset;
  float bump_strength = 1, base = 0, gain = 1;
  char channel = 0;  ///< One of "rgbml", if it names one.
  bool is_clamped = false;
};

/// A material as an MTL file writes it.
struct MtlEntry {
  std::string name;
  std::shared_ptr<const Source> source;
  std::optional<Rgb> ambient, diffuse, specular, emission, filter;
  std::optional<float> exponent, index, dissolve, transparency, illumination, roughness, metallic;
  std::multimap<MtlMap::Use, MtlMap> maps;
};

/// Throws `Error` after reporting the faults.
std::vector<MtlEntry> parse_mtl(const std::filesystem::path& path, Diagnostics& diagnostics);

/// In glTF's terms. Its maps are added to the scene.
scene::Material material_of(const MtlEntry& entry, MeshImages& images, scene::Description& scene);

}  // namespace lancer

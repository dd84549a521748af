#include "scene/validate_looks.h"

#include <map>

#include <fmt/format.h>

#include "base/limits.h"
#include "scene/material_parameters.h"
#include "scene/patterns.h"

namespace lancer::scene {
namespace {

constexpr std::string_view not_finite = "has a value that is infinite or not a number";

/// Of a texture and its inputs, or of a mix and its parts.
struct GraphSize {
  int nodes = 1, depth = 1;
  bool reads_uv = false;

  void add(const GraphSize& below) {
    nodes += below.nodes;
    depth = std::max(depth, below.depth + 1);
    reads_uv = reads_uv || below.reads_uv;
  }
};

/// A model's plainest values are taken as its file gives them, as long as they are numbers.
bool is_held_to_range(const MaterialParameter& parameter) {
  return parameter.is_layer() || parameter.group == ParameterGroup::medium ||
         parameter.range.unit == ParameterRange::Unit::length;
}

class LooksValidator {
 public:
  LooksValidator(const Description& scene, const std::filesystem::path& file)
      : scene_(scene), file_(file) {}

  void run() {
    for (const Light& light : scene_.lights)
      require(is_finite(to_vec3(light.color)), "light", not_finite);
    for (const TextureMap& map : scene_.texture_maps) check(map);
    for (uint32_t i = 0; i < scene_.materials.size(); ++i) {
      const Material& material = scene_.materials[{i}];
      check_values(material);
      if (material.mix.first) check_mix({i}, material.mix);
      require(!material.density_map || !maps_[material.density_map.index].reads_uv, "medium",
              "has a texture in (u, v), which only surfaces have; use object or world space");
    }
  }

 private:
  void require(bool holds, std::string_view owner, std::string_view fault) const {
    if (!holds) throw Error(fmt::format("a {} in {} {}", owner, file_.string(), fault));
  }

  void require_small(const GraphSize& size, std::string_view owner) const {
    if (size.nodes <= limits::texture_nodes && size.depth <= limits::texture_nesting) return;
    require(false, owner,
            fmt::format("has more than {} parts, or nests more than {} deep", limits::texture_nodes,
                        limits::texture_nesting));
  }

  void check(const TextureMap& map) {
    GraphSize size{.reads_uv = has_place(map) && map.space == TextureSpace::uv};
    Rgb colors = grey(map.distortion);
    for (const auto member : all_inputs) {
      const TextureInput& input = map.*member;
      colors += input.color;
      if (input.map) size.add(maps_.at(input.map.index));
    }
    for (const RampStop& stop : map.stops) colors += stop.color + grey(stop.position);
    require(is_finite(to_vec3(colors)), "texture", not_finite);
    require_small(size, "texture");
    const Affine back = inverse(map.frame);
    require(map.space == TextureSpace::uv || is_finite(back.point({1, 1, 1})), "texture",
            "has a frame that flattens it");
    require(map.pattern != Pattern::ramp || !map.stops.empty(), "ramp", "has no colours");
    require(map.pattern != Pattern::grid || (map.grid && !map.grid->values.empty()), "grid",
            "has no values");
    maps_.push_back(size);
  }

  void check_values(const Material& material) const {
    const bool has_layers = !material.layers.is_default();
    for (const MaterialParameter& parameter : material_parameters()) {
      if (parameter.is_layer() && !has_layers) continue;
      const Vec3 value = to_vec3(parameter.get(material));
      require(is_finite(value), "material", not_finite);
      const ParameterRange& range = parameter.range;
      if (is_held_to_range(parameter) && (min_component(value) < static_cast<float>(range.low) ||
                                          max_component(value) > static_cast<float>(range.high))) {
        require(false, "material",
                fmt::format("needs its {} to be {}", parameter.name, range.wording));
      }
    }
  }

  void check_mix(Id<Material> id, const MaterialMix& mix) {
    GraphSize size;
    for (const Id<Material> part : {mix.first, mix.second}) {
      require(scene_.materials[part].model != MaterialModel::volume, "mix",
              "has a part with no surface");
      const auto found = mixes_.find(part);
      size.add(found == mixes_.end() ? GraphSize{} : found->second);
    }
    require_small(size, "mix");
    mixes_[id] = size;
  }

  const Description& scene_;
  const std::filesystem::path& file_;
  std::vector<GraphSize> maps_;
  std::map<Id<Material>, GraphSize> mixes_;
};

}  // namespace

void validate_looks(const Description& scene, const std::filesystem::path& file) {
  LooksValidator(scene, file).run();
}

}  // namespace lancer::scene

#include "compile/materials/textures.h"

#include <array>
#include <bit>
#include <set>

#include "base/limits.h"
#include "kernel/texture/mip_mapping.h"
#include "scene/patterns.h"

namespace lancer::compile {
namespace {

static_assert(2 * limits::texture_nesting + 3 <= kernel::max_texture_stack);

/// Many samples filter an image exactly, so path mode only uses mip-maps to save memory. It keeps
/// this many texels a side, since a blurred normal map would look smoother than it is.
constexpr uint64_t path_mode_bytes = 200'000'000;
constexpr int path_mode_side = 256;
/// The lab's pictures take single texels from all over an image, so each would be held whole.
constexpr uint64_t unfiltered_bytes = 1'000'000'000;

const float* srgb_values() {
  static const auto table = [] {
    std::array<float, 256> values{};
    for (int byte = 0; byte < 256; ++byte)
      values[byte] = linear_from_srgb(static_cast<float>(byte) / 255);
    return values;
  }();
  return table.data();
}

class TextureCompiler {
 public:
  TextureCompiler(const scene::Description& scene, scene::Mode mode, const Textures* earlier)
      : scene_(scene),
        is_path_(mode == scene::Mode::path),
        srgb_(scene.uses_srgb(mode)),
        earlier_(earlier) {
    std::set<Id<scene::Texture>> counted;
    for (const scene::TextureMap& map : scene.texture_maps) {
      if (map.pattern == Pattern::image && (is_path_ || !map.is_mipmapped) &&
          counted.insert(map.texture).second)
        exact_bytes_ += scene.textures[map.texture].image->decoded_bytes();
    }
    for (const scene::Material& material : scene.materials) {
      if (material.color_map && material.alpha_map &&
          scene.texture_maps[material.color_map].texture ==
              scene.texture_maps[material.alpha_map].texture)
        with_holes_.insert(material.color_map.index);
    }
  }

  Textures compile() && {
    for (const scene::TextureMap& map : scene_.texture_maps)
      add(map,
          {.weighs_by_alpha = with_holes_.contains(static_cast<uint32_t>(result_.maps.size()))});
    for (const scene::Material& material : scene_.materials) {
      if (!material.alpha_map || material.alpha_cutoff == 0 ||
          material.vertex_colors == VertexColors::diffuse_and_alpha)
        continue;
      const kernel::TextureMap& map = result_.maps[material.alpha_map.index];
      if (map.max_level == 0 || map.channel != TextureChannel::all ||
          scene_.texture_maps[material.alpha_map].holds_color)
        continue;
      if (result_.cut_outs
              .try_emplace({material.alpha_map, material.alpha_cutoff}, result_.maps.size())
              .second)
        add(scene_.texture_maps[material.alpha_map], {.cutoff = material.alpha_cutoff});
    }
    return std::move(result_);
  }

 private:
  void add(const scene::TextureMap& map, const MipOptions& options) {
    kernel::TextureMap node =
        map.pattern == Pattern::image ? image_node(map, options) : pattern_node(map);
    if (map.space == TextureSpace::uv) {
      node.tile = map.tile;
      node.origin = map.origin;
      node.turn = {std::cos(map.angle), std::sin(map.angle)};
    }
    node.wrap_u = map.wrap_u;
    node.wrap_v = map.wrap_v;
    node.uv_set = map.uv_set;
    node.mode = map.mode;
    node.linear_filter = map.linear_filter;
    node.has_bump_height = map.height.has_value();
    node.height_unit = map.height_unit;
    node.bump_height = map.height.value_or(0);
    node.strength = map.strength;
    node.has_alpha = node.has_alpha && map.channel == TextureChannel::all;
    node.pattern = map.pattern;
    node.space = map.space;
    node.channel = map.channel;
    node.pattern_from_space = inverse(map.frame);
    list_steps(map, node);
    if (!has_place(map)) lay_as_input(node);
    result_.maps.push_back(node);
  }

  /// A node that only joins others is laid as the finest of them, for the steps of a bump map.
  void lay_as_input(kernel::TextureMap& node) const {
    const auto below = std::span(result_.steps).subspan(node.first_step, node.step_count - 1);
    if (below.empty()) return;
    const kernel::TextureMap& input =
        result_
            .maps[std::ranges::max(below, {}, [&](uint32_t i) { return result_.maps[i].width; })];
    node.space = input.space;
    node.tile = input.tile;
    node.turn = input.turn;
    node.uv_set = input.uv_set;
    node.pattern_from_space = input.pattern_from_space;
    node.width = input.width;
    node.height = input.height;
  }

  void list_steps(const scene::TextureMap& map, kernel::TextureMap& node) {
    std::vector<uint32_t>& steps = result_.steps;
    node.first_step = static_cast<uint32_t>(steps.size());
    for (const auto input : scene::all_inputs) {
      if (map.pattern == Pattern::image || !(map.*input).map) continue;
      const kernel::TextureMap& below = result_.maps[(map.*input).map.index];
      for (uint32_t i = 0; i < below.step_count; ++i) steps.push_back(steps[below.first_step + i]);
    }
    steps.push_back(static_cast<uint32_t>(result_.maps.size()));
    node.step_count = static_cast<uint32_t>(steps.size()) - node.first_step;
  }

  kernel::TextureMap pattern_node(const scene::TextureMap& map) {
    const auto input = [](const scene::TextureInput& given) {
      return kernel::TextureInput{given.color, static_cast<bool>(given.map)};
    };
    kernel::TextureMap node{.first = input(map.first),
                            .second = input(map.second),
                            .amount = input(map.amount),
                            .first_stop = static_cast<uint32_t>(result_.stops.size()),
                            .stop_count = static_cast<uint32_t>(map.stops.size()),
                            .octaves = map.octaves,
                            .distortion = map.distortion,
                            .grid_fades = map.grid_fades};
    for (const auto [position, color] : map.stops) result_.stops.push_back({position, color});
    if (map.pattern != Pattern::grid) return node;
    result_.sources.push_back(map.grid);
    node.floats = map.grid->values.data();
    std::tie(node.width, node.height, node.depth) = std::tuple_cat(map.grid->size);
    return node;
  }

  int max_level_of(const scene::TextureMap& map, ImageSize size) const {
    const auto side = static_cast<uint32_t>(std::max(size.width, size.height));
    if (is_path_)
      return exact_bytes_ > path_mode_bytes ? std::bit_width(side / (2 * path_mode_side)) : 0;
    return map.is_mipmapped || exact_bytes_ > unfiltered_bytes ? std::bit_width(side - 1) : 0;
  }

  kernel::TextureMap image_node(const scene::TextureMap& map, MipOptions options) {
    const TextureImage::Shared& image = scene_.textures[map.texture].image;
    result_.sources.push_back(image);
    const Bitmap header{
        .size = image->size(), .high_range = image->high_range(), .has_alpha = image->has_alpha()};
    kernel::TextureMap node = map_of(image->resident() != nullptr ? *image->resident() : header,
                                     srgb_ && map.holds_color);
    node.has_bytes = image->has_bytes();
    node.max_level = max_level_of(map, image->size());
    if (node.max_level == 0 && image->resident() != nullptr) return node;

    options.is_srgb = node.floats_are_srgb;
    const Textures::MipKey key{image.get(), options};
    std::shared_ptr<const MipMap>& mip_map = result_.mip_maps[key];
    if (!mip_map && earlier_ != nullptr && earlier_->mip_maps.contains(key))
      mip_map = earlier_->mip_maps.at(key);
    if (!mip_map) mip_map = std::make_shared<MipMap>(image, options);
    node.mip_map = mip_map.get();
    node.cutoff = options.cutoff;
    node.filters_anisotropically = !is_path_ && node.max_level > 0;
    return node;
  }

  const scene::Description& scene_;
  bool is_path_, srgb_;
  const Textures* earlier_;
  uint64_t exact_bytes_ = 0;  ///< Of the images that would not be filtered.
  std::set<uint32_t> with_holes_;
  Textures result_;
};

}  // namespace

kernel::TextureMap map_of(const Bitmap& bitmap, bool srgb) {
  return {.bytes = bitmap.bytes.empty() ? nullptr : bitmap.bytes.data(),
          .floats = bitmap.floats.empty() ? nullptr : bitmap.floats.data(),
          .width = bitmap.size.width,
          .height = bitmap.size.height,
          .srgb_values = srgb ? srgb_values() : nullptr,
          .linear_filter = true,
          .floats_are_srgb = srgb && !bitmap.high_range,
          .has_alpha = bitmap.has_alpha,
          .has_bytes = !bitmap.bytes.empty()};
}

Textures compile_textures(const scene::Description& scene, scene::Mode mode,
                          const Textures* earlier) {
  return TextureCompiler(scene, mode, earlier).compile();
}

}  // namespace lancer::compile

void lancer::kernel::fetch_quad(const TextureMap& map, int level, int x, int y, void* quad) {
  static_cast<const MipMap*>(map.mip_map)->fetch(level, x, y, quad);
}

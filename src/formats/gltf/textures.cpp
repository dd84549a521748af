#include "formats/gltf/textures.h"

#include <fmt/format.h>

#include "base/references.h"
#include "formats/text.h"

namespace lancer::gltf {
namespace {

Wrap wrap_of(Json code) {
  constexpr uint32_t clamp_to_edge = 33071, mirrored_repeat = 33648;
  if (code.whole_or(0) == clamp_to_edge) return Wrap::clamp;
  return code.whole_or(0) == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

/// glTF scales (u, v), turns it and then shifts it. We shift it first.
void read_transform(Json transform, scene::TextureMap& map) {
  const auto [scale_u, scale_v] = transform["scale"].numbers_or(std::array{1.0, 1.0});
  const auto [shift_u, shift_v] = transform["offset"].numbers_or(std::array{0.0, 0.0});
  if (std::max({std::abs(scale_u), std::abs(scale_v), std::abs(shift_u), std::abs(shift_v)}) > 1e15)
    transform.fail("has a number past 1e15");
  const auto tile_for = [](double scale) { return std::abs(scale) > 1e-9 ? 1 / scale : 1e9; };
  map.angle = transform["rotation"].number_or(0);
  map.tile = {tile_for(scale_u), tile_for(scale_v)};
  const double cosine = std::cos(map.angle);
  const double sine = std::sin(map.angle);
  map.origin = {map.tile.x * (sine * shift_v - cosine * shift_u),
                -map.tile.y * (sine * shift_u + cosine * shift_v)};
}

}  // namespace

Textures::Textures(const File& file, Buffers& buffers, scene::Description& scene)
    : file_(file), buffers_(buffers), scene_(scene) {
  for (const Json image : file["images"].items()) {
    const std::string_view uri = image["uri"].text_or("data:");
    if (uri.starts_with("data:") || uri.find("://") != std::string_view::npos) continue;
    if (const auto path = try_referenced_file(percent_decoded(uri), file.path()))
      scene.files.push_back(*path);
  }
}

Id<scene::TextureMap> Textures::map(Json info, bool holds_color) {
  constexpr uint32_t nearest = 9728;
  if (!info) return {};
  const Json entry = info["index"].in(file_["textures"]);
  Json source = entry.extension("EXT_texture_webp")["source"];
  if (!source) source = entry["source"];
  if (!source) return {};
  const Json sampler = entry["sampler"] ? entry["sampler"].in(file_["samplers"]) : Json{};
  const Json transform = info.extension("KHR_texture_transform");
  const Json uv_set = transform["texCoord"] ? transform["texCoord"] : info["texCoord"];
  if (uv_set.whole_or(0) > 3) uv_set.fail(fmt::format("is {}, and the limit is 3", uv_set.whole()));
  scene::TextureMap result{
      .texture = texture(source.in(file_["images"])),
      .wrap_u = wrap_of(sampler["wrapS"]),
      .wrap_v = wrap_of(sampler["wrapT"]),
      .uv_set = static_cast<uint8_t>(uv_set.whole_or(0)),
      .linear_filter = sampler["magFilter"].whole_or(0) != nearest,
      .strength = static_cast<float>(std::clamp(info["scale"].number_or(1), -1e15, 1e15)),
      .holds_color = holds_color};
  read_transform(transform, result);
  return scene_.texture_maps.add(result);
}

Id<scene::TextureMap> Textures::channel(Json info, TextureChannel picked) {
  const Id<scene::TextureMap> id = map(info, false);
  if (!id) return {};
  scene::TextureMap& found = scene_.texture_maps[id];
  found.channel = picked;
  const bool has_it = picked != TextureChannel::alpha || may_have_holes(found.texture);
  return has_it ? id : Id<scene::TextureMap>{};
}

Id<scene::TextureMap> Textures::range(Json info, TextureChannel picked, float from, float to) {
  const Id<scene::TextureMap> share = channel(info, picked);
  if (!share) return {};
  return scene_.texture_maps.add({.pattern = Pattern::mix,
                                  .first = {grey(from)},
                                  .second = {grey(to)},
                                  .amount = {white, share}});
}

Id<scene::Texture> Textures::texture(Json image) {
  Id<scene::Texture>& id = textures_[image];
  if (id) return id;
  std::optional<std::string> inside = image["bufferView"]
                                          ? std::string(buffers_.view(image["bufferView"]).bytes)
                                          : data_in_uri(image["uri"]);
  if (!inside) {
    const std::filesystem::path path =
        find_referenced_file(name_in_uri(image["uri"]), file_.path());
    return id = scene_.textures.add({path, TextureImage::open(path)});
  }
  const std::string_view type = image["mimeType"].text_or("png");
  const std::string name = fmt::format("embedded.{}", type.substr(type.find('/') + 1));
  try {
    return id = scene_.textures.add({{}, TextureImage::decode(std::move(*inside), name)});
  } catch (const Error& cause) {
    image.fail(fmt::format("is broken: {}", cause.what()));
  }
}

bool Textures::may_have_holes(Id<scene::Texture> id) {
  const TextureImage& image = *scene_.textures[id].image;
  if (image.resident() == nullptr) return image.has_alpha();
  const auto [entry, is_new] = has_holes_.try_emplace(id);
  if (is_new) entry->second = image.has_holes();
  return entry->second;
}

}  // namespace lancer::gltf

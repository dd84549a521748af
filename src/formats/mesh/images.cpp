#include "formats/mesh/images.h"

#include <fmt/format.h>

#include "base/references.h"

namespace lancer {

namespace fs = std::filesystem;

const std::optional<fs::path>& MeshImages::find(std::string_view name, const fs::path& referrer) {
  const auto [entry, is_new] = found_.try_emplace({std::string(name), referrer.string()});
  std::optional<fs::path>& path = entry->second;
  if (!is_new) return path;
  // Those who pack a model for others move its images beside it, or into a folder of this name.
  const std::string last(name.substr(name.find_last_of("/\\") + 1));
  const fs::path folder = fs::absolute(referrer).parent_path();
  path = try_referenced_file(name, referrer);
  for (const char* place : {"", "textures/", "../textures/"}) {
    if (!path && !last.empty())
      path = try_referenced_file((folder / (place + last)).string(), referrer);
  }
  if (path) scene_.files.push_back(*path);
  return path;
}

Id<scene::Texture> MeshImages::read(std::string_view name, const Source& source, SourceOffset at) {
  const auto warn = [&](const std::string& cause) {
    diagnostics_.warn_once("image " + std::string(name), source, at,
                           cause + ", so the model is drawn without it");
  };
  const std::optional<fs::path>& path = find(name, source.path);
  if (!path) {
    warn(fmt::format("cannot find '{}'", name));
    return {};
  }
  const auto [entry, is_new] = textures_.try_emplace(*path);
  try {
    if (is_new) entry->second = scene_.textures.add({*path, TextureImage::open(*path)});
  } catch (const Error& failure) {
    warn(failure.what());
  }
  return entry->second;
}

Id<scene::Texture> MeshImages::derive(const std::string& recipe,
                                      std::vector<TextureImage::Shared> sources,
                                      TextureImage::Combine combine) {
  const auto width_of = [](const TextureImage::Shared& image) { return image->size().width; };
  const ImageSize size = std::ranges::max(sources, {}, width_of)->size();
  Id<scene::Texture>& id = derived_[recipe];
  if (!id)
    id = scene_.textures.add(
        {{}, TextureImage::combined(size, std::move(sources), std::move(combine))});
  return id;
}

bool MeshImages::has_holes(Id<scene::Texture> id) {
  const auto [entry, is_new] = has_holes_.try_emplace(id);
  if (is_new) entry->second = scene_.textures[id].image->has_holes();
  return entry->second;
}

bool MeshImages::looks_like_normals(Id<scene::Texture> id) {
  const auto [entry, is_new] = looks_like_normals_.try_emplace(id);
  if (!is_new) return entry->second;
  constexpr int side = 32;
  const auto as_stored = [](std::span<const Rgba> texels) { return texels[0].rgb; };
  const auto grid =
      TextureImage::combined({side, side}, {scene_.textures[id].image}, as_stored)->bitmap();
  Rgb sum;
  for (size_t i = 0; i < size_t{side} * side; ++i) sum += texel_at(*grid, i).rgb;
  return entry->second = sum.b > 1.3F * std::max(sum.r, sum.g);
}

}  // namespace lancer

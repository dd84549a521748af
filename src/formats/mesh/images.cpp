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
    if (is_new) entry->second = scene_.textures.add({*path, read_texture(*path)});
  } catch (const Error& failure) {
    warn(failure.what());
  }
  return entry->second;
}

Id<scene::Texture> MeshImages::derive(const std::string& recipe, ImageSize size,
                                      const std::function<Rgb(Vec2)>& texel) {
  Id<scene::Texture>& id = derived_[recipe];
  if (!id) id = scene_.textures.add({{}, baked_bitmap(size, texel)});
  return id;
}

bool MeshImages::has_holes(Id<scene::Texture> id) {
  const auto [entry, is_new] = has_holes_.try_emplace(id);
  if (is_new) entry->second = lancer::has_holes(*scene_.textures[id].bitmap);
  return entry->second;
}

bool MeshImages::looks_like_normals(Id<scene::Texture> id) const {
  constexpr int side = 32;
  const Bitmap& bitmap = *scene_.textures[id].bitmap;
  Rgb sum;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      sum += texel_at(bitmap, {(x + 0.5) / side, (y + 0.5) / side}).rgb;
  }
  return sum.b > 1.3F * std::max(sum.r, sum.g);
}

}  // namespace lancer

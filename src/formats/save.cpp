#include "formats/save.h"

#include <functional>
#include <map>

#include <fmt/ranges.h>

#include "base/files.h"
#include "base/references.h"
#include "base/text.h"
#include "formats/mitsuba/reader.h"
#include "formats/scn/patch.h"
#include "formats/scn/scene_writer.h"
#include "formats/shot/shot_file.h"
#include "formats/vol.h"
#include "image/write.h"
#include "scene/shot_edits.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

template <class Value>
size_t fingerprint_of(const std::vector<Value>& values) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)});
}

/// Writes the images and grids that have no file of their own into a folder beside the scene. Each
/// is named after its content, so none that an earlier save needs is replaced.
class SideFiles final : public scn::FileNamer {
 public:
  SideFiles(const scene::Description& description, fs::path target) : target_(std::move(target)) {
    for (const scene::Texture& texture : description.textures) {
      if (texture.file.empty()) continue;
      names_[texture.image.get()] = names_[texture.image->resident()] =
          reference_to(texture.file, target_);
    }
  }

  std::string name_of(const scene::Texture& texture) override {
    return once(texture.image.get(), [&] { return store(*texture.image->bitmap()); });
  }

  std::string name_of(const Bitmap& sky) override {
    return once(&sky, [&] { return store(sky); });
  }

  std::string name_of(const scene::Grid& grid) override {
    return once(&grid, [&] {
      if (!grid.file.empty()) return grid.file;
      fs::path path = place(
          fmt::format("{:016x}-{}.vol", fingerprint_of(grid.values), fmt::join(grid.size, "x")));
      write_grid(path, grid);
      return path;
    });
  }

 private:
  std::string once(const void* thing, const std::function<fs::path()>& find_or_write) {
    std::string& name = names_[thing];
    if (name.empty()) name = reference_to(find_or_write(), target_);
    return name;
  }

  fs::path place(const std::string& name) const {
    const fs::path folder = fs::path(target_).replace_extension().concat("-images");
    std::error_code reported_by_writing;
    fs::create_directory(folder, reported_by_writing);
    return folder / name;
  }

  fs::path store(const Bitmap& bitmap) const {
    fs::path path = place(fmt::format(
        "{:016x}-{}.{}",
        bitmap.bytes.empty() ? fingerprint_of(bitmap.floats) : fingerprint_of(bitmap.bytes),
        bitmap.size.width, bitmap.high_range ? "exr" : "png"));
    write_image(path, to_image(bitmap), {}, {}, bitmap.has_alpha ? Alpha::kept : Alpha::unused);
    return path;
  }

  fs::path target_;
  std::map<const void*, std::string> names_;
};

std::optional<std::string> shot_text(const ShotModel& model, const scene::Description& edited,
                                     const fs::path& target, scn::FileNamer& files) {
  std::optional<scene::Shot> shot = shot_with_edits(model.bare, edited);
  // A model that has gone can only be kept by writing it out.
  std::error_code absent;
  if (!shot || !fs::is_regular_file(model.path, absent)) return std::nullopt;
  LoadOptions options = model.options;
  options.shot = std::move(*shot);
  return scn::shot_text(model.path, options, target, files);
}

}  // namespace

std::string save_scene(const LoadedScene& original, const scene::Description& edited,
                       const fs::path& target) {
  // The file may have gone or changed since it was read, so its text decides too.
  const bool is_scn = is_scn_file(edited.files.front()) && !mitsuba::is_scene(original.source);
  const bool is_in_place = is_scn && target == original.own_source().path;
  if (lower_case(target.extension().string()) != ".scn" && !is_in_place)
    throw Error(fmt::format("cannot write {}: a scene's name must end in .scn", target.string()));
  require_writable(target, std::span(edited.files).subspan(is_scn ? 1 : 0));
  SideFiles files(edited, target);
  std::optional<std::string> shot =
      original.model ? shot_text(*original.model, edited, target, files) : std::nullopt;
  std::string text;
  if (shot) {
    text = std::move(*shot);
  } else if (is_scn && !original.model) {
    text = scn::patched_text(original, edited, target, files);
  } else {
    text = scn::scene_text(edited, files);
  }
  write_lasting_file(target,
                     [&](std::FILE* file) { std::fwrite(text.data(), 1, text.size(), file); });
  return text;
}

}  // namespace lancer

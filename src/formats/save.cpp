#include "formats/save.h"

#include <map>

#include <fmt/format.h>

#include "base/files.h"
#include "base/references.h"
#include "base/text.h"
#include "formats/mitsuba/reader.h"
#include "formats/scn/patch.h"
#include "formats/scn/scene_writer.h"
#include "image/write.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

/// Writes the images that have no file of their own into a folder beside the scene. Each is named
/// after its content, so none that an earlier save needs is replaced.
class SideImages {
 public:
  SideImages(const scene::Description& description, fs::path target) : target_(std::move(target)) {
    for (const scene::Texture& texture : description.textures) {
      if (!texture.file.empty()) names_[texture.bitmap.get()] = reference_to(texture.file, target_);
    }
  }

  std::string name_of(const Bitmap& bitmap) {
    std::string& name = names_[&bitmap];
    if (!name.empty()) return name;
    const auto bytes = bitmap.bytes.empty() ? as_bytes(std::span(bitmap.floats))
                                            : as_bytes(std::span(bitmap.bytes));
    const size_t fingerprint =
        std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    const fs::path folder = fs::path(target_).replace_extension().concat("-images");
    const fs::path path = folder / fmt::format("{:016x}-{}.{}", fingerprint, bitmap.size.width,
                                               bitmap.high_range ? "exr" : "png");
    std::error_code reported_by_writing;
    fs::create_directory(folder, reported_by_writing);
    write_image(path, to_image(bitmap), {}, {}, bitmap.has_alpha ? Alpha::kept : Alpha::unused);
    return name = reference_to(path, target_);
  }

 private:
  fs::path target_;
  std::map<const Bitmap*, std::string> names_;
};

}  // namespace

std::string save_scene(const LoadedScene& original, const scene::Description& edited,
                       const fs::path& target) {
  // The file may have gone or changed since it was read, so its text decides too.
  const bool is_scn = is_scn_file(edited.files.front()) && !mitsuba::is_scene(original.source);
  const bool is_in_place = is_scn && target == original.source.path;
  if (lower_case(target.extension().string()) != ".scn" && !is_in_place)
    throw Error(fmt::format("cannot write {}: a scene's name must end in .scn", target.string()));
  require_writable(target, std::span(edited.files).subspan(is_scn ? 1 : 0));
  SideImages images(edited, target);
  const scn::ImageNamer name_image = [&](const Bitmap& bitmap) { return images.name_of(bitmap); };
  std::string text = is_scn ? scn::patched_text(original, edited, target, name_image)
                            : scn::scene_text(edited, name_image);
  write_lasting_file(target,
                     [&](std::FILE* file) { std::fwrite(text.data(), 1, text.size(), file); });
  return text;
}

}  // namespace lancer

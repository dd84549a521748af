#include "job/checkpoints/fingerprint.h"

#include <fstream>

#include <OpenImageIO/hash.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "formats/mitsuba/reader.h"
#include "formats/text.h"
#include "job/options/table.h"
#include "job/settings.h"

namespace lancer::job {
namespace {

namespace fs = std::filesystem;

/// Raise a version when its reader comes to draw any file differently, so that stored samples are
/// never mixed with new ones. A reader that is not listed is at its first.
struct ReaderVersion {
  std::string_view extension, format;
  int version;
};
constexpr std::array<ReaderVersion, 13> reader_versions{{{".3ds", "3DS", 2},
                                                         {".3mf", "3MF", 2},
                                                         {".ase", "ASE", 2},
                                                         {".csg", "OpenSCAD", 3},
                                                         {".exr", "EXR", 2},
                                                         {".glb", "glTF", 3},
                                                         {".gltf", "glTF", 3},
                                                         {".obj", "OBJ", 2},
                                                         {".pbrt", "pbrt", 3},
                                                         {".ply", "PLY", 2},
                                                         {".scad", "OpenSCAD", 3},
                                                         {".stl", "STL", 2},
                                                         {".xml", "Mitsuba", 2}}};
constexpr int restyling_version = 3, coat_version = 2, classic_version = 2, studio_version = 2;

/// An image is read by its content, whatever its name.
std::string format_extension(const fs::path& file) {
  if (read_start(file).starts_with("v/1\x01")) return ".exr";
  const std::string extension = lower_case(file.extension().string());
  return extension == ".xml" && !mitsuba::is_scene_file(file) ? "" : extension;
}

/// Whether it has more than the lab has: an environment, a model's glass, or filtered images.
bool is_beyond_the_lab(const scene::Description& description) {
  const auto is_environment = [](const scene::Light& light) {
    return light.kind == scene::LightKind::environment;
  };
  const auto is_glass = [](const scene::Material& material) {
    return material.model != MaterialModel::lab && !is_black(material.transparent);
  };
  return description.studio_up || description.chosen_sky ||
         std::ranges::any_of(description.lights, is_environment) ||
         std::ranges::any_of(description.materials, is_glass) ||
         std::ranges::any_of(description.texture_maps, &scene::TextureMap::is_mipmapped);
}

Fingerprint with_options(Fingerprint all, const Spec& spec, const std::set<Affects>& wanted) {
  for (const Option& option : option_table()) {
    const std::string value = wanted.contains(option.affects) ? option.value.print(spec) : "";
    if (!value.empty()) all[option.name] = printable(value);
  }
  if (!spec.load.shot.restylings.empty())
    all["the version of Lancer's --material"] = std::to_string(restyling_version);
  return all;
}

}  // namespace

std::string differences(const Fingerprint& stored, const Fingerprint& wanted) {
  Fingerprint all = stored;
  all.insert(wanted.begin(), wanted.end());
  std::vector<std::string> phrases;
  for (const auto& [name, unused] : all) {
    const auto value_in = [&](const Fingerprint& one) {
      return one.contains(name) ? one.at(name) : "not given";
    };
    if (value_in(stored) == value_in(wanted)) continue;
    phrases.push_back(name.starts_with('-') ? fmt::format("{} (it was {}, and is {})", name,
                                                          value_in(stored), value_in(wanted))
                                            : name);
  }
  return fmt::format("{}", fmt::join(phrases, "; "));
}

std::string content_hash(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> block(size_t{1} << 18U);
  uint64_t sum = 0;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0)
    sum = hash(sum, OIIO::farmhash::Fingerprint64(block.data(), file.gcount()));
  return fmt::format("{:016x}", sum);
}

std::string digest(const Fingerprint& fingerprint) {
  std::string text;
  for (const auto& [name, value] : fingerprint) text += fmt::format("{}\n{}\n", name, value);
  return fmt::format("{:016x}", OIIO::farmhash::Fingerprint64(text.data(), text.size()));
}

Fingerprint files_fingerprint(const scene::Description& description) {
  const std::span<const fs::path> files = description.files;
  Fingerprint all{{"the scene file", content_hash(files[0])}};
  for (const fs::path& file : files.subspan(1))
    all["the file " + printable(file.filename().string())] += content_hash(file);
  for (const fs::path& file : files) {
    const auto* reader =
        std::ranges::find(reader_versions, format_extension(file), &ReaderVersion::extension);
    if (reader != reader_versions.end())
      all[fmt::format("the version of Lancer's {} reader", reader->format)] =
          std::to_string(reader->version);
  }
  for (const scene::Material& material : description.materials) {
    if (material.model == MaterialModel::coated || material.loses_multiscatter)
      all["the version of Lancer's coats"] = std::to_string(coat_version);
  }
  return all;
}

Fingerprint scene_fingerprint(const scene::Description& description, const Options& options) {
  Fingerprint all = files_fingerprint(description);
  if (mode_for(description, options) == scene::Mode::classic && is_beyond_the_lab(description))
    all["the version of Lancer's classic mode"] = std::to_string(classic_version);
  if (description.studio_up && !options.no_studio)
    all["the version of Lancer's studio"] = std::to_string(studio_version);
  return all;
}

Fingerprint samples_fingerprint(Fingerprint files, Spec spec, const render::Settings& settings) {
  // Asking for what the scene would have chosen anyway is still the same render.
  spec.options.mode = settings.mode;
  spec.options.view.size = settings.size();
  spec.options.samples = settings.classic.samples;
  spec.options.shutter = settings.shutter ? std::optional(settings.shutter.frames) : std::nullopt;
  const Affects of_mode =
      settings.mode == scene::Mode::classic ? Affects::classic_samples : Affects::path_samples;
  return with_options(std::move(files), spec, {Affects::scene, Affects::samples, of_mode});
}

Fingerprint picture_fingerprint(Fingerprint files, const Spec& spec) {
  return with_options(std::move(files), spec,
                      {Affects::scene, Affects::samples, Affects::classic_samples,
                       Affects::path_samples, Affects::picture});
}

}  // namespace lancer::job

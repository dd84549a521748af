#include "job/checkpoints/fingerprint.h"

#include <fstream>

#include <OpenImageIO/hash.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "formats/text.h"
#include "job/options/table.h"

namespace lancer::job {
namespace {

namespace fs = std::filesystem;

/// Raise a version when its reader comes to draw any file differently, so that stored samples are
/// never mixed with new ones. A reader that is not listed is at its first.
struct ReaderVersion {
  std::string_view extension, format;
  int version;
};
constexpr std::array<ReaderVersion, 12> reader_versions{{{".3ds", "3DS", 2},
                                                         {".3mf", "3MF", 2},
                                                         {".ase", "ASE", 2},
                                                         {".csg", "OpenSCAD", 2},
                                                         {".exr", "EXR", 2},
                                                         {".glb", "glTF", 2},
                                                         {".gltf", "glTF", 2},
                                                         {".obj", "OBJ", 2},
                                                         {".pbrt", "pbrt", 2},
                                                         {".ply", "PLY", 2},
                                                         {".scad", "OpenSCAD", 2},
                                                         {".stl", "STL", 2}}};
constexpr int restyling_version = 2, coat_version = 2;

/// An image is read by its content, whatever its name.
std::string format_extension(const fs::path& file) {
  return read_start(file).starts_with("v/1\x01") ? ".exr" : lower_case(file.extension().string());
}

Fingerprint with_options(Fingerprint all, const Spec& spec, const std::set<Affects>& wanted) {
  for (const Option& option : option_table()) {
    const std::string value = wanted.contains(option.affects) ? option.value.print(spec) : "";
    if (!value.empty()) all[option.name] = printable(value);
  }
  if (!spec.load.restylings.empty())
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

Fingerprint samples_fingerprint(Fingerprint files, Spec spec, const render::Settings& settings) {
  // Asking for what the scene would have chosen anyway is still the same render.
  spec.options.mode = settings.mode;
  spec.options.view.size = settings.size();
  spec.options.samples = settings.classic.samples;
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

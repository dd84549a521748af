#include "fingerprint.h"

#include <OpenImageIO/hash.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "formats/text.h"

namespace lancer::cli {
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
constexpr int restyling_version = 2;

/// An image is read by its content, whatever its name.
std::string format_extension(const fs::path& file) {
  return read_start(file).starts_with("v/1\x01") ? ".exr" : lower_case(file.extension().string());
}

std::string text_of(ImageSize size) { return fmt::format("{}x{}", size.width, size.height); }
std::string text_of(Vec3 v) { return fmt::format("{},{},{}", v.x, v.y, v.z); }
std::string text_of(Rgb color) { return text_of(to_vec3(color)); }
std::string text_of(double number) { return fmt::format("{}", number); }
std::string text_of(const compile::Section& section) {
  return text_of(section.normal) + (section.offset ? "=" + text_of(*section.offset) : "");
}

template <class T>
std::string text_of(const std::optional<T>& value) {
  return value ? text_of(*value) : "";
}

template <class Enum, size_t count>
std::string word_of(std::optional<Enum> value, const std::array<const char*, count>& words) {
  return value ? words[static_cast<size_t>(*value)] : "";
}

std::string text_of(std::span<const scene::Restyling> restylings) {
  std::vector<std::string> each;
  for (const auto& [of_color, preset, new_color] : restylings)
    each.push_back(text_of(of_color) + "=" +
                   word_of(preset, std::array{"matte", "glossy", "metal", "glass"}) + ":" +
                   text_of(new_color));
  return fmt::format("{}", fmt::join(each, " "));
}

/// What is not given is left out, so that a new option changes no stored fingerprint.
void note(render::Fingerprint& fingerprint, const char* name, const std::string& value) {
  if (!value.empty()) fingerprint[name] = printable(value);
}

void flag(render::Fingerprint& fingerprint, const char* name, bool is_given) {
  note(fingerprint, name, is_given ? "given" : "");
}

void note_common_options(render::Fingerprint& all, const render::Options& options) {
  const scene::ViewOverrides& view = options.view;
  note(all, "--seed", fmt::format("{}", options.seed));
  note(all, "--eye", text_of(view.eye));
  note(all, "--target", text_of(view.target));
  note(all, "--up", text_of(view.up));
  note(all, "--view", text_of(view.side));
  note(all, "--fov",
       view.field_of_view ? fmt::format("{:.12g}", degrees(*view.field_of_view)) : "");
  note(all, "--section", text_of(options.section));
  note(all, "--depth", text_of(options.depth));
  note(all, "--filter",
       word_of(options.filter, std::array{"box", "tent", "gaussian", "blackman-harris"}));
  note(all, "--frames", text_of(options.frame));
  note(all, "--turntable", text_of(options.turntable));
  flag(all, "--orthographic", view.orthographic);
  flag(all, "--no-studio", options.no_studio);
}

void note_classic_options(render::Fingerprint& all, const render::Options& options) {
  note(all, "--shadow-samples", text_of(options.shadow_samples));
  note(all, "--shading",
       word_of(options.shading, std::array{"flat", "diffuse", "phong", "shadows", "mirrors",
                                           "textures", "normals", "uv", "depth"}));
}

void note_path_options(render::Fingerprint& all, const render::Options& options) {
  note(all, "--strategy", word_of(options.strategy, std::array{"", "lights", "materials"}));
}

}  // namespace

std::string content_hash(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> block(size_t{1} << 18U);
  uint64_t sum = 0;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0)
    sum = hash(sum, OIIO::farmhash::Fingerprint64(block.data(), file.gcount()));
  return fmt::format("{:016x}", sum);
}

std::string digest(const render::Fingerprint& fingerprint) {
  std::string text;
  for (const auto& [name, value] : fingerprint) text += fmt::format("{}\n{}\n", name, value);
  return fmt::format("{:016x}", OIIO::farmhash::Fingerprint64(text.data(), text.size()));
}

render::Fingerprint scene_fingerprint(std::span<const fs::path> files, const LoadOptions& load) {
  render::Fingerprint all{{"the scene file", content_hash(files[0])}};
  for (const fs::path& file : files.subspan(1))
    all["the file " + printable(file.filename().string())] += content_hash(file);
  for (const fs::path& file : files) {
    const auto* reader =
        std::ranges::find(reader_versions, format_extension(file), &ReaderVersion::extension);
    if (reader != reader_versions.end())
      all[fmt::format("the version of Lancer's {} reader", reader->format)] =
          std::to_string(reader->version);
  }
  if (!load.restylings.empty())
    all["the version of Lancer's --material"] = std::to_string(restyling_version);
  note(all, "-D", fmt::format("{}", fmt::join(load.definitions, " ")));
  note(all, "--material", text_of(load.restylings));
  note(all, "--variant", load.variant);
  note(all, "--animation", load.animation);
  note(all, "--plate", load.plate);
  flag(all, "--environment", !load.environment.empty());
  flag(all, "--facets", load.facets);
  return all;
}

render::Fingerprint samples_fingerprint(render::Fingerprint scene, const render::Options& options,
                                        const render::Setup& setup) {
  const bool is_classic = setup.mode == scene::Mode::classic;
  note_common_options(scene, options);
  note(scene, "--mode", is_classic ? "classic" : "path");
  note(scene, "--size", text_of(setup.size()));
  if (is_classic) {
    note(scene, "--samples", text_of(setup.classic.samples));
    note_classic_options(scene, options);
  } else {
    note_path_options(scene, options);
  }
  return scene;
}

render::Fingerprint picture_fingerprint(render::Fingerprint scene, const render::Options& options) {
  note_common_options(scene, options);
  note_classic_options(scene, options);
  note_path_options(scene, options);
  note(scene, "--mode", word_of(options.mode, std::array{"classic", "path"}));
  note(scene, "--size", text_of(options.view.size));
  note(scene, "--samples", text_of(options.samples));
  note(scene, "--first-sample", text_of(options.first_sample));
  note(scene, "--noise", text_of(options.noise));
  note(scene, "--time", text_of(options.seconds));
  note(scene, "--exposure", text_of(options.exposure));
  note(scene, "--view-transform", word_of(options.tone, std::array{"linear", "srgb", "neutral"}));
  for (const render::LayerKind layer : options.layers)
    scene["--layers"] += std::to_string(static_cast<int>(layer));
  flag(scene, "--no-denoise", options.no_denoise);
  flag(scene, "--transparent", options.transparent);
  flag(scene, "--outlines", options.outlines);
  return scene;
}

}  // namespace lancer::cli

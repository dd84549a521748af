#include "fingerprint.h"

#include <fstream>

#include <OpenImageIO/hash.h>
#include <fmt/ranges.h>

#include "base/text.h"

namespace lancer::cli {
namespace {

/// FarmHash's fingerprints are the same on every machine and in every version.
std::string content_hash(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> block(size_t{1} << 18U);
  uint64_t sum = 0;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0)
    sum = hash(sum, OIIO::farmhash::Fingerprint64(block.data(), file.gcount()));
  return fmt::format("{:016x}", sum);
}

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

}  // namespace

render::Fingerprint files_fingerprint(std::span<const std::filesystem::path> files) {
  render::Fingerprint fingerprint{{"the scene file", content_hash(files[0])}};
  for (const std::filesystem::path& file : files.subspan(1))
    fingerprint["the file " + printable(file.filename().string())] += content_hash(file);
  return fingerprint;
}

render::Fingerprint with_settings(render::Fingerprint fingerprint, const LoadOptions& load,
                                  const render::Options& options, const render::Setup& setup) {
  const auto note = [&](const char* name, const std::string& value) {
    if (!value.empty()) fingerprint[name] = printable(value);
  };
  const auto flag = [&](const char* name, bool is_given) { note(name, is_given ? "given" : ""); };
  const bool is_classic = setup.mode == scene::Mode::classic;
  const scene::ViewOverrides& view = options.view;
  note("--mode", is_classic ? "classic" : "path");
  note("--size", fmt::format("{}x{}", setup.size().width, setup.size().height));
  note("--seed", fmt::format("{}", options.seed));
  note("--eye", text_of(view.eye));
  note("--target", text_of(view.target));
  note("--up", text_of(view.up));
  note("--view", text_of(view.side));
  note("--fov", view.field_of_view ? fmt::format("{:.12g}", degrees(*view.field_of_view)) : "");
  note("--section", text_of(options.section));
  note("--depth", text_of(options.depth));
  note("--filter",
       word_of(options.filter, std::array{"box", "tent", "gaussian", "blackman-harris"}));
  note("--frames", text_of(options.frame));
  note("--turntable", text_of(options.turntable));
  note("-D", fmt::format("{}", fmt::join(load.definitions, " ")));
  note("--material", text_of(load.restylings));
  flag("--environment", !load.environment.empty());
  flag("--facets", load.facets);
  flag("--orthographic", view.orthographic);
  flag("--no-studio", options.no_studio);
  if (is_classic) {
    note("--samples", text_of(setup.classic.samples));
    note("--shadow-samples", text_of(options.shadow_samples));
    note("--shading",
         word_of(options.shading, std::array{"flat", "diffuse", "phong", "shadows", "mirrors",
                                             "textures", "normals", "uv", "depth"}));
  } else {
    note("--strategy", word_of(options.strategy, std::array{"", "lights", "materials"}));
  }
  return fingerprint;
}

}  // namespace lancer::cli

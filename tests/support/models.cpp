#include "support/models.h"

namespace lancer::test {

scene::Description load_file(const std::filesystem::path& path, const LoadOptions& options) {
  Diagnostics diagnostics;
  return load_scene(path, diagnostics, options);
}

Image picture_of(const scene::Description& scene, const Options& options) {
  return rendered(scene, options).image;
}

Rgb seen_in(const scene::Description& scene, Vec3 from, Vec3 to, Options options) {
  options.view = {ImageSize{1, 1}, from, to, {}, 1e-6};
  options.no_studio = true;
  return picture_of(scene, options).at(0, 0).rgb;
}

std::string complaints_about(const std::filesystem::path& path, const LoadOptions& options) {
  Diagnostics diagnostics;
  std::string text;
  try {
    load_scene(path, diagnostics, options);
  } catch (const Error& failure) {
    text = failure.what();
  }
  return to_string(diagnostics) + text;
}

std::string cube_obj() {
  return "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
         "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
}

}  // namespace lancer::test

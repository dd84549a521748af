#include "fuzz/harness.h"

#include <fstream>

#include "base/files.h"
#include "formats/load.h"
#include "fuzz/package.h"
#include "job/checkpoints/checkpoint.h"
#include "job/renderer.h"
#include "post/empty_image.h"

namespace lancer::fuzz {
namespace {

void render_scene(const std::filesystem::path& file) {
  Diagnostics diagnostics;
  const scene::Description description = load_scene(file, diagnostics);
  for (const scene::Mode mode : {scene::Mode::classic, scene::Mode::path}) {
    job::Options options{.mode = mode,
                         .view = {.size = ImageSize{4, 3}},
                         .samples = 1,
                         .depth = 3,
                         .shadow_samples = 1,
                         .no_denoise = true,
                         .no_photons = true};
    if (mode == scene::Mode::classic && !description.rigs.empty()) options.frame = 10;
    const job::Renderer renderer(description, options);
    post::diagnose_empty_image(renderer.setup(), renderer.render().image);
  }
}

/// Some inputs are read through another file, which this writes beside them.
std::filesystem::path scene_for(const std::filesystem::path& file) {
  const auto written = [&](const char* extension, const std::string& bytes) {
    std::filesystem::path path = file.string() + extension;
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
  };
  if (file.extension() == ".parts")
    return written(".3mf", zip_of_parts(read_file(file, 1U << 20U)));
  if (file.extension() == ".serialized") {
    const auto shape = [&](const std::string& index) {
      return "<shape type='serialized'><string name='filename' value='" + file.filename().string() +
             "'/><integer name='shape_index' value='" + index + "'/></shape>";
    };
    return written(".xml", "<scene version='3.0.0'>" + shape("0") + shape("1") + "</scene>");
  }
  if (file.extension() == ".vol") {
    return written(".xml",
                   "<scene version='0.5.0'><integrator type='volpath'/><emitter type='constant'/>"
                   "<shape type='cube'><medium type='heterogeneous' name='interior'>"
                   "<volume type='gridvolume' name='density'><string name='filename' value='" +
                       file.filename().string() + "'/></volume></medium></shape></scene>");
  }
  if (file.extension() != ".mtl") return file;
  return written(".obj", "mtllib " + file.filename().string() +
                             "\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 0 1\n"
                             "usemtl a\nf 1/1 2/2 3/3\nusemtl b\nf 1/1 2/2 4/3\n");
}

}  // namespace

bool can_render(const std::filesystem::path& file) {
  try {
    if (file.extension() == ".exr") {
      job::read_checkpoint(file).film.mean(render::Film::Channel::color);
    } else {
      render_scene(scene_for(file));
    }
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace lancer::fuzz

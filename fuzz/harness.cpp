#include "fuzz/harness.h"

#include "formats/load.h"
#include "render/blank.h"
#include "render/long/checkpoint.h"

namespace lancer::fuzz {
namespace {

void render_scene(const std::filesystem::path& file) {
  Diagnostics diagnostics;
  const scene::Description description = load_scene(file, diagnostics);
  for (const scene::Mode mode : {scene::Mode::classic, scene::Mode::path}) {
    const render::Renderer renderer(description, {.mode = mode,
                                                  .view = {.size = ImageSize{4, 3}},
                                                  .samples = 1,
                                                  .depth = 3,
                                                  .shadow_samples = 1,
                                                  .no_denoise = true,
                                                  .no_photons = true});
    explain_blank(renderer, renderer.render().image);
  }
}

}  // namespace

bool can_render(const std::filesystem::path& file) {
  try {
    if (file.extension() == ".exr") {
      render::read_checkpoint(file).film.mean(render::Film::Channel::color);
    } else {
      render_scene(file);
    }
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace lancer::fuzz

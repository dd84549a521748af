#include "live/file_render.h"

#include <random>

#include "render/long/checkpoint_names.h"
#include "render/long/keeper.h"
#include "render/long/rescue.h"

namespace lancer::live {

render::Rendering render_to_file(const render::Renderer& renderer,
                                 const std::filesystem::path& output,
                                 const render::Progress& progress) {
  const render::Setup& setup = renderer.setup();
  const render::LockedNumber checkpoint = render::lock_new_checkpoint(output);
  // An edited scene is in no file, so these samples must match no others.
  const render::Fingerprint unique{
      {"the scene, as it was in the viewer", std::to_string(std::random_device{}())}};
  const render::Team alone;
  render::Keeper keeper(alone, {.path = render::unnamed_checkpoint(output, checkpoint.number),
                                .header = first_header(setup, unique),
                                .keeps_interrupted = false});
  render::Rendering rendering = keeper.guard([&] {
    render::Rendering made = renderer.render(keeper, progress);
    if (made.is_complete)
      render::write_or_rescue_image(output, made.image, setup.view_transform, {},
                                    setup.transparent ? Alpha::kept : Alpha::unused);
    return made;
  });
  std::error_code ignored;
  std::filesystem::remove(keeper.path(), ignored);
  return rendering;
}

}  // namespace lancer::live

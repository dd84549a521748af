#include "job/file_render.h"

#include <random>

#include "job/checkpoints/checkpointer.h"
#include "job/checkpoints/names.h"
#include "job/rescue.h"

namespace lancer::job {

Rendering render_to_file(const Renderer& renderer, const std::filesystem::path& output,
                         const render::Progress& progress) {
  const LockedNumber checkpoint = lock_new_checkpoint(output);
  // An edited scene is in no file, so these samples must match no others.
  const Fingerprint unique{
      {"the scene, as it was in the viewer", std::to_string(std::random_device{}())}};
  Checkpointer checkpointer(render::single_process(),
                            {.path = unnamed_checkpoint(output, checkpoint.number),
                             .header = first_header(renderer.setup(), unique),
                             .keeps_interrupted = false});
  Rendering rendering = checkpointer.guard([&] {
    Rendering made = renderer.render(checkpointer, progress);
    if (made.is_complete)
      write_or_rescue_image(output, made.image, made.view_transform, {}, made.alpha);
    return made;
  });
  std::error_code ignored;
  std::filesystem::remove(checkpointer.path(), ignored);
  return rendering;
}

}  // namespace lancer::job

#include <fmt/format.h>

#include "base/interrupt.h"
#include "base/text.h"
#include "commands.h"
#include "render/denoise.h"
#include "render/layers.h"
#include "render/long/checkpoint.h"
#include "render/long/rescue.h"

namespace lancer::cli {

int run(const MergeCommand& command) {
  require_writable_image(command.output, command.parts);
  if (command.layers.contains(render::LayerKind::depth) ||
      command.layers.contains(render::LayerKind::id))
    throw Error("checkpoints only hold the albedo and normal layers");
  const auto [header, film, unused] = render::merge_checkpoints(command.parts);
  const Image image = command.no_denoise || header.is_classic
                          ? film.mean(render::Film::Channel::color)
                          : denoised(film, header.keeps_seen, render::Care::full,
                                     [](double /*share*/) { return true; });
  const ViewTransform view{
      command.tone.value_or(header.view_transform.tone),
      header.view_transform.gain * static_cast<float>(std::exp2(command.exposure.value_or(0)))};
  const InterruptsDeferred deferred;
  render::write_or_rescue_image(command.output, image, view, guide_layers(film, command.layers));
  if (!command.quiet)
    fmt::print("Wrote {}, with {:.7g} samples a pixel\n", printable(command.output.string()),
               std::round(10 * film.mean_samples()) / 10);
  return exit_done;
}

}  // namespace lancer::cli

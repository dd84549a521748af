#include "job/merge.h"

#include "base/error.h"
#include "job/checkpoints/checkpoint.h"
#include "post/denoise.h"

namespace lancer::job {

Rendering merged_picture(std::span<const std::filesystem::path> checkpoints,
                         const Options& options) {
  for (const render::Aov aov : options.layers) {
    if (!info_of(aov).film_channel)
      throw Error("checkpoints only hold the albedo and normal layers");
  }
  const auto [header, film, unused] = merge_checkpoints(checkpoints);
  return {.image = options.no_denoise || header.is_classic
                       ? film.mean(render::Film::Channel::color)
                       : post::denoised(film, header.keeps_seen, post::DenoiseQuality::high, {}),
          .layers = denoiser_aovs(film, options.layers),
          .view_transform = {options.tone.value_or(header.view_transform.tone),
                             header.view_transform.gain *
                                 static_cast<float>(std::exp2(options.exposure))},
          .samples = film.mean_samples(),
          .is_complete = true};
}

}  // namespace lancer::job

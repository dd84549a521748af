#include "job/settings.h"

#include "base/limits.h"
#include "compile/filters.h"

namespace lancer::job {
namespace {

using scene::Description;
using scene::FilterKind;
using scene::Mode;

/// A lens needs about this many samples a side for its blur to look smooth.
constexpr int lens_sampling = 8;
/// A streak needs about this many slices of time to look smooth.
constexpr int classic_slices = 64, path_slices = 128;
/// Without roulette, nothing else ends a path in a closed room. Walls that reflect 90% then lose
/// 0.1% of their light.
constexpr int depth_without_roulette = 64;
/// What a ray that is left out could add at most, in a picture where white is 1.
constexpr float faintest_contribution = 2e-5F;

/// A scene's samples and depth are for the mode that it names: 4 of either is a poor path render.
scene::RenderDefaults defaults_for(const Description& description, Mode mode) {
  return description.defaults.mode.value_or(mode) == mode ? description.defaults
                                                          : scene::RenderDefaults{};
}

bool scatters_light(const Description& description) {
  return description.atmosphere.medium ||
         std::ranges::any_of(description.materials, [](const scene::Material& material) {
           return material.has_medium() || material.has_subsurface();
         });
}

/// A scene's own count of samples only allows for a shutter that is its own too.
int blurring_samples(const scene::RenderDefaults& defaults, int own_samples, int slices) {
  return defaults.samples && defaults.shutter ? own_samples : std::max(own_samples, slices);
}

kernel::ClassicSettings classic_settings(const Description& description,
                                         const scene::Camera& camera, const Options& options,
                                         float brightest) {
  const scene::RenderDefaults defaults = defaults_for(description, Mode::classic);
  const int own_samples = defaults.samples.value_or(
      square(camera.sampling.value_or(camera.aperture > 0 ? lens_sampling : 1)));
  kernel::ClassicSettings settings;
  settings.shading = options.shading.value_or(settings.shading);
  settings.depth = options.depth.value_or(defaults.depth.value_or(settings.depth));
  settings.glass_spends_depth = options.depth || defaults.depth;
  const bool blurs = options.shutter > 0;
  const int still_samples = options.shading ? 1 : own_samples;
  settings.samples = options.samples.value_or(
      blurs ? blurring_samples(defaults, still_samples, classic_slices) : still_samples);
  const auto side = static_cast<uint32_t>(std::lround(std::sqrt(settings.samples)));
  // In a grid, each column would always be sampled at the same part of the shutter's time.
  settings.grid_side = side * side == settings.samples && !blurs ? side : 0;
  settings.shadow_samples = options.shadow_samples.value_or(0);
  settings.seed = mix_bits(options.seed);
  settings.min_weight = faintest_contribution / brightest;
  settings.filter = compile::tabulate_filter(options.filter.value_or(FilterKind::box));
  return settings;
}

kernel::PathSettings path_settings(const Description& description, const Options& options) {
  const scene::RenderDefaults defaults = defaults_for(description, Mode::path);
  kernel::PathSettings settings;
  settings.has_roulette = !options.no_roulette;
  if (options.no_roulette) settings.max_bounces = depth_without_roulette;
  settings.max_bounces = options.depth.value_or(defaults.depth.value_or(settings.max_bounces));
  settings.strategy = options.strategy.value_or(settings.strategy);
  settings.seed = mix_bits(options.seed);
  settings.filter = compile::tabulate_filter(
      options.filter.value_or(defaults.filter.value_or(FilterKind::blackman_harris)));
  return settings;
}

/// A model in the open has no rare, bright paths that a few samples could miss. But the denoiser
/// cannot straighten an edge that a lens has blurred.
void shorten_for_model(const scene::Camera& camera, render::Schedule& schedule) {
  const bool has_lens = camera.aperture > 0;
  schedule.noise = has_lens ? 8 : 18;
  schedule.max_samples = has_lens ? 64 : 32;
  if (!has_lens) schedule.judging_step = 4;
}

render::Schedule schedule_for(const Description& description, const scene::Camera& camera,
                              const Options& options) {
  render::Schedule schedule{.seconds = options.seconds,
                            .photons = !options.plain && !options.no_photons,
                            .learns = !options.plain && !options.no_photons};
  const bool denoises = options.denoises();
  std::optional<int> samples = options.samples;
  if (!samples && !options.seconds && !options.noise) {
    const scene::RenderDefaults defaults = defaults_for(description, Mode::path);
    samples = defaults.samples;
    // The steps of a streak are not noise, and a tile may have missed what passes through it.
    if (options.shutter > 0)
      samples = blurring_samples(defaults, samples.value_or(denoises ? 0 : 1024), path_slices);
  }
  if (options.noise) {
    schedule.noise = *options.noise;
    schedule.max_samples = samples.value_or(16'384);
  } else if (samples || options.seconds) {
    schedule.max_samples = samples.value_or(limits::samples);
  } else {
    schedule.favours_small_lights = true;
    schedule.noise = denoises ? 6 : 2;
    schedule.max_samples = denoises ? 128 : 1024;
    if (denoises && description.studio_up && !scatters_light(description))
      shorten_for_model(camera, schedule);
  }
  schedule.first_sample = options.first_sample.value_or(0);
  return schedule;
}

ViewTransform view_transform_for(const Description& description, const Options& options, Mode mode,
                                 float metered_gain) {
  const bool is_data = options.shading > kernel::Shading::textures;
  const float own_gain = metered_gain * static_cast<float>(std::exp2(description.shot.exposure));
  const Tone curve = description.defaults.tone.value_or(Tone::srgb);
  return {options.tone.value_or(description.uses_srgb(mode) && !is_data ? curve : Tone::linear),
          static_cast<float>(std::exp2(options.exposure)) * (is_data ? 1 : own_gain)};
}

}  // namespace

Mode mode_for(const Description& description, const Options& options) {
  if (options.shading) return Mode::classic;
  if (const std::optional<Mode> asked = options.mode ? options.mode : description.defaults.mode)
    return *asked;
  return scatters_light(description) ? Mode::path : Mode::classic;
}

scene::View final_view(const scene::View& own_view, const scene::Shot& shot,
                       const Options& options) {
  scene::View view = studio::focused(options.roaming_view.value_or(own_view), shot);
  require_within_limits(view.camera.size);
  // The near plane was set for the camera's own place, and would cut what one flies up to.
  if (view.world_from_camera != own_view.world_from_camera) view.camera.near = 0;
  // A step of the lab is one ray through the centre of each pixel, and so of the lens.
  const bool is_one_ray =
      options.shading && !(options.shutter > 0) && options.samples.value_or(1) == 1;
  if (is_one_ray || options.is_draft) view.camera.aperture = 0;
  return view;
}

render::Settings settings_for(const Description& description, const Options& options,
                              const StagedScene& staged) {
  const Mode mode = mode_for(description, options);
  const scene::View view = final_view(staged.own_view, description.shot, options);
  return {
      mode,
      view,
      classic_settings(description, view.camera, options, staged.compiled.appearance->brightest()),
      path_settings(description, options),
      schedule_for(description, view.camera, options),
      view_transform_for(description, options, mode, staged.lighting->metered_gain),
      {options.frame.value_or(0), options.shutter.value_or(0)},
      options.gpu};
}

}  // namespace lancer::job

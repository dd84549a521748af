#include <map>

#include "formats/load.h"
#include "job/checkpoints/fingerprint.h"
#include "job/options/table.h"
#include "render/pixel.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

using job::Spec;
using scene::Mode;

/// A value that is not the default. A flag ignores it.
std::string example_for(const job::Option& option) {
  static const std::map<std::string, std::string> examples{{"-o,--output", "a.exr"},
                                                           {"--layers", "id,normal"},
                                                           {"-D", "n=3"},
                                                           {"--fps", "12"},
                                                           {"--preset", "tall"},
                                                           {"--parameters", "a.json"},
                                                           {"--orbit", "40,25"},
                                                           {"--zoom", "1.5"},
                                                           {"--focus", "1,2,3"},
                                                           {"--blur", "2"},
                                                           {"--shot", "a.scn"},
                                                           {"--lighting", "soft"},
                                                           {"--light-angle", "-30"},
                                                           {"--backdrop", "red"},
                                                           {"--hide", "lid"},
                                                           {"--explode", "0.5"},
                                                           {"--cycle", "20"},
                                                           {"--variant", "2"},
                                                           {"--animation", "walk"},
                                                           {"--plate", "1"},
                                                           {"--exposure", "-1.5"},
                                                           {"--view-transform", "neutral"},
                                                           {"--size", "5x3"},
                                                           {"--eye", "3,-4,1.5"},
                                                           {"--target", "0,0,0.25"},
                                                           {"--up", "-y"},
                                                           {"--fov", "33"},
                                                           {"--view", "iso"},
                                                           {"--section", "-x=0.5"},
                                                           {"--environment", "sky.hdr"},
                                                           {"--material", "red=metal:white"},
                                                           {"--mode", "path"},
                                                           {"--shading", "phong"},
                                                           {"--samples", "9"},
                                                           {"--depth", "1"},
                                                           {"--shadow-samples", "7"},
                                                           {"--filter", "tent"},
                                                           {"--seed", "12"},
                                                           {"--time", "0.5"},
                                                           {"--noise", "3"},
                                                           {"--first-sample", "8"},
                                                           {"--strategy", "lights"},
                                                           {"--frames", "4-6"},
                                                           {"--turntable", "10"},
                                                           {"--shutter", "0.5"},
                                                           {"--device", "cuda:1"},
                                                           {"--threads", "3"},
                                                           {"--cpu", "avx2"},
                                                           {"--checkpoint", "b.exr"},
                                                           {"--checkpoint-every", "2"}};
  return option.value.form.empty() ? "given" : examples.at(option.name);
}

Spec with(Spec spec, const job::Option& option) {
  option.value.parse(spec, example_for(option));
  if (spec.frames) spec.options.frame = spec.frames->first;
  return spec;
}

Spec with_every_option() {
  Spec spec;
  for (const job::Option& option : job::option_table()) spec = with(spec, option);
  return spec;
}

/// The mean of each pixel's first samples, whichever a render would take.
std::vector<Rgb> first_samples(const Spec& spec) {
  Diagnostics diagnostics;
  render::Setup setup =
      job::Renderer(load_scene(spec.scene, diagnostics, spec.load), spec.options).setup();
  setup.schedule.first_sample = 0;
  std::vector<Rgb> colors;
  for (int i = 0; i < setup.size().area(); ++i) {
    device::RayLog log;
    colors.push_back(trace_pixel(setup, {i % setup.size().width, i / setup.size().width}, 2, log));
  }
  return colors;
}

job::Fingerprint samples_fingerprint_of(const Spec& spec) {
  Diagnostics diagnostics;
  const job::Renderer renderer(load_scene(spec.scene, diagnostics), spec.options);
  return job::samples_fingerprint({}, spec, renderer.setup());
}

TEST(OptionTable, NoOptionChangesASampleWithoutChangingTheFingerprint) {
  Spec plain{.options = sized(4, 4)};
  plain.scene =
      write_text("options.scn", tag("Scene", "",
                                    floor_at(-1) + sphere(1, {}, mirror(grey(0.5F), red)) +
                                        sphere(0.5, {1, -1, 2}, glow(grey(9))) +
                                        lamp({-2, -2, 4}, "radius='1'") + camera({0, -4, 2}, {})));
  for (const Mode mode : {Mode::classic, Mode::path}) {
    plain.options.mode = mode;
    const std::vector<Rgb> samples = first_samples(plain);
    ASSERT_NE(first_samples(with(plain, job::option_named("--depth"))), samples);
    const job::Fingerprint fingerprint = samples_fingerprint_of(plain);
    for (const job::Option& option : job::option_table()) {
      const Spec changed = with(plain, option);
      EXPECT_TRUE(samples_fingerprint_of(changed) != fingerprint ||
                  first_samples(changed) == samples)
          << option.name;
    }
  }
}

TEST(OptionTable, AFramesFingerprintHasEveryOptionThatAffectsIt) {
  for (const job::Option& option : job::option_table()) {
    EXPECT_EQ(job::picture_fingerprint({}, with({}, option)) == job::picture_fingerprint({}, {}),
              option.affects == job::Affects::nothing)
        << option.name;
  }
}

/// A new field stops this from compiling, until it is listed here and has a row.
TEST(OptionTable, EveryFieldHasARow) {
  const Spec spec = with_every_option();
  const auto& [mode, view, roaming_view, section, samples, depth, shadow_samples, shading, filter,
               seed, layers, tone, exposure, no_studio, transparent, outlines, seconds, noise,
               strategy, no_denoise, plain, no_roulette, no_photons, is_draft, first_sample, gpu,
               frame, turntable, cycle, shutter] = spec.options;
  EXPECT_TRUE(mode && section && samples && depth && shadow_samples && shading && filter &&
              seed != 0 && !layers.empty() && tone && exposure != 0 && no_studio && transparent &&
              outlines && seconds && noise && strategy && no_denoise && plain && no_roulette &&
              first_sample && gpu && frame && turntable && cycle && shutter);
  EXPECT_FALSE(roaming_view || no_photons || is_draft)
      << "only the viewer sets these, and it never resumes";
  const auto& [size, eye, target, up, field_of_view, side, orthographic, shift, zoom] = view;
  EXPECT_TRUE(shift == Vec3{} && zoom == 1) << "these come from the shot";
  EXPECT_TRUE(size && eye && target && up && field_of_view && side && orthographic);
  const auto& [definitions, facets, preset, parameters, time, variant, animation, plate, shot_file,
               shot, environment, load_mode] = spec.load;
  EXPECT_TRUE(!definitions.empty() && facets && !preset.empty() && !parameters.empty() &&
              !variant.empty() && !animation.empty() && !plate.empty() && !shot_file.empty() &&
              !environment.empty());
  EXPECT_FALSE(time) << "it follows from the frame and the cycle";
  const auto& [framing, focus, blur, lighting, light_angle, backdrop, shot_exposure, explode,
               hidden, restylings] = shot;
  EXPECT_TRUE(framing.orbit && framing.zoom && focus && blur && lighting && light_angle &&
              backdrop && explode && !hidden.empty() && !restylings.empty());
  EXPECT_EQ(shot_exposure, 0) << "only a shot's file sets it";
}

TEST(OptionTable, ValuesArePrintedAsStoredFingerprintsHaveThem) {
  const std::map<std::string, std::string> unlike_their_examples{
      {"--layers", "13"},         {"--up", "-0,-1,-0"},
      {"--view", "1,-1,1"},       {"--section", "-1,-0,-0=-0.5"},
      {"--environment", "given"}, {"--material", "red=metal:#ffffff"},
      {"--parameters", "given"},  {"--shot", "given"},
      {"--backdrop", "1,0,0"},    {"--frames", "4"}};
  const job::Fingerprint printed = job::picture_fingerprint({}, with_every_option());
  for (const job::Option& option : job::option_table()) {
    if (option.affects == job::Affects::nothing) continue;
    const auto other = unlike_their_examples.find(option.name);
    EXPECT_EQ(printed.at(option.name),
              other == unlike_their_examples.end() ? example_for(option) : other->second);
  }
  EXPECT_EQ(job::picture_fingerprint({}, {}),
            (job::Fingerprint{{"--exposure", "0"}, {"--seed", "0"}}));
}

}  // namespace
}  // namespace lancer::test

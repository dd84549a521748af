#include "job/options/table.h"

#include <ranges>
#include <stdexcept>

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/shot/style.h"
#include "job/options/choices.h"
#include "job/options/print.h"
#include "job/options/values.h"

namespace lancer::job {
namespace {

using enum Affects;
using scene::Framing;
using scene::Shot;
using studio::ViewOverrides;

// The field of a `Spec` that a member of it, or of one of its parts, names.
template <class T>
auto& field(auto& spec, T Spec::* member) {
  return spec.*member;
}
template <class T>
auto& field(auto& spec, T LoadOptions::* member) {
  return spec.load.*member;
}
template <class T>
auto& field(auto& spec, T Shot::* member) {
  return spec.load.shot.*member;
}
template <class T>
auto& field(auto& spec, T Framing::* member) {
  return spec.load.shot.framing.*member;
}
template <class T>
auto& field(auto& spec, T Options::* member) {
  return spec.options.*member;
}
template <class T>
auto& field(auto& spec, T ViewOverrides::* member) {
  return spec.options.view.*member;
}
template <class T>
auto& field(auto& spec, T Machine::* member) {
  return spec.machine.*member;
}

constexpr auto as_text = [](const auto& value) { return text_of(value); };

template <class Member, class Parse, class Print = decltype(as_text)>
Value single(std::string form, Member member, const Parse& parse, Print print = {}) {
  return {std::move(form),
          [=, parse = parse](Spec& spec, const std::string& text) {
            field(spec, member) = parse(text);
          },
          [=](const Spec& spec) { return print(field(spec, member)); }};
}

template <class Member, class Parse>
Value repeated(const char* form, Member member, const Parse& parse) {
  const auto append = [=, parse = parse](Spec& spec, const std::string& text) {
    field(spec, member).push_back(parse(text));
  };
  const auto print = [=](const Spec& spec) {
    return fmt::format("{}", fmt::join(field(spec, member) | std::views::transform(as_text), " "));
  };
  return {.form = form, .parse = append, .print = print, .repeats = true};
}

template <class Member>
Value flag(Member member) {
  return single("", member, [](const std::string& /*text*/) { return true; });
}

/// Only whether it is given is printed: a file counts by its content, wherever it is.
template <class Member>
Value file(Member member) {
  return single("FILE", member, parse_path,
                [](const std::filesystem::path& path) { return text_of(!path.empty()); });
}

Value name_or_number(std::string LoadOptions::* member) {
  return single("NAME|N", member, std::identity());
}

template <class Member, class Whole>
Value whole(Member member, Whole low, Whole high) {
  Value value = single("N", member, [=](const std::string& text) {
    return static_cast<Whole>(parse_whole(text, low, high));
  });
  value.range = {static_cast<double>(low), static_cast<double>(high)};
  return value;
}

template <class Choices>
std::string words_of(const Choices& choices) {
  return fmt::format("{}",
                     fmt::join(choices | std::views::transform(&Choices::value_type::word), ", "));
}

template <class Member, class Choices>
Value choice(std::string form, Member member, const Choices& choices) {
  const std::string words = words_of(choices);
  Value value = single(
      std::move(form), member,
      [=](const std::string& text) {
        if (const auto chosen = value_for(choices, lower_case(trim(text)))) return *chosen;
        throw Error(fmt::format("expected one of {}, not '{}'", words, text));
      },
      [=](const auto& chosen) { return std::string(chosen ? word_for(choices, *chosen) : ""); });
  value.choices = words;
  return value;
}

Value printed_as(Value value, std::string (*print)(const Options&)) {
  value.print = [print](const Spec& spec) { return print(spec.options); };
  return value;
}

template <class Member>
Value number(std::string form, Member member, double low, double high) {
  Value value = single(std::move(form), member,
                       [=](const std::string& text) { return parse_within(text, low, high); });
  value.range = {low, high};
  return value;
}

/// `--turntable` alone: as many frames as `--frames` has, or else a turn of a few seconds.
constexpr int unspecified_turn = -1, usual_turn = 72;

int parse_turn(const std::string& text) {
  return text == "all" ? unspecified_turn : static_cast<int>(parse_whole(text, 1, limits::frame));
}

/// Each frame is a render of its own, so the frame is printed and not the range.
Value frame_range() {
  return {"A-B", [](Spec& spec, const std::string& text) { spec.frames = parse_frames(text); },
          [](const Spec& spec) { return text_of(spec.options.frame); }};
}

std::string print_side(const Options& options) { return text_of(options.view.side); }

std::string print_strategy(const Options& options) {
  const kernel::Strategy strategy = options.strategy.value_or(kernel::Strategy::both);
  return std::string(strategy == kernel::Strategy::both ? "" : word_for(strategies, strategy));
}

std::vector<Option> make_table() {
  std::vector<Option> table;
  const auto group = [&](const char* title, Step step, std::initializer_list<Option> rows) {
    for (const Option& row : rows) {
      Option& added = table.emplace_back(row);
      added.group = title;
      added.step = step;
    }
  };
  // clang-format off
  group("Output", Step::output, {
    {"-o,--output", nothing, file(&Spec::output),
     "The image: .png, .jpg, .tif, .exr... (the scene's name with .png, here). For frames, also "
     "a .gif, .webp or .mp4 movie. For several scenes, a folder or a contact sheet"},
    {"--fps", nothing, number("RATE", &Spec::frame_rate, 1, 120), "Frames a second of a movie (25)"},
    {"--layers", picture, single("LIST", &Options::layers, parse_layers),
     "More channels for an EXR: all, or some of albedo,normal,depth,id"},
    {"--stats", nothing, flag(&Spec::stats), "Print times, rays a second and memory"},
    {"-q,--quiet", nothing, flag(&Spec::quiet), "Show no progress bar"}});
  group("OpenSCAD", Step::loading, {
    {"-D", scene, repeated("NAME=VALUE ...", &LoadOptions::definitions, std::identity()),
     "Set a parameter of an OpenSCAD design or a Mitsuba scene"},
    {"--preset", scene, name_or_number(&LoadOptions::preset), "Use a preset of the Customizer"},
    {"--parameters", scene, file(&LoadOptions::parameters),
     "The file of presets (the design's name with .json)"},
    {"--facets", scene, flag(&LoadOptions::facets), "Keep OpenSCAD's own facets"}});
  group("Models", Step::loading, {
    {"--variant", scene, name_or_number(&LoadOptions::variant),
     "Which materials of a glTF file to use"},
    {"--animation", scene, name_or_number(&LoadOptions::animation),
     "Which animation of a glTF file --frames plays"},
    {"--plate", scene, name_or_number(&LoadOptions::plate),
     "Show only this plate of a slicer's project"}});
  group("Output", Step::tracing, {
    {"--exposure", picture, number("STOPS", &Options::exposure, -limits::stops, limits::stops),
     "Brighten an 8-bit image by this many stops (0)"},
    {"--view-transform", picture, choice("NAME", &Options::tone, tones),
     "The curve of an 8-bit image"}});
  group("View", Step::tracing, {
    {"--size", samples, single("WxH", &ViewOverrides::size, parse_size),
     "Size of the image, in pixels"},
    {"--eye", samples, single("X,Y,Z", &ViewOverrides::eye, parse_point), "Where the camera is"},
    {"--target", samples, single("X,Y,Z", &ViewOverrides::target, parse_point), "What it looks at"},
    {"--up", samples, single("AXIS", &ViewOverrides::up, parse_direction),
     "Which way is up: z, -y or X,Y,Z"},
    {"--fov", samples,
     single("DEGREES", &ViewOverrides::field_of_view, parse_field_of_view, degrees_text),
     "Vertical field of view"},
    {"--view", samples, printed_as(choice("SIDE", &ViewOverrides::side, sides), print_side),
     "Frame the whole from a side"},
    {"--orbit", scene, single("AZIMUTH,ELEVATION", &Framing::orbit, parse_orbit),
     "Frame the whole from there, in degrees: 0,0 is the front and 90,0 the right"},
    {"--zoom", scene, number("TIMES", &Framing::zoom, 1 / limits::zoom, limits::zoom),
     "Make things look this much larger (1)"},
    {"--focus", scene, single("X,Y,Z", &Shot::focus, parse_point),
     "Keep this point sharp, and blur what is nearer or farther"},
    {"--blur", scene, number("AMOUNT", &Shot::blur, 0, limits::blur),
     "How much is blurred, around --focus (1) or else around the middle"},
    {"--orthographic", samples, flag(&ViewOverrides::orthographic), "No perspective"},
    {"--section", samples, single("PLANE", &Options::section, parse_section),
     "Cut the scene and cap its solids: x=2 removes x > 2, -x=2 removes x < 2, x cuts at the "
     "middle, and A,B,C=D removes Ax+By+Cz > D"}});
  group("Studio", Step::tracing, {
    {"--no-studio", samples, flag(&Options::no_studio), "Frame a model, but add no floor or light"},
    {"--shot", scene, file(&LoadOptions::shot_file),
     "Use the camera, finishes and light of a shot that the viewer saved"},
    {"--lighting", scene, choice("RIG", &Shot::lighting, rig_words), "The lights"},
    {"--environment", scene, file(&LoadOptions::environment),
     "Light it with a latitude-longitude image"},
    {"--light-angle", scene, single("DEGREES", &Shot::light_angle, parse_angle, degrees_text),
     "Turn the lights anticlockwise around it (0)"},
    {"--backdrop", scene, single("COLOUR", &Shot::backdrop, parse_color),
     "The colour of the floor and the background"},
    {"--material", scene, repeated("[PART=]STYLE", &Shot::restylings, parse_restyling),
     fmt::format("Restyle everything, or the parts of one name or colour: a colour, a finish, or "
                 "both as in metal:gold. The finishes are {}", words_of(preset_words))},
    {"--hide", scene, repeated("PART", &Shot::hidden, parse_part),
     "Leave out the parts of this name or colour"},
    {"--explode", scene, number("AMOUNT", &Shot::explode, 0, limits::explode),
     "Move the parts apart; 1 doubles their distances"},
    {"--transparent", picture, flag(&Options::transparent),
     "No background, and only the shadow of the floor"},
    {"--outlines", picture, flag(&Options::outlines), "Ink silhouettes and creases"}});
  group("Picture", Step::tracing, {
    {"--mode", samples, choice("MODE", &Options::mode, modes), "How light is computed"},
    {"--shading", classic_samples, choice("STEP", &Options::shading, shadings),
     "A step of the lab, or data"},
    {"--samples", classic_samples, whole(&Options::samples, 1, limits::samples),
     "Samples in each pixel (path mode: until it is clean)"},
    {"--depth", samples, whole(&Options::depth, 0, limits::depth),
     "Most bounces (classic mode: 8; path mode: no limit)"},
    {"--shadow-samples", classic_samples,
     whole(&Options::shadow_samples, 1, limits::shadow_samples),
     "Shadow rays for each spherical light"},
    {"--filter", samples, choice("NAME", &Options::filter, filters), "Pixel filter"},
    {"--seed", samples, whole(&Options::seed, int64_t{0}, static_cast<int64_t>(limits::magnitude)),
     "Chooses the random numbers (0)"}});
  group("Path mode", Step::tracing, {
    {"--time", picture, single("SECONDS", &Options::seconds, parse_positive),
     "Sample for this long"},
    {"--noise", picture, single("LEVELS", &Options::noise, parse_positive),
     "Sample until noise is this many levels of 255"},
    {"--first-sample", picture, whole(&Options::first_sample, 0, limits::samples - 1),
     "Count --samples from this one, for a part to be merged (0)"},
    {"--no-denoise", picture, flag(&Options::no_denoise), "Leave the estimate as it is"},
    {"--plain", path_samples, flag(&Options::plain),
     "The textbook path tracer: no photons, no learning and no denoising"},
    {"--no-roulette", path_samples, flag(&Options::no_roulette),
     "Follow every path to --depth (the scene's, or 64)"},
    {"--strategy", path_samples,
     printed_as(choice("NAME", &Options::strategy, strategies), print_strategy),
     "What is sampled to find direct light"}});
  group("Animation", Step::tracing, {
    {"--frames", samples, frame_range(), "Render these frames, to numbered images"},
    {"--turntable", samples, single("[FRAMES]", &Options::turntable, parse_turn),
     "Turn once around the scene in this many frames (those of --frames, or 72)"},
    {"--cycle", samples, whole(&Options::cycle, 1, limits::frame + 1),
     "The frames in which OpenSCAD's $t goes from 0 to 1 (up to the last of --frames)"},
    {"--shutter", samples, number("FRAMES", &Options::shutter, 0, limits::frame),
     "Blur what moves in this many frames; 0.5 is usual for film (the scene's, or 0)"}});
  group("Machine", Step::tracing, {
    {"--device", nothing,
     single("NAME", &Options::gpu, parse_device, [](const auto& gpu) { return text_of(!!gpu); }),
     "What traces paths: cpu, cuda, or cuda:N for one of `lancer devices` (cpu)"},
    {"--threads", nothing, whole(&Machine::threads, 1, limits::threads),
     "Threads to use (one for each core)"},
    {"--cpu", nothing, choice("SET", &Machine::cpu, instruction_sets),
     "Use no better instruction set than"}});
  group("Checkpoints", Step::output, {
    {"--checkpoint", nothing, file(&Spec::checkpoint),
     "Keep the sums in this EXR, after the render too"},
    {"--resume", nothing, flag(&Spec::resume), "Go on from the checkpoint, or add samples to it"},
    {"--checkpoint-every", nothing, single("SECONDS", &Spec::checkpoint_seconds, parse_positive),
     "Between two (enough for them to take 1% of the time)"}});
  // clang-format on
  return table;
}

}  // namespace

std::span<const Option> option_table() {
  static const std::vector<Option> table = make_table();
  return table;
}

const Option& option_named(std::string_view name) {
  const auto found = std::ranges::find(option_table(), name, &Option::name);
  if (found == option_table().end())
    throw std::logic_error(fmt::format("no option is called {}", name));
  return *found;
}

Range range_of(std::string_view name) {
  const std::optional<Range>& range = option_named(name).value.range;
  if (!range) throw std::logic_error(fmt::format("{} has no range", name));
  return *range;
}

void settle(Spec& spec) {
  Options& options = spec.options;
  spec.load.mode = options.mode;
  if (options.turntable == unspecified_turn)
    options.turntable = spec.frames ? spec.frames->last - spec.frames->first + 1 : usual_turn;
  if (options.turntable && !spec.frames) spec.frames = {0, *options.turntable - 1};
  if (options.cycle && !spec.frames) spec.frames = {0, *options.cycle - 1};
  if (spec.load.shot.framing.orbit && options.view.side)
    throw Error("--orbit and --view both say where to look from; give only one");
  if (spec.load.shot.lighting && !spec.load.environment.empty())
    throw Error("--lighting and --environment both say what lights it; give only one");
  if (spec.frames) options.frame = spec.frames->first;
  if (!options.first_sample) return;
  if (!options.samples || options.noise || options.seconds)
    throw Error("--first-sample: it needs --samples, and neither --noise nor --time");
  if (*options.first_sample + *options.samples > limits::samples)
    throw Error(fmt::format("--first-sample: with --samples it may reach {}", limits::samples));
}

}  // namespace lancer::job

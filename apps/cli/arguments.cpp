#include "arguments.h"

#include "base/limits.h"
#include "option_group.h"
#include "reference.h"
#include "restyling.h"

namespace lancer::cli {
namespace {

using cpu::InstructionSet;
using kernel::Shading;
using scene::FilterKind;

void add_scene(CLI::App& command, std::filesystem::path& scene, LoadOptions& load) {
  command.add_option("scene", scene, "A scene or a model")->required()->type_name("FILE");
  command.add_option("-D", load.definitions, "Set a parameter of an OpenSCAD design")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->group("OpenSCAD");
  OptionGroup(command, "OpenSCAD").flag("--facets", load.facets, "Keep OpenSCAD's own facets");
  const auto choose = [&](const char* option, std::string& choice, const char* help) {
    command.add_option(option, choice, help)->type_name("NAME|N")->group("Models");
  };
  choose("--variant", load.variant, "Which materials of a glTF file to use");
  choose("--animation", load.animation, "Which animation of a glTF file --frames plays");
  choose("--plate", load.plate, "Show only this plate of a slicer's project");
}

void add_view_options(CLI::App& command, render::Options& options) {
  OptionGroup view(command, "View");
  view.add("--size", "WxH", options.view.size, parse_size, "Size of the image, in pixels");
  view.add("--eye", "X,Y,Z", options.view.eye, parse_point, "Where the camera is");
  view.add("--target", "X,Y,Z", options.view.target, parse_point, "What it looks at");
  view.add("--up", "AXIS", options.view.up, parse_direction, "Which way is up: z, -y or X,Y,Z");
  view.add("--fov", "DEGREES", options.view.field_of_view, parse_field_of_view,
           "Vertical field of view");
  view.choice<Vec3>("--view", "SIDE", options.view.side,
                    {{"front", {0, -1, 0}},
                     {"back", {0, 1, 0}},
                     {"left", {-1, 0, 0}},
                     {"right", {1, 0, 0}},
                     {"top", {0, 0, 1}},
                     {"bottom", {0, 0, -1}},
                     {"iso", {1, -1, 1}}},
                    "Frame the whole from a side");
  view.flag("--orthographic", options.view.orthographic, "No perspective");
  view.add("--section", "PLANE", options.section, parse_section,
           "Cut the scene and cap its solids: x=2 removes x > 2, -x=2 removes x < 2, x cuts at the "
           "middle, and A,B,C=D removes Ax+By+Cz > D");
}

void add_studio_options(CLI::App& command, TracingCommand& tracing) {
  OptionGroup studio(command, "Studio");
  studio.flag("--no-studio", tracing.options.no_studio, "Frame a model, but add no floor or light");
  studio.path("--environment", tracing.load.environment,
              "Light it with a latitude-longitude image");
  studio.add_many("--material", "[COLOUR=]STYLE", tracing.load.restylings, parse_restyling,
                  "Restyle everything, or the parts of one colour: matte, glossy, metal, glass, a "
                  "colour, or both as in metal:gold");
  studio.flag("--transparent", tracing.options.transparent,
              "No background, and only the shadow of the floor");
  studio.flag("--outlines", tracing.options.outlines, "Ink silhouettes and creases");
}

void add_picture_options(CLI::App& command, render::Options& options) {
  OptionGroup picture(command, "Picture");
  picture.choice("--mode", "MODE", options.mode,
                 {{"classic", scene::Mode::classic}, {"path", scene::Mode::path}},
                 "How light is computed");
  picture.choice("--shading", "STEP", options.shading,
                 {{"flat", Shading::flat},
                  {"diffuse", Shading::diffuse},
                  {"phong", Shading::phong},
                  {"shadows", Shading::shadows},
                  {"mirrors", Shading::mirrors},
                  {"textures", Shading::textures},
                  {"normals", Shading::normals},
                  {"uv", Shading::uv},
                  {"depth", Shading::depth}},
                 "A step of the lab, or data");
  picture.whole("--samples", options.samples, 1, limits::samples,
                "Samples in each pixel (path mode: until it is clean)");
  picture.whole("--depth", options.depth, 0, limits::depth,
                "Most bounces (classic mode: 8; path mode: no limit)");
  picture.whole("--shadow-samples", options.shadow_samples, 1, limits::shadow_samples,
                "Shadow rays for each spherical light");
  picture.choice("--filter", "NAME", options.filter,
                 {{"box", FilterKind::box},
                  {"tent", FilterKind::tent},
                  {"gaussian", FilterKind::gaussian},
                  {"blackman-harris", FilterKind::blackman_harris}},
                 "Pixel filter");
  picture.add(
      "--seed", "N", options.seed,
      [](const std::string& text) {
        return parse_whole(text, 0, static_cast<int64_t>(limits::magnitude));
      },
      "Chooses the random numbers (0)");
}

void add_path_options(CLI::App& command, render::Options& options) {
  using kernel::Strategy;
  OptionGroup path(command, "Path mode");
  path.add("--time", "SECONDS", options.seconds, parse_positive, "Sample for this long");
  path.add("--noise", "LEVELS", options.noise, parse_positive,
           "Sample until noise is this many levels of 255");
  path.whole("--first-sample", options.first_sample, 0, limits::samples - 1,
             "Count --samples from this one, for a part to be merged (0)");
  path.flag("--no-denoise", options.no_denoise, "Leave the estimate as it is");
  path.choice(
      "--strategy", "NAME", options.strategy,
      {{"both", Strategy::both}, {"lights", Strategy::lights}, {"materials", Strategy::materials}},
      "What is sampled to find direct light");
}

/// `--turntable` alone: as many frames as `--frames` has, or else a turn of a few seconds.
constexpr int unspecified_turn = -1, usual_turn = 72;

void add_animation_options(CLI::App& command, TracingCommand& tracing) {
  OptionGroup animation(command, "Animation");
  animation.add("--frames", "A-B", tracing.frames, parse_frames,
                "Render these frames, to numbered images");
  animation.add(
      "--turntable", "[FRAMES]", tracing.options.turntable,
      [](const std::string& text) {
        return text == "all" ? unspecified_turn
                             : static_cast<int>(parse_whole(text, 1, limits::frame));
      },
      "Turn once around the scene in this many frames (those of --frames, or 72)");
}

/// Checks what depends on several options, and fills in what follows from them.
void settle(TracingCommand& tracing) {
  render::Options& options = tracing.options;
  tracing.load.mode = options.mode;
  if (options.turntable == unspecified_turn)
    options.turntable =
        tracing.frames ? tracing.frames->last - tracing.frames->first + 1 : usual_turn;
  if (options.turntable && !tracing.frames) tracing.frames = {0, *options.turntable - 1};
  if (tracing.frames) options.frame = tracing.frames->first;
  if (!options.first_sample) return;
  if (!options.samples || options.noise || options.seconds)
    throw CLI::ValidationError("--first-sample",
                               "it needs --samples, and neither --noise nor --time");
  if (*options.first_sample + *options.samples > limits::samples)
    throw CLI::ValidationError("--first-sample",
                               fmt::format("with --samples it may reach {}", limits::samples));
}

/// CLI11 would take a scene's name for the optional count of `--turntable`.
std::vector<std::string> last_word_first(int count, char* const* arguments) {
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) {
    words.emplace_back(arguments[i]);
    const std::string_view next = i + 1 < count ? arguments[i + 1] : "";
    if (words.back() == "--turntable" &&
        (next.empty() || next.find_first_not_of("0123456789") != std::string_view::npos))
      words.emplace_back("all");
  }
  std::ranges::reverse(words);
  return words;
}

void add_tone(OptionGroup& output, std::optional<Tone>& tone) {
  output.choice("--view-transform", "NAME", tone,
                {{"srgb", Tone::srgb}, {"neutral", Tone::neutral}, {"linear", Tone::linear}},
                "The curve of an 8-bit image");
}

void require_exr_for_layers(const std::set<render::LayerKind>& layers,
                            const std::filesystem::path& output) {
  if (!layers.empty() && lower_case(output.extension().string()) != ".exr")
    throw CLI::ValidationError("--layers", "only an EXR holds layers; add -o NAME.exr");
}

void add_tracing_options(CLI::App& command, TracingCommand& tracing) {
  add_scene(command, tracing.scene, tracing.load);
  OptionGroup output(command, "Output");
  output.add("--exposure", "STOPS", tracing.options.exposure, parse_stops,
             "Brighten an 8-bit image by this many stops (0)");
  add_tone(output, tracing.options.tone);
  add_view_options(command, tracing.options);
  add_studio_options(command, tracing);
  add_picture_options(command, tracing.options);
  add_path_options(command, tracing.options);
  add_animation_options(command, tracing);
  OptionGroup machine(command, "Machine");
  machine.whole("--threads", tracing.machine.threads, 1, limits::threads,
                "Threads to use (one for each core)");
  machine.choice("--cpu", "SET", tracing.machine.cpu,
                 {{"baseline", cpu::InstructionSet::baseline},
                  {"avx2", cpu::InstructionSet::avx2},
                  {"avx512", cpu::InstructionSet::avx512}},
                 "Use no better instruction set than");
}

void add_render(CLI::App& app, RenderCommand& render, Request& request) {
  CLI::App& command = *app.add_subcommand("render", "Render a scene to an image");
  command.callback([&] {
    require_exr_for_layers(render.options.layers, render.output);
    settle(render);
    request = render;
  });

  OptionGroup output(command, "Output");
  output.path("-o,--output", render.output,
              "The image: .png, .jpg, .tif, .exr... (the scene's name with .png, here)");
  output.add("--layers", "LIST", render.options.layers, parse_layers,
             "More channels for an EXR: all, or some of albedo,normal,depth,id");
  output.flag("--stats", render.stats, "Print times, rays a second and memory");
  output.flag("-q,--quiet", render.quiet, "Show no progress bar");
  add_tracing_options(command, render);
  OptionGroup keeping(command, "Checkpoints");
  keeping.path("--checkpoint", render.checkpoint,
               "Keep the sums in this EXR, after the render too");
  keeping.flag("--resume", render.resume, "Go on from the checkpoint, or add samples to it");
  keeping.add("--checkpoint-every", "SECONDS", render.checkpoint_seconds, parse_positive,
              "Between two (enough for them to take 1% of the time)");
}

void add_merge(CLI::App& app, MergeCommand& merge, Request& request) {
  CLI::App& command =
      *app.add_subcommand("merge", "Join checkpoints that hold different samples of one render");
  command.callback([&] {
    require_exr_for_layers(merge.layers, merge.output);
    request = merge;
  });
  command.add_option("parts", merge.parts, "Checkpoints")->required()->type_name("FILE");
  OptionGroup output(command, "Output");
  output.path("-o,--output", merge.output, "The image");
  command.get_option("--output")->required();
  output.add("--exposure", "STOPS", merge.exposure, parse_stops,
             "Brighten it from that of the first part");
  add_tone(output, merge.tone);
  output.add("--layers", "LIST", merge.layers, parse_layers,
             "More channels for an EXR: albedo,normal");
  output.flag("--no-denoise", merge.no_denoise, "Leave the estimate as it is");
  output.flag("-q,--quiet", merge.quiet, "Print nothing");
}

void add_inspect(CLI::App& app, InspectCommand& inspect, Request& request) {
  CLI::App& command = *app.add_subcommand("inspect", "Print every ray of one pixel, as a tree");
  command.callback([&] {
    settle(inspect);
    request = inspect;
  });
  OptionGroup pixel(command, "Inspection");
  pixel.add("--pixel", "X,Y", inspect.pixel, parse_pixel, "Which one, from 0,0 at the top left");
  command.get_option("--pixel")->required();
  pixel.flag("--json", inspect.json, "Print JSON instead of text");
  pixel.path("-o,--output", inspect.output, "Write the rays to a file: JSON if it ends in .json");
  add_tracing_options(command, inspect);
  // So that a render's command line can be inspected by changing one word.
  command.add_option("--layers,--checkpoint,--checkpoint-every")
      ->expected(1)
      ->take_last()
      ->group("");
  command.add_flag("-q,--quiet,--stats,--resume")->group("");
}

void add_view(CLI::App& app, ViewCommand& view, Request& request) {
  CLI::App& command = *app.add_subcommand("view", "Open the interactive viewer");
  command.callback([&] {
    if (view.pixel && view.scene.empty()) throw CLI::ValidationError("--pixel", "name a scene too");
    settle(view);
    request = view;
  });
  OptionGroup(command, "Inspection")
      .add("--pixel", "X,Y", view.pixel, parse_pixel, "Inspect this pixel of the scene's camera");
  add_tracing_options(command, view);
  command.get_option("scene")->required(false);
}

void add_check(CLI::App& app, CheckCommand& check, Request& request) {
  CLI::App& command = *app.add_subcommand("check", "Print a scene's faults and what it holds");
  command.callback([&] { request = check; });
  add_scene(command, check.scene, check.load);
}

void add_diff(CLI::App& app, DiffCommand& diff, Request& request) {
  CLI::App& command =
      *app.add_subcommand("diff", "Compare two images; exit 1 if over 0.5% of pixels differ");
  command.callback([&] { request = diff; });
  command.add_option("first", diff.first, "An image")->required()->type_name("FILE");
  command.add_option("second", diff.second, "Another of the same size")
      ->required()
      ->type_name("FILE");
  OptionGroup options(command, "Comparison");
  options.path("-o,--output", diff.heat_map, "Write a heat map of the differences");
  options.add("--tolerance", "LEVELS", diff.tolerance, parse_not_negative,
              "Differences up to this many levels of 255 do not count (2)");
}

}  // namespace

Request parse_arguments(int count, char* const* arguments) {
  CLI::App app("Lancer, a ray tracer for exact solids and meshes", "lancer");
  app.set_version_flag("--version", "lancer " LANCER_VERSION);
  app.require_subcommand(0, 1);
  app.failure_message([](const CLI::App* /*app*/, const CLI::Error& failure) {
    return fmt::format("lancer: error: {}\nRun with --help to see the usage.\n",
                       printable(failure.what()));
  });
  Request request = Exit{exit_wrong_usage};
  RenderCommand render;
  MergeCommand merge;
  InspectCommand inspect;
  ViewCommand view;
  view.words = arguments;
  CheckCommand check;
  DiffCommand diff;
  add_render(app, render, request);
  add_view(app, view, request);
  add_inspect(app, inspect, request);
  add_check(app, check, request);
  add_diff(app, diff, request);
  add_merge(app, merge, request);
  for (const auto& [name, text_of] :
       {std::pair{"--manual-page", &manual_page}, {"--bash-completion", &bash_completion}}) {
    app.add_flag_callback(name,
                          [&app, text_of] {
                            fmt::print("{}", text_of(app));
                            throw CLI::Success();
                          })
        ->group("");
  }
  try {
    app.parse(last_word_first(count, arguments));
  } catch (const CLI::ParseError& failure) {
    return Exit{app.exit(failure) == 0 ? exit_done : exit_wrong_usage};
  }
  if (std::holds_alternative<Exit>(request)) fmt::print(stderr, "{}", app.help());
  return request;
}

}  // namespace lancer::cli

#include "arguments.h"

#include <fmt/format.h>

#include "job/options/values.h"
#include "option_group.h"
#include "reference.h"

namespace lancer::cli {
namespace {

using job::option_named;
using job::Step;

/// Those of all steps up to `last`.
void add_table_options(CLI::App& command, job::Spec& spec, Step last) {
  for (const job::Option& option : job::option_table()) {
    if (option.step <= last) OptionGroup(command, option.group).add(option, spec);
  }
}

void add_job_options(CLI::App& command, job::Spec& spec, Step last) {
  command.add_option("scene", spec.scene, "A scene or a model")->required()->type_name("FILE");
  add_table_options(command, spec, last);
}

void settle_or_refuse(job::Spec& spec) {
  try {
    job::settle(spec);
  } catch (const Error& failure) {
    throw CLI::ValidationError(failure.what());
  }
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

void require_exr_for_layers(const job::Spec& spec) {
  if (!spec.options.layers.empty() && lower_case(spec.output.extension().string()) != ".exr")
    throw CLI::ValidationError("--layers", "only an EXR holds layers; add -o NAME.exr");
}

inspect::PixelQuery parse_query(const std::string& text) {
  const auto [x, y] = job::parse_pixel(text);
  return {x, y};
}

void add_render(CLI::App& app, RenderCommand& render, Request& request) {
  CLI::App& command = *app.add_subcommand("render", "Render a scene to an image");
  command.callback([&] {
    require_exr_for_layers(render);
    settle_or_refuse(render);
    request = render;
  });
  command.add_option("scene", render.scenes, "Scenes or models")->required()->type_name("FILE");
  add_table_options(command, render, Step::output);
}

void add_merge(CLI::App& app, MergeCommand& merge, Request& request) {
  CLI::App& command =
      *app.add_subcommand("merge", "Join checkpoints that hold different samples of one render");
  command.callback([&] {
    require_exr_for_layers(merge);
    request = merge;
  });
  command.add_option("parts", merge.parts, "Checkpoints")->required()->type_name("FILE");
  OptionGroup output(command, "Output");
  output.add(option_named("-o,--output"), merge, "The image");
  command.get_option("--output")->required();
  output.add(option_named("--exposure"), merge, "Brighten it from that of the first part");
  output.add(option_named("--view-transform"), merge);
  output.add(option_named("--layers"), merge, "More channels for an EXR: albedo,normal");
  output.add(option_named("--no-denoise"), merge);
  output.add(option_named("-q,--quiet"), merge, "Print nothing");
}

void add_inspect(CLI::App& app, InspectCommand& inspect, Request& request) {
  CLI::App& command = *app.add_subcommand("inspect", "Print every ray of one pixel, as a tree");
  command.callback([&] {
    settle_or_refuse(inspect);
    request = inspect;
  });
  OptionGroup pixel(command, "Inspection");
  pixel.add("--pixel", "X,Y", inspect.pixel, parse_query, "Which one, from 0,0 at the top left");
  command.get_option("--pixel")->required();
  pixel.flag("--json", inspect.json, "Print JSON instead of text");
  const job::Option& output = option_named("-o,--output");
  pixel.add(output, inspect, "Write the rays to a file: JSON if it ends in .json");
  add_job_options(command, inspect, Step::tracing);
  // The rest are ignored, so that a render's command line can be inspected by changing one word.
  for (const job::Option& option : job::option_table()) {
    if (option.step != Step::output || &option == &output) continue;
    CLI::Option* ignored = option.value.form.empty() ? command.add_flag(option.name)
                                                     : command.add_option(option.name)->expected(1);
    ignored->take_last()->group("");
  }
}

void add_view(CLI::App& app, ViewCommand& view, Request& request) {
  CLI::App& command = *app.add_subcommand("view", "Open the interactive viewer");
  command.callback([&] {
    if (view.pixel && view.scene.empty()) throw CLI::ValidationError("--pixel", "name a scene too");
    settle_or_refuse(view);
    request = view;
  });
  OptionGroup(command, "Inspection")
      .add("--pixel", "X,Y", view.pixel, parse_query, "Inspect this pixel of the scene's camera");
  add_job_options(command, view, Step::tracing);
  command.get_option("scene")->required(false);
}

void add_check(CLI::App& app, CheckCommand& check, Request& request) {
  CLI::App& command = *app.add_subcommand("check", "Print a scene's faults and what it holds");
  command.callback([&] { request = check; });
  add_job_options(command, check, Step::loading);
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
  options.add("-o,--output", "FILE", diff.heat_map, job::parse_path,
              "Write a heat map of the differences");
  options.add("--tolerance", "LEVELS", diff.tolerance, job::parse_not_negative,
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
  app.add_subcommand("devices", "List what can render")->callback([&] {
    request = DevicesCommand{};
  });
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

#include "formats/openscad/program.h"

#include <charconv>
#include <sstream>

#include <fmt/format.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/openscad/customizer.h"
#include "formats/openscad/newer_features.h"
#include "formats/openscad/viewport.h"
#include "formats/text.h"

namespace lancer::openscad {
namespace {

namespace fs = std::filesystem;

/// Moves a closing " in file F, line N" from the text to the message's place.
void take_place(Message& message) {
  constexpr std::string_view before_file = " in file ";
  constexpr std::string_view before_line = ", line ";
  const std::string& text = message.text;
  const size_t line = text.rfind(before_line);
  const size_t file = text.rfind(before_file, line);
  if (line == std::string::npos || file == std::string::npos) return;
  std::from_chars(&text[line + before_line.size()], text.data() + text.size(), message.line);
  message.file = text.substr(file + before_file.size(), line - file - before_file.size());
  message.text.erase(file);
}

SourceOffset start_of_line(std::string_view text, size_t line) {
  size_t start = 0;
  for (; line > 1; --line) {
    const size_t end = text.find('\n', start);
    if (end == std::string_view::npos || end + 1 == text.size()) break;
    start = end + 1;
  }
  return static_cast<SourceOffset>(std::min(text.find_first_not_of(" \t", start), text.size()));
}

void relay(const Message& message, const Source& design, Diagnostics& diagnostics) {
  const std::string topic = fmt::format("{}:{}", message.file.string(), message.text);
  if (message.severity == Severity::warning && !diagnostics.would_warn(topic)) return;
  const fs::path file = without_dots(design.path.parent_path() / message.file);
  std::error_code ignored;
  const Source source = fs::is_regular_file(file, ignored) ? read_text_file(file) : design;
  const SourceOffset at = message.file.empty() ? 0 : start_of_line(source.text, message.line);
  const std::string text = "OpenSCAD: " + message.text;
  message.severity == Severity::error ? diagnostics.error(source, at, text)
                                      : diagnostics.warn_once(topic, source, at, text);
}

/// From a rule for `make` that has one file a line, after the target's.
std::vector<fs::path> dependencies_in(const std::string& rule, const fs::path& folder) {
  std::vector<fs::path> files;
  std::istringstream lines(rule);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('\t')) continue;
    if (line.ends_with(" \\")) line.resize(line.size() - 2);
    for (size_t at = 0; (at = line.find("\\ ", at)) != std::string::npos;) line.erase(at, 1);
    files.push_back(without_dots(folder / line.substr(1)));
  }
  std::ranges::sort(files);
  return files;
}

/// OpenSCAD takes only UTF-8 or Latin-1, with no byte order mark and with line feeds.
Source plain_design(const fs::path& path, std::string bytes) {
  Source source = decode_text(path, std::move(bytes));
  if (source.text.find('\n') == std::string::npos) std::ranges::replace(source.text, '\r', '\n');
  if (source.text.ends_with('\x1a')) source.text.pop_back();
  return source;
}

std::vector<std::string> definition_arguments(const LoadOptions& options) {
  std::vector<std::string> arguments;
  for (const std::string& definition : options.definitions) {
    const size_t equals = definition.find('=');
    const std::string_view name = trim(std::string_view(definition).substr(0, equals));
    if (equals == std::string::npos || name.empty())
      throw Error(fmt::format("-D needs NAME=VALUE, and not '{}'", definition));
    arguments.push_back("-D" + definition);
  }
  arguments.push_back(viewport_argument());
  // Without this `$preview` is true, and many designs show a stand-in. A definition would not do:
  // it comes after the design's own assignments, which would still see true.
  if (!chosen_preview(options).value_or(false)) arguments.emplace_back("--render");
  return arguments;
}

Outcome run_with_needed_features(Command command) {
  while (true) {
    Outcome outcome = run_program(command);
    std::string argument = argument_for_missing_feature(outcome.output, command.arguments);
    if (argument.empty()) return outcome;
    command.arguments.push_back(std::move(argument));
  }
}

}  // namespace

fs::path find_openscad(std::string_view purpose) {
  const char* chosen = std::getenv("LANCER_OPENSCAD");
  const bool is_chosen = chosen != nullptr && *chosen != '\0';
  if (const auto found = find_program(is_chosen ? chosen : "openscad")) return *found;
  throw Error(fmt::format("OpenSCAD is needed {}, and {}", purpose,
                          is_chosen ? fmt::format("LANCER_OPENSCAD names no program: {}", chosen)
                                    : "there is no openscad on the PATH; install it (on Debian: "
                                      "apt install openscad) or set LANCER_OPENSCAD to its path"));
}

fs::path without_dots(const fs::path& file) {
  const fs::path folder = file.parent_path();
  std::error_code failure;
  if (fs::equivalent(folder / ".", (folder / ".").lexically_normal(), failure))
    return file.lexically_normal();
  const fs::path real = fs::canonical(folder, failure);
  return failure ? file : real / file.filename();
}

std::optional<bool> chosen_preview(const LoadOptions& options) {
  std::optional<bool> is_preview;
  for (const std::string_view definition : options.definitions) {
    const size_t equals = definition.find('=');
    if (trim(definition.substr(0, equals)) == "$preview")
      is_preview = trim(definition.substr(equals + 1)) != "false";
  }
  return is_preview;
}

std::vector<Message> messages_in(const std::string& output) {
  std::vector<Message> messages;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    const bool is_error = line.starts_with("ERROR:");
    // The warnings about `$vpr` and its kin concern OpenSCAD's own camera.
    if (!is_error && (!line.starts_with("WARNING:") || line.ends_with("$vp*"))) continue;
    messages.push_back({is_error ? Severity::error : Severity::warning,
                        std::string(trim(std::string_view(line).substr(line.find(':') + 1)))});
    take_place(messages.back());
  }
  return messages;
}

std::string describe_failure(const Outcome& outcome) {
  const std::string_view output = trim(outcome.output);
  const std::string_view last_line = output.substr(output.find_last_of('\n') + 1);
  return fmt::format("OpenSCAD {}{}{}", outcome.ending, last_line.empty() ? "" : ": ",
                     printable(last_line));
}

CsgExport export_csg(const fs::path& design, const LoadOptions& options, Diagnostics& diagnostics) {
  const std::string bytes = read_file(design, limits::scene_file_bytes);
  const Source source = plain_design(design, bytes);
  const TemporaryFolder work;
  const fs::path output = work.path() / "design.csg";
  const fs::path rule = work.path() / "design.d";
  // Absolute paths cannot be taken for options. With no link in the folder's, the relative paths
  // that OpenSCAD prints all start from the same place.
  Command command{.program = find_openscad("to read .scad files"),
                  .arguments = definition_arguments(options),
                  .folder = fs::canonical(fs::absolute(design).parent_path()),
                  .max_seconds = limits::openscad_seconds};
  const std::optional<CustomizerPreset> preset = chosen_preset(design, options);
  if (preset) {
    const fs::path copy = work.path() / "presets.json";
    write_whole_file(copy, preset->clean_text);
    command.arguments.insert(command.arguments.begin(), {"-p", copy, "--P=" + preset->name});
  }
  // A copy goes in by standard input, so that what it includes is still looked for in its folder.
  // $t goes first, since the design's own assignments would not see a definition of it.
  const std::string text = (options.time ? fmt::format("$t={};", *options.time) : "") + source.text;
  const bool is_copied = text != bytes;
  if (is_copied) {
    command.input = work.path() / "design.scad";
    write_whole_file(command.input, text);
  }
  command.arguments.insert(
      command.arguments.end(),
      {"-o", output, "-d", rule, is_copied ? "-" : command.folder / design.filename()});
  const Outcome outcome = run_with_needed_features(command);

  // A failed assertion still exits with 0.
  for (const Message& message : messages_in(outcome.output)) relay(message, source, diagnostics);
  diagnostics.stop_on_errors(source);
  if (!outcome.succeeded)
    throw Error(fmt::format("cannot read {}: {}", design.string(), describe_failure(outcome)));
  std::vector<fs::path> files =
      dependencies_in(read_file(rule, limits::scene_file_bytes), command.folder);
  if (preset) files.push_back(preset->file);
  return {with_markers_replaced(read_file(output, limits::scene_file_bytes)), std::move(files),
          outcome.output, source};
}

}  // namespace lancer::openscad

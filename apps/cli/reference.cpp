#include "reference.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

namespace lancer::cli {
namespace {

std::vector<const CLI::App*> commands_of(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App* /*command*/) { return true; });
}

std::vector<const CLI::Option*> shown_options(const CLI::App& command) {
  return command.get_options(
      [](const CLI::Option* option) { return !option->get_group().empty(); });
}

std::vector<std::string> spellings(const CLI::Option& option) {
  std::vector<std::string> names;
  for (const std::string& name : option.get_snames()) names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) names.push_back("--" + name);
  return names;
}

/// The words after the colon of "Pixel filter: box, tent", without commas. Empty for other options.
std::string choices_of(const CLI::Option& option) {
  const std::string& help = option.get_description();
  if (help.find(": ") == std::string::npos) return {};
  const std::string words =
      CLI::detail::find_and_replace(help.substr(help.rfind(": ") + 2), ", ", "|");
  return words.find(' ') == std::string::npos ? CLI::detail::find_and_replace(words, "|", " ") : "";
}

std::string roff(const std::string& text) {
  return CLI::detail::find_and_replace(text, "-", "\\-");
}

}  // namespace

std::string manual_page(const CLI::App& app) {
  std::string page = ".TH LANCER 1 \"\" \"lancer " LANCER_VERSION
                     "\"\n"
                     ".SH NAME\nlancer \\- a ray tracer for exact solids and meshes\n"
                     ".SH SYNOPSIS\n.B lancer\n.I command\n.RI [ options ]\n.IR file ...\n";
  std::set<std::string> described;
  for (const CLI::App* command : commands_of(app)) {
    page += fmt::format(".SH \"lancer {}\"\n{}.\n", command->get_name(),
                        roff(command->get_description()));
    std::vector<std::string> as_above;
    for (const CLI::Option* option : shown_options(*command)) {
      if (option->get_positional()) continue;
      const std::string names = roff(fmt::format("{}", fmt::join(spellings(*option), ", ")));
      if (described.insert(names + option->get_description()).second) {
        page +=
            fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n\\&{}\n", names,
                        option->get_items_expected_max() == 0 ? "" : roff(option->get_type_name()),
                        roff(option->get_description()));
      } else {
        as_above.push_back(names);
      }
    }
    if (!as_above.empty()) page += fmt::format(".PP\nAs above: {}.\n", fmt::join(as_above, ", "));
  }
  return page +
         ".SH \"EXIT STATUS\"\n0 done; 1 bad input, a failed render or images that differ; 2 wrong "
         "usage; "
         "130 interrupted.\n.SH FILES\nThe manual and example scenes are in\n.I "
         "share/doc/lancer\nand\n"
         ".I share/lancer/examples\nunder the installation's prefix.\n";
}

std::string bash_completion(const CLI::App& app) {
  std::vector<std::string> commands;
  std::string options;
  std::set<std::string> choices;
  for (const CLI::App* command : commands_of(app)) {
    commands.push_back(command->get_name());
    std::vector<std::string> names;
    for (const CLI::Option* option : shown_options(*command)) {
      std::ranges::copy(spellings(*option), std::back_inserter(names));
      if (const std::string words = choices_of(*option);
          !words.empty() && !option->get_positional())
        choices.insert(fmt::format("    {}) words='{}' ;;\n", names.back(), words));
    }
    options += fmt::format("    {}) words='{}' ;;\n", command->get_name(), fmt::join(names, " "));
  }
  return fmt::format(R"(_lancer() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  [[ $COMP_CWORD == 1 ]] && words='{} --help --version'
  [[ $typed == -* ]] && case ${{COMP_WORDS[1]}} in
{}  esac
  case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{}  esac
  COMPREPLY=($(compgen -W "$words" -- "$typed"))
}}
complete -o default -F _lancer lancer
)",
                     fmt::join(commands, " "), options, fmt::join(choices, ""));
}

}  // namespace lancer::cli

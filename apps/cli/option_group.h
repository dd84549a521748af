#pragma once

#include <ranges>

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include "base/text.h"
#include "values.h"

namespace lancer::cli {

/// Adds options to one group of a command's help.
class OptionGroup {
 public:
  OptionGroup(CLI::App& command, std::string title) : command_(command), title_(std::move(title)) {}

  template <class Target, class Parse>
  void add(const std::string& name, const std::string& form, Target& target, const Parse& parse,
           const std::string& help) {
    add_option(name, form, help,
               [&target, parse](const std::string& text) { target = parse(text); });
  }

  /// Each time that it is given adds one.
  template <class T, class Parse>
  void add_many(const std::string& name, const std::string& form, std::vector<T>& target,
                const Parse& parse, const std::string& help) {
    add_option(name, form, help, [&target, parse](const std::string& text) {
      target.push_back(parse(text));
    })->trigger_on_parse();
  }

  void whole(const std::string& name, std::optional<int>& target, int low, int high,
             const std::string& help) {
    add(
        name, "N", target,
        [=](const std::string& text) { return static_cast<int>(parse_whole(text, low, high)); },
        help);
  }

  template <class T>
  void choice(const std::string& name, const std::string& form, std::optional<T>& target,
              const std::vector<std::pair<std::string, T>>& choices, const std::string& help) {
    const std::string words = fmt::format("{}", fmt::join(std::views::keys(choices), ", "));
    const auto parse = [choices, words](const std::string& text) {
      for (const auto& [word, value] : choices) {
        if (equal_ignoring_case(word, trim(text))) return value;
      }
      throw Error(fmt::format("expected one of {}, not '{}'", words, text));
    };
    add(name, form, target, parse, fmt::format("{}: {}", help, words));
  }

  void path(const std::string& name, std::filesystem::path& target, const std::string& help) {
    const auto parse = [](const std::string& text) {
      if (text.empty()) throw Error("expected a file name");
      return std::filesystem::path(text);
    };
    add(name, "FILE", target, parse, help);
  }

  void flag(const std::string& name, bool& target, const std::string& help) {
    command_.add_flag(name, target, help)->group(title_);
  }

 private:
  CLI::Option* add_option(const std::string& name, const std::string& form, const std::string& help,
                          const std::function<void(const std::string&)>& store) {
    const auto checked = [name, store](const std::string& text) {
      try {
        store(text);
      } catch (const Error& failure) {
        throw CLI::ValidationError(name, printable(failure.what()));
      }
    };
    return command_.add_option_function<std::string>(name, checked, help)
        ->type_name(form)
        ->group(title_)
        ->take_last();
  }

  CLI::App& command_;
  std::string title_;
};

}  // namespace lancer::cli

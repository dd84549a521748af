#pragma once

#include <CLI/CLI.hpp>

#include "base/error.h"
#include "base/text.h"
#include "job/options/table.h"

namespace lancer::cli {

/// Adds options to one group of a command's help.
class OptionGroup {
 public:
  OptionGroup(CLI::App& command, std::string title) : command_(command), title_(std::move(title)) {}

  /// A row of the table of options. A command may word its help otherwise.
  void add(const job::Option& option, job::Spec& spec, const std::string& own_help = {}) {
    const job::Value& value = option.value;
    std::string help = own_help.empty() ? option.help : own_help;
    if (!value.choices.empty()) help += ": " + value.choices;
    const auto store = [&value, &spec](const std::string& text) { value.parse(spec, text); };
    if (value.form.empty()) {
      command_.add_flag_callback(option.name, [store] { store({}); }, help)->group(title_);
    } else {
      add_option(option.name, value.form, help, store)->trigger_on_parse(value.repeats);
    }
  }

  /// One that is a command's own, and no part of a job.
  template <class Target, class Parse>
  void add(const std::string& name, const std::string& form, Target& target, const Parse& parse,
           const std::string& help) {
    add_option(name, form, help,
               [&target, parse](const std::string& text) { target = parse(text); });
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

#pragma once

#include <functional>
#include <span>
#include <string>

#include "job/options/spec.h"

// The one table of options. The command line registers its rows, the library and the viewer take
// ranges from them, and fingerprints are made of them.

namespace lancer::job {

/// The first step of a job that needs an option. A command takes those of the steps that it runs.
enum class Step : uint8_t { loading, tracing, output };

/// What changes with an option, which decides the fingerprints that it is in.
enum class Affects : uint8_t {
  scene,            ///< The description, and so all that follows.
  samples,          ///< What the sample of a given number is, in both modes.
  classic_samples,  ///< The same in one mode. In the other it affects the picture at most.
  path_samples,
  picture,  ///< Which samples are taken, or what is made of them.
  nothing,  ///< Nothing that a picture shows.
};

struct Range {
  double low = 0, high = 0;
};

/// How an option's value is read and written.
struct Value {
  std::string form;  ///< As in "X,Y,Z". Empty for a flag.
  /// Throws `Error` with the form that it expects.
  std::function<void(Spec&, const std::string& text)> parse;
  /// For fingerprints, so it must never change. Empty if the option is not given, so that a new one
  /// changes no stored fingerprint.
  std::function<std::string(const Spec&)> print;
  std::string choices;  ///< As in "box, tent".
  std::optional<Range> range;
  bool repeats = false;  ///< Each time that it is given adds one.
};

struct Option {
  /// No default is given for what an option affects, so that it cannot be forgotten.
  Option(std::string its_name, Affects what, Value its_value, std::string its_help)
      : name(std::move(its_name)),
        affects(what),
        value(std::move(its_value)),
        help(std::move(its_help)) {}

  std::string name;  ///< As in "--seed", or "-o,--output".
  Affects affects;
  Value value;
  std::string help;
  std::string group;  ///< Its heading in the help.
  Step step = Step::tracing;
};

/// In the order of the help.
std::span<const Option> option_table();
/// It must be in the table.
const Option& option_named(std::string_view name);
/// The option must have one.
Range range_of(std::string_view name);

/// Checks what depends on several options, and fills in what follows from them. Throws `Error`.
void settle(Spec& spec);

}  // namespace lancer::job

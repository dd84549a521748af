#include "formats/pbrt/parameters.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "formats/pbrt/spectra.h"
#include "formats/text.h"

namespace lancer::pbrt {

using Kind = Token::Kind;

Parameters::Parameters(Tokens& tokens, const Token& kind) : tokens_(tokens), kind_(kind) {
  while (tokens.peek().kind == Kind::text) {
    Parameter& parameter = all_.emplace_back(tokens.take());
    const std::string_view declaration = trim(parameter.at.text);
    const size_t gap = declaration.find_first_of(" \t");
    if (gap == std::string_view::npos)
      tokens.fail(parameter.at, "a parameter needs a type and a name, as in \"float radius\"");
    parameter.type = tokens.in_lower_case({.text = declaration.substr(0, gap)}).text;
    parameter.name = trim(declaration.substr(gap));
    read_values(parameter);
  }
}

void Parameters::read_values(Parameter& parameter) {
  const auto add = [&](const Token& value) {
    if (value.kind == Kind::number) {
      // "1,280" would be 1.28.
      if (parameter.type == "integer" && value.text.find(',') != std::string_view::npos)
        tokens_.fail(value, "a whole number has no comma; put spaces between numbers");
      parameter.numbers.push_back(value.number);
    } else if (value.kind == Kind::text || equal_ignoring_case(value.text, "true") ||
               equal_ignoring_case(value.text, "false")) {
      parameter.texts.push_back(value);
    } else {
      tokens_.fail(
          value,
          fmt::format("expected a value of '{}' here; a ']' may be missing, or the file cut short",
                      parameter.name));
    }
  };
  // What is not a value is left to be read as the next statement.
  if (tokens_.peek().kind == Kind::open_bracket) {
    for (tokens_.take(); tokens_.peek().kind != Kind::close_bracket; tokens_.take())
      add(tokens_.peek());
  } else {
    add(tokens_.peek());
  }
  tokens_.take();
}

const Parameter* Parameters::find(std::string_view name) {
  Parameter* found = nullptr;
  for (Parameter& parameter : all_) {
    if (equal_ignoring_case(parameter.name, name)) (found = &parameter)->is_read = true;
  }
  return found;
}

void Parameters::ignore(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) find(name);
}

void Parameters::reject(const Parameter& parameter, std::string_view requirement) const {
  tokens_.fail(parameter.at, fmt::format("'{}' must be {}", parameter.name, requirement));
}

std::optional<double> Parameters::number(std::string_view name) {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return std::nullopt;
  if (parameter->numbers.size() != 1) reject(*parameter, "one number");
  return parameter->numbers[0];
}

std::optional<double> Parameters::size(std::string_view name) {
  const std::optional<double> value = number(name);
  if (value && *value < 0) reject(*find(name), "0 or more");
  return value;
}

std::span<const double> Parameters::numbers(std::string_view name, size_t group) {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return {};
  if (parameter->numbers.size() % group != 0 || !parameter->texts.empty())
    reject(*parameter, fmt::format("numbers in groups of {}", group));
  return parameter->numbers;
}

std::optional<Vec3> Parameters::point(std::string_view name) {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return std::nullopt;
  if (parameter->numbers.size() != 3) reject(*parameter, "three numbers");
  return Vec3{parameter->numbers[0], parameter->numbers[1], parameter->numbers[2]};
}

std::optional<Token> Parameters::text(std::string_view name) {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return std::nullopt;
  if (parameter->texts.size() != 1) reject(*parameter, "one string");
  return parameter->texts[0];
}

std::optional<Token> Parameters::word(std::string_view name) {
  const std::optional<Token> written = text(name);
  return written ? std::optional(tokens_.in_lower_case(*written)) : std::nullopt;
}

std::optional<bool> Parameters::flag(std::string_view name) {
  const std::optional<Token> truth = word(name);
  if (truth && truth->text != "true" && truth->text != "false")
    reject(*find(name), "true or false");
  return truth ? std::optional(truth->text == "true") : std::nullopt;
}

std::optional<Rgb> Parameters::color(std::string_view name) {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return std::nullopt;
  const std::vector<double>& values = parameter->numbers;
  const std::string_view type = parameter->type;
  if ((type == "rgb" || type == "color" || type == "xyz") && values.size() == 3) {
    const Vec3 triple{values[0], values[1], values[2]};
    return type == "xyz" ? color_of_xyz(triple) : max(black, to_rgb(triple));
  }
  if (type == "float" && values.size() == 1) return grey(static_cast<float>(values[0]));
  if (type == "blackbody" && values.size() == 1) return color_of_black_body(values[0], false);
  if (type == "blackbody" && values.size() == 2)
    return values[1] * color_of_black_body(values[0], true);
  if (type == "spectrum" && parameter->texts.size() == 1)
    return spectrum_by_name(parameter->texts[0]);
  if (type == "spectrum" && !values.empty() && values.size() % 2 == 0)
    return color_of_samples(values);
  reject(*parameter, "a colour, such as \"rgb L\" [1 1 1]");
}

Rgb Parameters::spectrum_by_name(const Token& name) const {
  if (const std::optional<Rgb> known = named_spectrum(name.text)) return *known;
  if (name.text.starts_with("stdillum-") || name.text.starts_with("illum-")) {
    tokens_.warn(name, fmt::format("the illuminant '{}' is approximated by white", name.text));
    return white;
  }
  constexpr uint64_t largest_file = 1U << 20U;
  const std::filesystem::path path = tokens_.find_file(name);
  std::vector<double> pairs;
  try {
    const Source file = decode_text(path, read_file(path, largest_file));
    Diagnostics of_file;
    for (Tokens values(file, of_file); values.peek().kind == Kind::number;)
      pairs.push_back(values.take().number);
    of_file.stop_on_errors(file);
  } catch (const Error&) {
    pairs.clear();
  }
  if (pairs.empty() || pairs.size() % 2 != 0)
    tokens_.fail(name, "a spectrum's file must hold pairs of a wavelength and a value");
  return color_of_samples(pairs);
}

void Parameters::finish() const {
  for (const Parameter& parameter : all_) {
    if (parameter.is_read) continue;
    tokens_.warn(parameter.at, fmt::format("the parameter '{}' of \"{}\" is left out",
                                           parameter.name, kind_.text));
  }
}

}  // namespace lancer::pbrt

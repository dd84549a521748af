#include "formats/pbrt/parameters.h"

#include <ranges>

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "formats/text.h"

namespace lancer::pbrt {

namespace {

using Kind = Token::Kind;

void read_values(Tokens& tokens, Parameter& parameter) {
  const auto add = [&](const Token& value) {
    if (value.kind == Kind::number) {
      // "1,280" would be 1.28.
      if (parameter.type == "integer" && value.text.find(',') != std::string_view::npos)
        tokens.fail(value, "a whole number has no comma; put spaces between numbers");
      parameter.numbers.push_back(value.number);
    } else if (value.kind == Kind::text || equal_ignoring_case(value.text, "true") ||
               equal_ignoring_case(value.text, "false")) {
      parameter.texts.push_back(value);
    } else {
      tokens.fail(
          value,
          fmt::format("expected a value of '{}' here; a ']' may be missing, or the file cut short",
                      parameter.name));
    }
  };
  // What is not a value is left to be read as the next statement.
  if (tokens.peek().kind == Kind::open_bracket) {
    for (tokens.take(); tokens.peek().kind != Kind::close_bracket; tokens.take())
      add(tokens.peek());
  } else {
    add(tokens.peek());
  }
  tokens.take();
}

}  // namespace

void Parameters::read(Tokens& tokens) {
  is_broken_ = true;
  while (tokens.peek().kind == Kind::text) {
    Parameter& parameter = all_.emplace_back(tokens.take());
    const std::string_view declaration = trim(parameter.at.text);
    const size_t gap = declaration.find_first_of(" \t");
    if (gap == std::string_view::npos)
      tokens.fail(parameter.at, "a parameter needs a type and a name, as in \"float radius\"");
    parameter.type = tokens.in_lower_case({.text = declaration.substr(0, gap)}).text;
    parameter.name = trim(declaration.substr(gap));
    read_values(tokens, parameter);
  }
  is_broken_ = false;
}

void Parameters::interpret_as(Version version, const ColorSpace* color_space) {
  version_ = version;
  for (Parameter& parameter : all_) parameter.color_space = color_space;
}

void Parameters::inherit(const Parameters& defaults) {
  for (const Parameter& parameter : defaults.all_ | std::views::reverse) {
    if (peek(parameter.name) == nullptr) all_.emplace_back(parameter).is_read = true;
  }
}

Parameters Parameters::select(std::span<const std::string_view> names) {
  Parameters selection(*tokens_);
  selection.version_ = version_;
  for (const std::string_view name : names) {
    if (const Parameter* found = find(name)) selection.all_.emplace_back(*found).is_read = false;
  }
  return selection;
}

const Parameter* Parameters::peek(std::string_view name) const {
  for (const Parameter& parameter : all_ | std::views::reverse) {
    if (equal_ignoring_case(parameter.name, name)) return &parameter;
  }
  return nullptr;
}

const Parameter* Parameters::find(std::string_view name) {
  for (Parameter& parameter : all_) parameter.is_read |= equal_ignoring_case(parameter.name, name);
  return peek(name);
}

void Parameters::ignore(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) find(name);
}

void Parameters::reject(std::string_view name, std::string_view requirement) const {
  const Parameter* parameter = peek(name);
  tokens_->fail(parameter != nullptr ? parameter->at : kind_,
                fmt::format("'{}' must be {}", name, requirement));
}

void Parameters::report_unknown(const Token& name, std::string_view what) const {
  const std::string fault = fmt::format("no {} is named \"{:.60}\"", what, name.text);
  if (!is_v3()) tokens_->fail(name, fault);
  tokens_->warn(name, fault + " here, so it is left out");
}

std::optional<double> Parameters::number(std::string_view name) {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return std::nullopt;
  if (parameter->numbers.size() != 1) reject(name, "one number");
  return parameter->numbers[0];
}

std::optional<double> Parameters::size(std::string_view name) {
  const std::optional<double> value = number(name);
  if (value && *value < 0) reject(name, "0 or more");
  return value;
}

std::span<const double> Parameters::numbers(std::string_view name, size_t group) {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return {};
  if (parameter->numbers.size() % group != 0 || !parameter->texts.empty())
    reject(name, fmt::format("numbers in groups of {}", group));
  return parameter->numbers;
}

std::optional<Vec3> Parameters::point(std::string_view name) {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return std::nullopt;
  if (parameter->numbers.size() != 3) reject(name, "three numbers");
  return Vec3{parameter->numbers[0], parameter->numbers[1], parameter->numbers[2]};
}

std::optional<Token> Parameters::text(std::string_view name) {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return std::nullopt;
  if (parameter->texts.size() != 1) reject(name, "one string");
  return parameter->texts[0];
}

std::optional<Token> Parameters::word(std::string_view name) {
  const std::optional<Token> written = text(name);
  return written ? std::optional(tokens_->in_lower_case(*written)) : std::nullopt;
}

std::optional<bool> Parameters::flag(std::string_view name) {
  const std::optional<Token> truth = word(name);
  if (truth && truth->text != "true" && truth->text != "false") reject(name, "true or false");
  return truth ? std::optional(truth->text == "true") : std::nullopt;
}

std::optional<Rgb> Parameters::color(std::string_view name) {
  const Parameter* parameter = find(name);
  if (parameter == nullptr) return std::nullopt;
  const std::vector<double>& values = parameter->numbers;
  const std::string_view type = parameter->type;
  if ((type == "rgb" || type == "color" || type == "xyz") && values.size() == 3) {
    const Vec3 triple{values[0], values[1], values[2]};
    return type == "xyz" ? color_of_xyz(triple) : color_of_rgb(triple, parameter->color_space);
  }
  if (type == "float" && values.size() == 1) return grey(static_cast<float>(values[0]));
  if (type == "spectrum" && parameter->texts.size() == 1) {
    if (const auto known = named_index(parameter->texts[0].text)) return known;
  }
  const std::optional<Vec3> xyz = xyz_of(*parameter);
  if (!xyz) reject(name, "a colour, such as \"rgb L\" [1 1 1]");
  // pbrt-v3 takes every spectrum for a light's, so that even a flat reflectance is slightly pink.
  return is_v3() || type == "blackbody" ? color_of_xyz(*xyz) : reflectance_of_xyz(*xyz);
}

std::optional<Rgb> Parameters::emission(std::string_view name) {
  const Parameter* parameter = find(name);
  if (is_v3() || parameter == nullptr || parameter->type != "spectrum") return color(name);
  const std::optional<Vec3> xyz = xyz_of(*parameter);
  if (!xyz) return color(name);
  return xyz->y > 0 ? color_of_xyz(*xyz / xyz->y) : black;
}

std::optional<Vec3> Parameters::xyz_of(const Parameter& parameter) const {
  const Extrapolation ends = is_v3() ? Extrapolation::nearest : Extrapolation::zero;
  const std::vector<double>& values = parameter.numbers;
  if (parameter.type == "blackbody") {
    if (values.size() == 1) return xyz_of_black_body(values[0], Normalization::luminance);
    if (values.size() == 2) return values[1] * xyz_of_black_body(values[0], Normalization::peak);
  }
  if (parameter.type != "spectrum") return std::nullopt;
  if (parameter.texts.size() == 1) {
    if (const auto known = named_illuminant(parameter.texts[0].text)) return known;
    return xyz_of_samples(read_spectrum_file(parameter.texts[0]), ends);
  }
  if (values.empty() || values.size() % 2 != 0) return std::nullopt;
  return xyz_of_samples(values, ends);
}

std::vector<double> Parameters::read_spectrum_file(const Token& name) const {
  constexpr uint64_t largest_file = 1U << 20U;
  const std::filesystem::path path = tokens_->find_file(name);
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
    tokens_->fail(name, "a spectrum's file must hold pairs of a wavelength and a value");
  return pairs;
}

void Parameters::finish() const {
  for (const Parameter& parameter : all_) {
    if (parameter.is_read) continue;
    tokens_->warn(parameter.at, fmt::format("the parameter '{}' of \"{}\" is left out",
                                            parameter.name, kind_.text));
  }
}

}  // namespace lancer::pbrt

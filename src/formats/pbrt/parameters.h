#pragma once

#include <optional>
#include <span>

#include "formats/pbrt/tokens.h"
#include "math/color.h"

namespace lancer::pbrt {

struct Parameter {
  Token at;
  std::string_view type, name;
  std::vector<double> numbers;
  std::vector<Token> texts;
  bool is_read = false;
};

/// The list that follows a statement, such as `"float radius" [2]`. A value of the wrong form is an
/// error, and `finish` warns of those that were never asked for.
class Parameters {
 public:
  /// `kind` is the statement's type, such as "sphere".
  Parameters(Tokens& tokens, const Token& kind);

  const Token& kind() const { return kind_; }
  /// For a statement that gives its type as a parameter.
  void name_after(const Token& kind) { kind_ = kind; }
  const Tokens& tokens() const { return tokens_; }

  /// Null if it is absent.
  const Parameter* find(std::string_view name);
  void ignore(std::initializer_list<std::string_view> names);

  std::optional<double> number(std::string_view name);
  /// An error if it is negative.
  std::optional<double> size(std::string_view name);
  /// A list whose length is a multiple of `group`; empty if it is absent.
  std::span<const double> numbers(std::string_view name, size_t group);
  std::optional<Vec3> point(std::string_view name);
  std::optional<Token> text(std::string_view name);
  /// A string that is a word of the language, in lower case.
  std::optional<Token> word(std::string_view name);
  std::optional<bool> flag(std::string_view name);
  /// From a number or any kind of spectrum.
  std::optional<Rgb> color(std::string_view name);

  void finish() const;

 private:
  void read_values(Parameter& parameter);
  Rgb spectrum_by_name(const Token& name) const;
  [[noreturn]] void reject(const Parameter& parameter, std::string_view requirement) const;

  Tokens& tokens_;
  Token kind_;
  std::vector<Parameter> all_;
};

}  // namespace lancer::pbrt

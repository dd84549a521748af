#pragma once

#include <optional>
#include <span>

#include "formats/pbrt/tokens.h"
#include "formats/pbrt/version.h"
#include "formats/spectra.h"

namespace lancer::pbrt {

struct Parameter {
  Token at;
  std::string_view type, name;
  std::vector<double> numbers;
  std::vector<Token> texts;
  const ColorSpace* color_space = nullptr;  ///< Null for sRGB.
  bool is_read = false;
};

/// The list that follows a statement, such as `"float radius" [2]`. A value of the wrong form is an
/// error, and `finish` warns of those that were never asked for.
class Parameters {
 public:
  explicit Parameters(const Tokens& tokens) : tokens_(&tokens) {}

  /// Takes the list that comes next.
  void read(Tokens& tokens);
  /// Whether an error ended `read`. Nothing more need be said of the statement.
  bool is_broken() const { return is_broken_; }

  /// The statement's type, such as "sphere".
  const Token& kind() const { return kind_; }
  void name_after(const Token& kind) { kind_ = kind; }
  const Tokens& tokens() const { return *tokens_; }

  void interpret_as(Version version, const ColorSpace* color_space);
  bool is_v3() const { return version_ == Version::v3; }
  /// Adds those of `defaults` that it lacks. They need not be asked for.
  void inherit(const Parameters& defaults);
  /// A list of those that have one of these names, which count as read here.
  Parameters select(std::span<const std::string_view> names);
  bool is_empty() const { return all_.empty(); }

  /// Null if it is absent. Only `find` counts it as read.
  const Parameter* peek(std::string_view name) const;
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
  /// The same for a light. pbrt-v4 scales one that is not RGB to a luminance of 1.
  std::optional<Rgb> emission(std::string_view name);

  /// Stops with an error that says what the parameter must be.
  [[noreturn]] void reject(std::string_view name, std::string_view requirement) const;
  /// For a name that nothing has. pbrt-v3 goes on without it, so there it is only a warning.
  void report_unknown(const Token& name, std::string_view what) const;
  void finish() const;

 private:
  /// Absent unless it is a spectrum, a black body or an illuminant.
  std::optional<Vec3> xyz_of(const Parameter& parameter) const;
  std::vector<double> read_spectrum_file(const Token& name) const;

  const Tokens* tokens_;
  Token kind_;
  std::vector<Parameter> all_;
  Version version_ = Version::v4;
  bool is_broken_ = false;
};

}  // namespace lancer::pbrt

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/diagnostics.h"

namespace lancer {

/// Reads a text of words, line by line, and writes it out again in its plainest spelling.
class Lines {
 public:
  Lines(const Source& source, Diagnostics& diagnostics)
      : source_(source), text_(source.text), diagnostics_(diagnostics) {}

  /// Goes to the first word of the next line that has one. False at the end of the text.
  bool next_line();
  /// Empty at the end of the line, or at a comment. A backslash joins a line to the next.
  std::string_view word();
  /// The same in lower case, valid until the next call.
  std::string_view keyword();
  /// All that is left of the line.
  std::string_view rest();
  /// Whether the text ends in this line, with no line end.
  bool is_unfinished_line() const;
  size_t position() const { return position_; }

  /// Reports the word unless it is a number within the limit.
  std::optional<double> number(std::string_view word) const;

  /// `at` is a part of the text.
  void error(std::string_view at, std::string message) const;
  [[noreturn]] void fail(std::string_view at, std::string message) const;
  std::string_view end() const { return text_.substr(text_.size()); }

  void write(std::string_view word) { plain_.append(word) += ' '; }
  /// Assimp needs a digit before the decimal point.
  void write_number(std::string_view word);
  void end_line();
  /// What was written. Throws `Error` if a fault was reported.
  std::string finish();

 private:
  void skip_spaces();

  const Source& source_;
  std::string_view text_;
  Diagnostics& diagnostics_;
  size_t position_ = 0;
  bool has_begun_ = false;
  std::string keyword_, plain_;
};

}  // namespace lancer

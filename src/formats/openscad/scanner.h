#pragma once

#include <optional>

#include "formats/openscad/node.h"

namespace lancer::openscad {

/// Reads the words and values of `.csg` text. Throws `Fault` at anything else.
class Scanner {
 public:
  explicit Scanner(std::string_view text);

  /// Where the next token starts.
  SourceOffset offset() const { return static_cast<SourceOffset>(position_); }
  bool at_end() const { return position_ == text_.size(); }

  /// Takes the character if it is next.
  bool accept(char mark);
  void expect(char mark);
  /// Empty if no word is next.
  std::string_view word();
  /// Takes `name =` if that is next, and returns the name.
  std::string_view label();
  Value value(int depth = 0);
  /// Takes a string that has no escapes, and whose last quote is the first that `follower` follows.
  /// Takes nothing if `limit` comes first.
  std::optional<std::string> verbatim_string(std::string_view follower, std::string_view limit);

  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  void advance_to(size_t position);
  Value list(int depth);
  std::string string();
  bool ends_argument(size_t position) const;

  std::string_view text_;
  size_t position_ = 0;
};

}  // namespace lancer::openscad

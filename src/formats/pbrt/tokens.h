#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"

namespace lancer::pbrt {

struct Token {
  enum class Kind : uint8_t { end, word, number, text, open_bracket, close_bracket };

  Kind kind = Kind::end;
  std::string_view text;  ///< Without its quotes.
  double number = 0;
  const Source* source = nullptr;
  SourceOffset offset = 0;
};

/// The tokens of a file and of those that it includes, and the place to report faults in them.
class Tokens {
 public:
  Tokens(const Source& main, Diagnostics& diagnostics);

  const Token& peek() const { return next_; }
  Token take();
  /// These two stop with an error if the next token is anything else.
  Token take_text(std::string_view what);
  /// With or without brackets around them.
  std::vector<double> take_numbers(size_t count, const Token& statement);

  /// Takes a file's name, and goes on in that file until it ends. Returns its path.
  std::filesystem::path include();

  /// pbrt looks for every file from the folder of the main one. Stops with an error if it is
  /// absent.
  std::filesystem::path find_file(const Token& name) const;

  /// Where the main file has got to.
  SourceOffset main_offset() const { return main_offset_; }

  [[noreturn]] void fail(const Token& at, std::string message) const;
  /// The message is its own topic, so each is given once.
  void warn(const Token& at, const std::string& message) const;

 private:
  struct Cursor {
    const Source* source;
    size_t position = 0;
  };

  Token scan();
  Token scan_word(Cursor& cursor, Token token) const;

  const Source& main_;
  Diagnostics& diagnostics_;
  std::deque<Source> included_;
  uint64_t included_bytes_ = 0;
  std::vector<Cursor> cursors_;
  Token next_;
  SourceOffset main_offset_ = 0;
};

}  // namespace lancer::pbrt

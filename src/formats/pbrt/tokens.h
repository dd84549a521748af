#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "formats/abandoned.h"

namespace lancer::pbrt {

struct Token {
  enum class Kind : uint8_t { end, word, number, text, open_bracket, close_bracket };

  Kind kind = Kind::end;
  std::string_view text;  ///< Without its quotes.
  double number = 0;
  const Source* source = nullptr;
  SourceOffset offset = 0;
};

/// The word that follows the last token of an imported file. No file can spell it.
inline constexpr std::string_view end_of_import = "end of Import";

/// The tokens of a file and of those that it includes, and the place to report faults in them.
class Tokens {
 public:
  Tokens(const Source& main, Diagnostics& diagnostics);

  const Token& peek() const { return next_; }
  Token take();
  /// Stops with an error if the next token is anything else.
  Token take_text(std::string_view what);
  /// All that come next, with or without brackets around them. None if a bracket is not closed.
  std::vector<double> take_numbers();

  /// Takes a file's name, and goes on in that file until it ends.
  void include(bool is_import);
  /// Goes on to the next statement.
  void skip_statement();

  /// pbrt looks for every file from the folder of the main one. Stops with an error if it is
  /// absent.
  std::filesystem::path find_file(const Token& name) const;
  /// All that it has found.
  std::vector<std::filesystem::path> files() const;

  /// For a word of the language, such as "sphere", whose case does not matter.
  Token in_lower_case(Token word) const;

  /// Where the main file has got to.
  SourceOffset main_offset() const { return main_offset_; }

  void error(const Token& at, std::string message) const;
  /// Reports an error, and throws `Abandoned`.
  [[noreturn]] void fail(const Token& at, std::string message) const;
  /// The same where reading cannot go on. It throws `Error`.
  [[noreturn]] void give_up(const Token& at, std::string message) const;
  /// The message is its own topic, so each is given once.
  void warn(const Token& at, const std::string& message) const;

 private:
  struct Cursor {
    const Source* source;
    size_t position = 0;
    bool is_import = false;
  };

  Token scan();
  Token scan_word(Cursor& cursor, Token token) const;

  const Source& main_;
  Diagnostics& diagnostics_;
  std::map<std::filesystem::path, Source> included_;
  std::set<const Source*> being_read_;
  uint64_t includes_ = 0, included_bytes_ = 0;
  mutable std::map<std::string_view, std::filesystem::path> found_files_;
  mutable std::set<std::string> lowered_words_;
  std::vector<Cursor> cursors_;
  Token next_;
  SourceOffset main_offset_ = 0;
};

}  // namespace lancer::pbrt

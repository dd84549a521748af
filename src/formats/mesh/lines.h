#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fast_float/fast_float.h>

#include "base/diagnostics.h"
#include "base/limits.h"
#include "base/text.h"

namespace lancer {

/// Reads a text of words, line by line. It keeps the faults that it finds until `report`, so that
/// threads can read parts of one source side by side.
class Lines {
 public:
  /// `text` is the whole lines of a source from `offset` on.
  explicit Lines(const std::string& text, SourceOffset offset = 0)
      : start_(text.data()), at_(start_), end_(start_ + text.size()), offset_(offset) {}

  /// Goes to the first word of the next line that has one. False at the end of the text.
  bool next_line() {
    if (has_begun_) skip_line();
    has_begun_ = true;
    for (;; skip_line()) {
      while (at_ < end_ && is_blank(*at_)) ++at_;
      if (at_ == end_ || *at_ != '#') return at_ < end_;
    }
  }

  /// Whether another word comes before the line's end or a comment.
  bool has_word() {
    while (*at_ == ' ') ++at_;
    if (is_blank(*at_) || *at_ == '\\') skip_odd_spaces();
    return !is_blank(*at_) && *at_ != '#';
  }

  /// Empty at the end of the line, or at a comment. A backslash joins a line to the next.
  std::string_view word() {
    has_word();
    const char* start = at_;
    while (!is_word_end(at_)) ++at_;
    return {start, at_};
  }

  /// All that is left of the line.
  std::string_view rest();

  /// The next word, or NaN if it is not a number within the limit.
  double number_or_nan() {
    has_word();
    double value = 0;
    const auto [stop, failure] = fast_float::from_chars(at_, end_, value);
    if (failure == std::errc{} && is_word_end(stop)) {
      at_ = stop;
    } else {
      value = oddly_spelt_number();
    }
    return std::abs(value) <= limits::magnitude ? value : std::nan("");
  }

  /// The next word. Unless that is a number within the limit, notes a fault and gives nothing.
  std::optional<double> number() {
    has_word();
    const char* start = at_;
    const double value = number_or_nan();
    if (!std::isnan(value)) return value;
    reject_number({start, at_});
    return std::nullopt;
  }

  /// The same, and quicker where it is all digits.
  std::optional<double> likely_whole_number() {
    has_word();
    const char* start = at_;
    const int64_t value = digits();
    if (at_ > start && is_word_end(at_)) return static_cast<double>(value);
    at_ = start;
    return number();
  }

  /// Takes the digits that come next, within a word. Past ten it leaves the rest.
  int64_t digits() {
    int64_t value = 0;
    for (int left = 10; left > 0 && *at_ >= '0' && *at_ <= '9'; --left)
      value = 10 * value + (*at_++ - '0');
    return value;
  }

  /// Takes the next character if it is `c`.
  bool skip(char c) {
    if (*at_ != c) return false;
    ++at_;
    return true;
  }

  bool is_at_word_end() const { return is_word_end(at_); }
  /// Whether the text ends in this line, with no line end.
  bool is_unfinished_line() const;
  const char* place() const { return at_; }

  /// In the source, of a place in the text.
  SourceOffset offset_of(const char* at) const {
    return offset_ + static_cast<SourceOffset>(at - start_);
  }
  SourceOffset offset() const { return offset_of(at_); }

  void error(const char* at, std::string message);
  bool has_faults() const { return !faults_.empty(); }
  /// Hands over the faults.
  void report(const Source& source, Diagnostics& diagnostics);

 private:
  /// Control characters count, such as the one that DOS ends a file with, and a string's last zero.
  static constexpr bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
  static constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
  static constexpr bool is_word_end(const char* at) {
    return is_blank(*at) || *at == '#' || (*at == '\\' && is_line_end(at[1]));
  }

  void skip_line() {
    if (*at_ != '\n') rest();
  }
  void skip_odd_spaces();
  double oddly_spelt_number();
  void reject_number(std::string_view word);

  const char *start_, *at_, *end_;
  SourceOffset offset_;
  bool has_begun_ = false;
  std::vector<std::pair<SourceOffset, std::string>> faults_;
};

/// For a fault that nothing can be read past.
[[noreturn]] void fail_at(const Source& source, SourceOffset at, std::string message,
                          Diagnostics& diagnostics);

}  // namespace lancer

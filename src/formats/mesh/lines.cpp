#include "formats/mesh/lines.h"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "formats/text.h"

namespace lancer {
namespace {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
/// Control characters count, such as the one that DOS ends a file with.
constexpr bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

}  // namespace

bool Lines::next_line() {
  if (std::exchange(has_begun_, true)) rest();
  while (true) {
    while (position_ < text_.size() && is_blank(text_[position_])) ++position_;
    if (position_ == text_.size()) return false;
    if (text_[position_] != '#') return true;
    rest();
  }
}

void Lines::skip_spaces() {
  while (position_ < text_.size()) {
    const char c = text_[position_];
    if (c == '\\' && is_line_end(source_.text[position_ + 1])) {
      position_ += text_.substr(position_ + 1).starts_with("\r\n") ? 3 : 2;
    } else if (is_blank(c) && !is_line_end(c)) {
      ++position_;
    } else {
      return;
    }
  }
}

std::string_view Lines::word() {
  skip_spaces();
  const size_t start = position_;
  while (position_ < text_.size() && !is_blank(text_[position_]) && text_[position_] != '#' &&
         (text_[position_] != '\\' || !is_line_end(source_.text[position_ + 1])))
    ++position_;
  return text_.substr(start, position_ - start);
}

std::string_view Lines::keyword() {
  keyword_ = word();
  for (char& c : keyword_) c = lower_case(c);
  return keyword_;
}

std::string_view Lines::rest() {
  const size_t start = position_;
  while (position_ < text_.size() && !is_line_end(text_[position_])) ++position_;
  return trim(text_.substr(start, position_ - start));
}

bool Lines::is_unfinished_line() const {
  return std::ranges::none_of(text_.substr(position_), is_line_end);
}

std::optional<double> Lines::number(std::string_view word) const {
  const std::optional<double> value = parse_number(word);
  if (value && std::abs(*value) <= limits::magnitude) return value;
  if (word.empty()) {
    error(word, is_unfinished_line() ? "a number is missing here; the file may be cut short"
                                     : "a number is missing here");
  } else {
    error(word, fmt::format("'{:.40}' is not a number between -1e15 and 1e15", word));
  }
  return std::nullopt;
}

void Lines::error(std::string_view at, std::string message) const {
  diagnostics_.error(source_, static_cast<SourceOffset>(at.data() - text_.data()),
                     std::move(message));
}

void Lines::fail(std::string_view at, std::string message) const {
  error(at, std::move(message));
  throw Error("it cannot be read past that error");
}

void Lines::write_number(std::string_view word) {
  if (word.starts_with('.') || word.starts_with(',')) plain_ += '0';
  write(word);
}

void Lines::end_line() {
  if (plain_.ends_with(' ')) plain_.back() = '\n';
}

std::string Lines::finish() {
  diagnostics_.stop_on_errors(source_);
  return std::move(plain_);
}

}  // namespace lancer

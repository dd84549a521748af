#include "formats/openscad/scanner.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "formats/openscad/report.h"

namespace lancer::openscad {
namespace {

constexpr std::string_view spaces = " \t\r\n\f\x1a";
constexpr std::string_view word_characters =
    "abcdefghijklmnopqrstuvwxyz_$ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// Nothing if `text` cannot have been escaped: it has a bare quote or an unknown escape.
std::optional<std::string> unescape(std::string_view text) {
  constexpr std::string_view escapes = "\"\\nrt";
  constexpr std::string_view meanings = "\"\\\n\r\t";
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') return std::nullopt;
    if (text[i] != '\\') {
      result += text[i];
      continue;
    }
    const size_t escape = ++i < text.size() ? escapes.find(text[i]) : std::string_view::npos;
    if (escape == std::string_view::npos) return std::nullopt;
    result += meanings[escape];
  }
  return result;
}

}  // namespace

Scanner::Scanner(std::string_view text) : text_(text) { advance_to(0); }

void Scanner::advance_to(size_t position) {
  while (true) {
    position_ = std::min(text_.find_first_not_of(spaces, position), text_.size());
    const std::string_view rest = text_.substr(position_);
    if (rest.starts_with("//")) {
      position = text_.find_first_of("\r\n", position_);
    } else if (rest.starts_with("/*")) {
      position = text_.find("*/", position_ + 2);
      if (position == std::string_view::npos) throw Fault(offset(), "this comment never ends");
      position += 2;
    } else {
      return;
    }
  }
}

bool Scanner::accept(char mark) {
  if (at_end() || text_[position_] != mark) return false;
  advance_to(position_ + 1);
  return true;
}

void Scanner::expect(char mark) {
  if (!accept(mark)) fail_expecting(fmt::format("'{}'", mark));
}

void Scanner::fail_expecting(std::string_view what) const {
  throw Fault(offset(), at_end() ? fmt::format("expected {}, but the file is cut short", what)
                                 : fmt::format("expected {}; if this file is written in OpenSCAD's "
                                               "full language, its name must end in .scad",
                                               what));
}

std::string_view Scanner::word() {
  const std::string_view found =
      text_.substr(position_, text_.find_first_not_of(word_characters, position_) - position_);
  advance_to(position_ + found.size());
  return found;
}

std::string_view Scanner::label() {
  const size_t start = position_;
  const std::string_view name = word();
  if (!name.empty() && accept('=')) return name;
  position_ = start;
  return {};
}

Value Scanner::value(int depth) {
  if (accept('[')) return list(depth + 1);
  if (!at_end() && text_[position_] == '"') return {string()};
  double number = 0;
  const char* first = text_.data() + position_;
  const char* last = fast_float::from_chars(first, text_.data() + text_.size(), number).ptr;
  if (last != first) {
    advance_to(position_ + (last - first));
    return {number};
  }
  const size_t start = position_;
  const std::string name = lower_case(word());
  if (name == "true" || name == "false") return {name == "true"};
  if (name == "undef") return {};
  position_ = start;
  fail_expecting("a number, a string, a list, true, false or undef");
}

Value Scanner::list(int depth) {
  if (depth > limits::list_nesting)
    throw Fault(offset(), fmt::format("lists nest over {} deep", limits::list_nesting));
  std::vector<Value> items;
  while (!accept(']')) {
    if (!items.empty() && !accept(',')) fail_expecting("',' or ']'");
    items.push_back(value(depth));
  }
  return {std::move(items)};
}

std::optional<std::string> Scanner::verbatim_string(std::string_view follower,
                                                    std::string_view limit) {
  if (at_end() || text_[position_] != '"') return std::nullopt;
  const std::string_view rest = text_.substr(position_ + 1);
  const size_t end = rest.substr(0, rest.find(limit)).find('"' + std::string(follower));
  if (end == std::string_view::npos) return std::nullopt;
  advance_to(position_ + end + 2);
  return std::string(rest.substr(0, end));
}

/// A quote may be bare, so only what follows it tells whether it is the last one.
std::string Scanner::string() {
  size_t end = position_;
  do {
    end = text_.find('"', end + 1);
    if (end == std::string_view::npos) throw Fault(offset(), "this string never ends");
  } while (!ends_argument(end + 1));
  const std::string_view inside = text_.substr(position_ + 1, end - position_ - 1);
  advance_to(end + 1);
  return unescape(inside).value_or(std::string(inside));
}

bool Scanner::ends_argument(size_t position) const {
  const auto next_after = [&](std::string_view skipped) {
    position = std::min(text_.find_first_not_of(skipped, position), text_.size());
    return position < text_.size() ? text_[position] : '\0';
  };
  const char mark = next_after(spaces);
  if (mark != ')' && mark != ',' && mark != ']') return false;
  ++position;
  const char following = next_after(spaces);
  if (mark == ')') return following == ';' || following == '{';
  if (mark == ']') return following == ',' || following == ']';
  next_after(word_characters);
  return next_after(spaces) == '=';
}

}  // namespace lancer::openscad

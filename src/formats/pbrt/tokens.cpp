#include "formats/pbrt/tokens.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include "base/files.h"
#include "base/limits.h"

namespace lancer::pbrt {
namespace {

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

size_t skip_blanks(std::string_view text, size_t position) {
  if (position == 0 && text.starts_with("\xef\xbb\xbf")) position = 3;
  while (position < text.size() && (is_space(text[position]) || text[position] == '#')) {
    position = text[position] == '#' ? std::min(text.find_first_of("\r\n", position), text.size())
                                     : position + 1;
  }
  return position;
}

}  // namespace

Tokens::Tokens(const Source& main, Diagnostics& diagnostics)
    : main_(main), diagnostics_(diagnostics), cursors_{{&main}}, next_(scan()) {}

Token Tokens::take() {
  const Token taken = next_;
  if (taken.source == &main_ && taken.kind == Token::Kind::word) main_offset_ = taken.offset;
  next_ = scan();
  return taken;
}

Token Tokens::take_text(std::string_view what) {
  if (next_.kind != Token::Kind::text)
    fail(next_, fmt::format("expected {} in double quotes", what));
  return take();
}

std::vector<double> Tokens::take_numbers(size_t count, const Token& statement) {
  const bool bracketed = next_.kind == Token::Kind::open_bracket;
  if (bracketed) take();
  std::vector<double> numbers;
  while (next_.kind == Token::Kind::number) numbers.push_back(take().number);
  if (numbers.size() != count || (bracketed && take().kind != Token::Kind::close_bracket)) {
    fail(statement, fmt::format("{} needs {} numbers", statement.text, count));
  }
  return numbers;
}

std::filesystem::path Tokens::include() {
  const Token name = next_;
  if (name.kind != Token::Kind::text) fail(name, "expected a file's name in double quotes");
  const std::filesystem::path path = find_file(name);
  if (path.extension() == ".gz")
    fail(name, "this file is compressed; unpack it with gunzip, and name the result here");
  for (const Cursor& open : cursors_) {
    if (equivalent(open.source->path, path)) fail(name, "this file includes itself");
  }
  try {
    included_.push_back({path, read_file(path, limits::scene_file_bytes)});
  } catch (const Error& failure) {
    fail(name, failure.what());
  }
  included_bytes_ += included_.back().text.size();
  if (included_.size() > limits::included_files || included_bytes_ > limits::scene_file_bytes) {
    fail(name, fmt::format("a scene may include at most {} files, of {} bytes in all",
                           limits::included_files, limits::scene_file_bytes));
  }
  cursors_.push_back({&included_.back()});
  next_ = scan();
  return path;
}

std::filesystem::path Tokens::find_file(const Token& name) const {
  try {
    return find_referenced_file(name.text, main_.path);
  } catch (const Error& failure) {
    fail(name, failure.what());
  }
}

void Tokens::fail(const Token& at, std::string message) const {
  diagnostics_.error(*at.source, at.offset, std::move(message));
  throw Error(fmt::format("{} has an error", at.source->path.string()));
}

void Tokens::warn(const Token& at, const std::string& message) const {
  diagnostics_.warn_once(message, *at.source, at.offset, message);
}

Token Tokens::scan() {
  while (true) {
    Cursor& cursor = cursors_.back();
    const std::string_view text = cursor.source->text;
    const size_t start = cursor.position = skip_blanks(text, cursor.position);
    Token token{.source = cursor.source, .offset = static_cast<SourceOffset>(start)};
    if (start == text.size()) {
      if (cursors_.size() == 1) return token;
      cursors_.pop_back();
      continue;
    }
    if (text[start] == '[' || text[start] == ']') {
      token.kind =
          text[cursor.position++] == '[' ? Token::Kind::open_bracket : Token::Kind::close_bracket;
      return token;
    }
    if (text[start] != '"') return scan_word(cursor, token);
    const size_t end = text.find_first_of("\"\n", start + 1);
    if (end == std::string_view::npos || text[end] != '"')
      fail(token, "this quote is not closed on its line");
    token.kind = Token::Kind::text;
    token.text = text.substr(start + 1, end - start - 1);
    cursor.position = end + 1;
    return token;
  }
}

Token Tokens::scan_word(Cursor& cursor, Token token) const {
  const std::string& text = cursor.source->text;
  const char* begin = text.data() + cursor.position;
  const char* end = std::find_if(begin, text.data() + text.size(), [](char c) {
    return is_space(c) || c == '"' || c == '[' || c == ']' || c == '#';
  });
  cursor.position = end - text.data();
  token.text = {begin, end};
  const bool is_word = (*begin >= 'A' && *begin <= 'Z') || (*begin >= 'a' && *begin <= 'z');
  token.kind = is_word ? Token::Kind::word : Token::Kind::number;
  if (is_word) return token;
  const fast_float::parse_options options(fast_float::chars_format::general |
                                          fast_float::chars_format::allow_leading_plus);
  const auto [stop, failure] = fast_float::from_chars_advanced(begin, end, token.number, options);
  if (failure != std::errc{} || stop != end || !(std::abs(token.number) <= limits::magnitude)) {
    fail(token, fmt::format("'{:.40}' is not a number between -1e15 and 1e15", token.text));
  }
  return token;
}

}  // namespace lancer::pbrt

#include "formats/pbrt/tokens.h"

#include <array>
#include <cmath>
#include <ranges>

#include <fmt/format.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/references.h"
#include "base/text.h"
#include "formats/text.h"

namespace lancer::pbrt {
namespace {

constexpr auto statements = std::to_array<std::string_view>({"Accelerator",
                                                             "ActiveTransform",
                                                             "AreaLightSource",
                                                             "Attribute",
                                                             "AttributeBegin",
                                                             "AttributeEnd",
                                                             "Camera",
                                                             "ColorSpace",
                                                             "ConcatTransform",
                                                             "CoordinateSystem",
                                                             "CoordSysTransform",
                                                             "Film",
                                                             "Identity",
                                                             "Import",
                                                             "Include",
                                                             "Integrator",
                                                             "LightSource",
                                                             "LookAt",
                                                             "MakeNamedMaterial",
                                                             "MakeNamedMedium",
                                                             "Material",
                                                             "MediumInterface",
                                                             "NamedMaterial",
                                                             "ObjectBegin",
                                                             "ObjectEnd",
                                                             "ObjectInstance",
                                                             "Option",
                                                             "PixelFilter",
                                                             "ReverseOrientation",
                                                             "Rotate",
                                                             "Sampler",
                                                             "Scale",
                                                             "Shape",
                                                             "Texture",
                                                             "Transform",
                                                             "TransformBegin",
                                                             "TransformEnd",
                                                             "TransformTimes",
                                                             "Translate",
                                                             "WorldBegin",
                                                             "WorldEnd",
                                                             end_of_import});

/// Control characters count, such as the one that DOS ends a file with.
constexpr bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }

size_t skip_blanks(std::string_view text, size_t position) {
  while (position < text.size() && (is_space(text[position]) || text[position] == '#')) {
    position = text[position] == '#' ? std::min(text.find_first_of("\r\n", position), text.size())
                                     : position + 1;
  }
  return position;
}

/// Where the string that starts at `position` is closed, or else its line ends.
size_t end_of_string(std::string_view text, size_t position) {
  while (position < text.size() && text[position] != '"' && text[position] != '\n') {
    const std::string_view pair = text.substr(position, 2);
    position += pair == R"(\")" || pair == R"(\\)" ? 2 : 1;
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

std::vector<double> Tokens::take_numbers() {
  const bool bracketed = next_.kind == Token::Kind::open_bracket;
  if (bracketed) take();
  std::vector<double> numbers;
  while (next_.kind == Token::Kind::number) numbers.push_back(take().number);
  if (bracketed && next_.kind != Token::Kind::close_bracket) return {};
  if (bracketed) take();
  return numbers;
}

void Tokens::include(bool is_import) {
  const Token name = next_;
  if (name.kind != Token::Kind::text) fail(name, "expected a file's name in double quotes");
  const std::filesystem::path path = find_file(name);
  if (!included_.contains(path)) {
    if (lower_case(path.extension().string()) == ".gz")
      fail(name, "this file is compressed; unpack it with gunzip, and name the result here");
    if (equivalent(path, main_.path)) fail(name, "this file includes itself");
    try {
      included_[path] = read_text_file(path);
    } catch (const Error& failure) {
      fail(name, failure.what());
    }
  }
  const Source& source = included_[path];
  if (!being_read_.insert(&source).second) fail(name, "this file includes itself");
  included_bytes_ += source.text.size();
  if (++includes_ > limits::included_files || included_bytes_ > limits::scene_file_bytes) {
    give_up(name, fmt::format("a scene may include at most {} files, of {} bytes in all",
                              limits::included_files, limits::scene_file_bytes));
  }
  cursors_.push_back({.source = &source, .is_import = is_import});
  next_ = scan();
}

void Tokens::skip_statement() {
  while (next_.kind != Token::Kind::end &&
         (next_.kind != Token::Kind::word || std::ranges::count(statements, next_.text) == 0))
    take();
}

std::filesystem::path Tokens::find_file(const Token& name) const {
  if (const auto known = found_files_.find(name.text); known != found_files_.end())
    return known->second;
  try {
    const std::filesystem::path path = find_referenced_file(name.text, main_.path);
    require_file(path);
    return found_files_[name.text] = path;
  } catch (const Error& failure) {
    fail(name, failure.what());
  }
}

std::vector<std::filesystem::path> Tokens::files() const {
  const auto paths = std::views::values(found_files_);
  return {paths.begin(), paths.end()};
}

Token Tokens::in_lower_case(Token word) const {
  word.text = *lowered_words_.insert(lower_case(trim(word.text))).first;
  return word;
}

void Tokens::error(const Token& at, std::string message) const {
  diagnostics_.error(*at.source, at.offset, std::move(message));
}

void Tokens::fail(const Token& at, std::string message) const {
  error(at, std::move(message));
  throw Abandoned();
}

void Tokens::give_up(const Token& at, std::string message) const {
  error(at, std::move(message));
  throw Error(fmt::format("{} cannot be read past that error", at.source->path.string()));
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
      being_read_.erase(cursor.source);
      const bool is_import = cursor.is_import;
      cursors_.pop_back();
      if (!is_import) continue;
      token.kind = Token::Kind::word;
      token.text = end_of_import;
      return token;
    }
    if (text[start] == '[' || text[start] == ']') {
      token.kind =
          text[cursor.position++] == '[' ? Token::Kind::open_bracket : Token::Kind::close_bracket;
      return token;
    }
    if (text[start] != '"') return scan_word(cursor, token);
    const size_t end = end_of_string(text, start + 1);
    if (end == text.size() || text[end] != '"')
      give_up(token, "this quote is not closed on its line; the file may be cut short");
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
  const auto is = [&](std::string_view word) { return equal_ignoring_case(word, token.text); };
  if (lower_case(*begin) >= 'a' && lower_case(*begin) <= 'z' && !is("nan") && !is("inf") &&
      !is("infinity")) {
    token.kind = Token::Kind::word;
    if (const auto* known = std::ranges::find_if(statements, is); known != statements.end())
      token.text = *known;
    return token;
  }
  token.kind = Token::Kind::number;
  token.number = parse_number(token.text).value_or(std::nan(""));
  if (std::abs(token.number) <= limits::magnitude) return token;
  error(token, fmt::format("'{:.40}' is not a number between -1e15 and 1e15", token.text));
  token.number = 1;  // So that the rest of the statement can be checked.
  return token;
}

}  // namespace lancer::pbrt

#include "formats/text.h"

#include <charconv>
#include <cmath>
#include <fstream>

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <iconv.h>
#include <pugixml.hpp>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"

namespace lancer {
namespace {

constexpr size_t start_bytes = 200;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

pugi::xml_encoding encoding_of(std::string_view bytes) {
  return pugi::xml_document()
      .load_buffer(std::to_address(bytes.begin()), std::min(bytes.size(), start_bytes))
      .encoding;
}

const char* iconv_name(pugi::xml_encoding encoding) {
  switch (encoding) {
    case pugi::encoding_utf16_le:
      return "UTF-16LE";
    case pugi::encoding_utf16_be:
      return "UTF-16BE";
    case pugi::encoding_utf32_le:
      return "UTF-32LE";
    case pugi::encoding_utf32_be:
      return "UTF-32BE";
    default:
      return "ISO-8859-1";
  }
}

}  // namespace

Source decode_text(const std::filesystem::path& path, std::string bytes) {
  const pugi::xml_encoding encoding = encoding_of(bytes);
  if (encoding != pugi::encoding_utf8) {
    std::string text(2 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    size_t unread = bytes.size();
    size_t room = text.size();
    iconv_t converter = iconv_open("UTF-8", iconv_name(encoding));
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread > 0)
      throw Error(fmt::format("{} is not valid {}; it may be cut short", path.string(),
                              iconv_name(encoding)));
    text.resize(text.size() - room);
    bytes = std::move(text);
  }
  if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
  return {path, std::move(bytes)};
}

std::string read_start(const std::filesystem::path& path) { return read_start(path, start_bytes); }

std::string read_start(const std::filesystem::path& path, size_t bytes) {
  std::string start(bytes, '\0');
  start.resize(std::ifstream(path, std::ios::binary).read(start.data(), bytes).gcount());
  return start;
}

bool is_plain_text(std::string_view start) {
  return encoding_of(start) == pugi::encoding_utf8 && !start.starts_with(byte_order_mark);
}

Source read_text_file(const std::filesystem::path& path) {
  return decode_text(path, read_file(path, limits::scene_file_bytes));
}

std::optional<double> parse_number(std::string_view text) {
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus,
      text.find(',') == std::string_view::npos ? '.' : ',');
  double value = 0;
  const char* begin = std::to_address(text.begin());
  const char* end = begin + text.size();
  const auto [stop, failure] = fast_float::from_chars_advanced(begin, end, value, options);
  return failure == std::errc{} && stop == end && std::isfinite(value) ? std::optional(value)
                                                                       : std::nullopt;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size())))
    words.push_back(text.substr(0, text.find_first_of(" \t\r\n")));
  return words;
}

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

Rgb unpack_color(uint32_t bits) {
  const auto byte = [&](unsigned shift) { return static_cast<float>(bits >> shift & 255U) / 255; };
  return {byte(16), byte(8), byte(0)};
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = &text[i] + 1;
    const bool is_escape = text[i] == '%' && i + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[i];
    if (is_escape) i += 2;
  }
  return decoded;
}

}  // namespace lancer

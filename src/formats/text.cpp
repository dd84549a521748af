#include "formats/text.h"

#include <cmath>

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <iconv.h>
#include <pugixml.hpp>

#include "base/files.h"
#include "base/limits.h"

namespace lancer {
namespace {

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
  constexpr size_t declaration_reach = 200;
  const pugi::xml_encoding encoding =
      pugi::xml_document()
          .load_buffer(bytes.data(), std::min(bytes.size(), declaration_reach))
          .encoding;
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
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
  return {path, std::move(bytes)};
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

}  // namespace lancer

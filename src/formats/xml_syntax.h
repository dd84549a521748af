#pragma once

#include <string_view>

#include <pugixml.hpp>

namespace lancer {

/// What is wrong where pugixml stopped in `text`, and how to mend it.
inline const char* explain_syntax(const pugi::xml_parse_result& result, std::string_view text) {
  const size_t at = result.offset;
  if (at + 1 >= text.size() || text.find('>', at) == std::string_view::npos)
    return "the file ends before its elements are closed; it may be cut short";
  if (result.status == pugi::status_end_element_mismatch) {
    return "this closing tag does not match the open element; look above for a missing '/>' or "
           "closing tag";
  }
  if (result.status == pugi::status_bad_attribute)
    return "this attribute is malformed; write name=\"value\"";
  return "this is not well-formed XML; look for a missing quote, '<' or '>'";
}

}  // namespace lancer

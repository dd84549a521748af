#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "base/diagnostics.h"

namespace lancer::scn {

/// A part of a source that has been parsed in place, and is valid for one call of a handler.
struct XmlWindow {
  const Source& source;
  Diagnostics& diagnostics;
  const char* start;  ///< Where the source's byte at `start_offset` lies.
  size_t start_offset;

  /// The place in the source of a name or value that pugixml returned.
  SourceOffset offset_of(const char* text) const {
    return static_cast<SourceOffset>(start_offset + (text - start));
  }
};

/// Receives a document in order. A container, which may hold any amount, is opened, given its
/// children and closed. Any other element arrives whole.
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  virtual bool is_container(std::string_view name) const = 0;
  virtual void open(pugi::xml_node container, const XmlWindow& window) = 0;
  virtual void element(pugi::xml_node element, const XmlWindow& window) = 0;
  virtual void close() = 0;
};

/// Parses `source` a window at a time, since a whole tree takes five times the memory of its text.
/// A syntax error is reported, and then thrown as `Error`.
void stream_xml(const Source& source, Diagnostics& diagnostics, XmlHandler& handler,
                size_t window_bytes = size_t{1} << 16U);

}  // namespace lancer::scn

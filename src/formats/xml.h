#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace lancer {

/// A start tag, which is valid for one call of a handler. Its strings are UTF-8.
struct XmlTag {
  const char* name;
  const char* const* attributes;  ///< A name and its value in turn, up to a null.
  size_t offset;                  ///< Of its '<', in bytes.
  size_t line = 0;
};

/// Receives a document in order.
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  virtual void start(const XmlTag& tag) = 0;
  virtual void end() = 0;
  /// Any piece of the text between tags, unless it is blank.
  virtual void text(std::string_view /*piece*/) {}
};

struct XmlFault {
  size_t line;
  std::string message;
};

/// Streams a document through expat, which reads ahead on another thread. `next_block` gives its
/// bytes, and then none. Without an `encoding`, the document says its own. If it is not
/// well-formed, the handler gets what comes before the fault.
std::optional<XmlFault> parse_xml(const std::function<std::string_view()>& next_block,
                                  XmlHandler& handler, const char* encoding = nullptr);

}  // namespace lancer

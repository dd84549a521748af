#pragma once

#include <functional>

#include <pugixml.hpp>

#include "formats/scn/xml_tree.h"

namespace lancer::scn {

/// Receives a document in order. A container, which may hold any amount, is opened, given its
/// children and closed. Any other element arrives whole, as the first node of a tree.
class ElementHandler {
 public:
  virtual ~ElementHandler() = default;
  virtual bool is_container(std::string_view name) const = 0;
  virtual void open(const XmlTree& container) = 0;
  virtual void element(const XmlTree& element) = 0;
  virtual void close() = 0;
};

/// Gives a handler an element that pugixml has parsed, and all that it holds.
void replay(pugi::xml_node top, XmlHandler& handler);

/// Streams `source` to the handler that `begin` gives. If it turns out not to be well-formed, as
/// what people type often is not, `begin` is called again and it is read more forgivingly.
/// A syntax error that remains is reported, and then thrown as `Error`.
void read_xml(const Source& source, Diagnostics& diagnostics,
              const std::function<ElementHandler&()>& begin);

}  // namespace lancer::scn

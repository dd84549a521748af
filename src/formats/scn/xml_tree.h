#pragma once

#include <span>
#include <string_view>

#include "base/diagnostics.h"
#include "formats/xml.h"

namespace lancer::scn {

/// One element and all that it holds. Its arrays are used again for the next element.
class XmlTree final : public XmlHandler {
 public:
  /// A run of the tree's own text.
  struct Text {
    size_t start, size;
  };
  struct Attribute {
    Text name, value;
  };
  /// Its children follow it, each with all of its own, up to `end`.
  struct Node {
    Text name;
    SourceOffset offset = 0;
    uint32_t parent = 0, end = 0;
    uint32_t first_attribute = 0, attribute_count = 0;
    bool has_digits_in_text = false;
  };

  XmlTree(const Source& from, Diagnostics& to) : source(from), diagnostics(to) {}

  void clear();
  bool is_open() const { return !nodes_.empty() && nodes_[0].end == 0; }
  void start(const XmlTag& tag) override;
  void end() override;
  void text(std::string_view piece) override;

  const Node& operator[](uint32_t node) const { return nodes_[node]; }
  std::string_view operator[](Text text) const { return {text_.data() + text.start, text.size}; }
  std::span<const Attribute> attributes(uint32_t node) const {
    return std::span(attributes_)
        .subspan(nodes_[node].first_attribute, nodes_[node].attribute_count);
  }

  struct Places {
    SourceOffset name, value;
  };
  /// Where one of a node's attributes is in the source. It takes a search.
  Places places_of(uint32_t node, const Attribute& attribute) const;

  const Source& source;
  Diagnostics& diagnostics;
  std::string_view container;  ///< The name of the first node's parent.

 private:
  Text keep(std::string_view text);

  std::vector<Node> nodes_;
  std::vector<Attribute> attributes_;
  std::string text_;
  uint32_t open_ = 0;
};

}  // namespace lancer::scn

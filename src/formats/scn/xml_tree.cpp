#include "formats/scn/xml_tree.h"

#include <algorithm>

namespace lancer::scn {

void XmlTree::clear() {
  nodes_.clear();
  attributes_.clear();
  text_.clear();
  open_ = 0;
}

XmlTree::Text XmlTree::keep(std::string_view text) {
  text_ += text;
  return {text_.size() - text.size(), text.size()};
}

void XmlTree::start(const XmlTag& tag) {
  Node node{.name = keep(tag.name),
            .offset = static_cast<SourceOffset>(tag.offset),
            .parent = open_,
            .first_attribute = static_cast<uint32_t>(attributes_.size())};
  for (const char* const* pair = tag.attributes; *pair != nullptr; pair += 2) {
    attributes_.push_back({keep(pair[0]), keep(pair[1])});
    ++node.attribute_count;
  }
  open_ = static_cast<uint32_t>(nodes_.size());
  nodes_.push_back(node);
}

void XmlTree::end() {
  nodes_[open_].end = static_cast<uint32_t>(nodes_.size());
  open_ = nodes_[open_].parent;
}

void XmlTree::text(std::string_view piece) {
  if (std::ranges::any_of(piece, [](char c) { return c >= '0' && c <= '9'; }))
    nodes_[open_].has_digits_in_text = true;
}

XmlTree::Places XmlTree::places_of(uint32_t node, const Attribute& attribute) const {
  const std::string_view text = source.text;
  const SourceOffset start = nodes_[node].offset;
  size_t after = start + 1 + nodes_[node].name.size;
  for (const Attribute& each : attributes(node)) {
    const size_t quote = text.find_first_of("'\"", after);
    if (quote == std::string_view::npos) break;
    if (&each == &attribute) {
      return {static_cast<SourceOffset>(text.find_first_not_of(" \t\r\n", after)),
              static_cast<SourceOffset>(quote + 1)};
    }
    after = text.find(text[quote], quote + 1) + 1;
  }
  return {start, start};
}

}  // namespace lancer::scn

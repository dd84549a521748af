#include "formats/scn/xml_reader.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/xml_syntax.h"

namespace lancer::scn {
namespace {

/// Gathers each element that is not a container.
class Gatherer final : public XmlHandler {
 public:
  Gatherer(const Source& source, Diagnostics& diagnostics, ElementHandler& handler)
      : handler_(handler), tree_(source, diagnostics) {}

  void start(const XmlTag& tag) override {
    const bool is_inner = tree_.is_open();
    if (!is_inner) tree_.clear();
    tree_.start(tag);
    if (is_inner || !handler_.is_container(tag.name)) return;
    tree_.end();
    handler_.open(tree_);
    containers_.emplace_back(tag.name);
  }

  void end() override {
    if (!tree_.is_open()) {
      containers_.pop_back();
      handler_.close();
      return;
    }
    tree_.end();
    if (tree_.is_open()) return;
    tree_.container = containers_.empty() ? std::string_view{} : containers_.back();
    handler_.element(tree_);
  }

  void text(std::string_view piece) override {
    if (tree_.is_open()) tree_.text(piece);
  }

 private:
  ElementHandler& handler_;
  XmlTree tree_;
  std::vector<std::string> containers_;
};

/// Returns whether it is well-formed.
bool stream(std::string_view text, XmlHandler& handler) {
  constexpr size_t block_bytes = size_t{1} << 18U;
  const auto next_block = [&] {
    const std::string_view block = text.substr(0, block_bytes);
    text.remove_prefix(block.size());
    return block;
  };
  return !parse_xml(next_block, handler, "UTF-8");
}

std::pair<size_t, const char*> explain(const pugi::xml_parse_result& result,
                                       std::string_view text) {
  if (text.substr(0, 256).find('\0') != std::string_view::npos)
    return {
        0,
        "this is not text, so it is another program's file; a Lancer scene is <Scene>...</Scene>"};
  if (result.status == pugi::status_no_document_element || !trim(text).starts_with('<')) {
    return {0,
            "this does not start with an XML element; a Lancer scene is <Scene>...</Scene>, so "
            "this file is empty or is another program's"};
  }
  return {result.offset, explain_syntax(result, text)};
}

/// pugixml takes "--" in a comment, a bare '&', Latin-1 and the like, but needs the whole tree.
void read_forgivingly(const Source& source, Diagnostics& diagnostics, XmlHandler& handler) {
  require_memory(5 * static_cast<double>(source.text.size()),
                 source.path.string() + ", which is not well-formed XML,");
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      source.text.data(), source.text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    const auto [at, message] = explain(result, source.text);
    diagnostics.error(source, static_cast<SourceOffset>(at), message);
    diagnostics.stop_on_errors(source);
  }
  for (const pugi::xml_node node : document.children()) replay(node, handler);
}

}  // namespace

void replay(pugi::xml_node top, XmlHandler& handler) {
  std::vector<const char*> attributes;
  const auto start = [&](pugi::xml_node node) {
    attributes.clear();
    for (const pugi::xml_attribute attribute : node.attributes())
      attributes.insert(attributes.end(), {attribute.name(), attribute.value()});
    attributes.push_back(nullptr);
    handler.start({node.name(), attributes.data(), static_cast<size_t>(node.offset_debug() - 1)});
  };
  for (pugi::xml_node node = top;; node = node.next_sibling()) {
    for (;; node = node.first_child()) {
      node.type() == pugi::node_element ? start(node) : handler.text(node.value());
      if (node.first_child().empty()) break;
    }
    for (;; node = node.parent()) {
      if (node.type() == pugi::node_element) handler.end();
      if (node == top) return;
      if (!node.next_sibling().empty()) break;
    }
  }
}

void read_xml(const Source& source, Diagnostics& diagnostics,
              const std::function<ElementHandler&()>& begin) {
  const Diagnostics before = diagnostics;
  if (Gatherer gatherer(source, diagnostics, begin()); stream(source.text, gatherer)) return;
  diagnostics = before;
  Gatherer gatherer(source, diagnostics, begin());
  read_forgivingly(source, diagnostics, gatherer);
}

}  // namespace lancer::scn

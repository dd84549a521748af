#include "formats/scn/element_writer.h"

#include "base/text.h"

namespace lancer::scn {
namespace {

bool is_spacing(pugi::xml_node node) {
  return node.type() == pugi::node_pcdata && trim(node.value()).empty();
}

}  // namespace

pugi::xml_node ElementWriter::find(std::string_view name) const {
  pugi::xml_node node = node_.last_child();
  while (!node.empty() && !equal_ignoring_case(node.name(), name)) node = node.previous_sibling();
  return node;
}

ElementWriter ElementWriter::child(std::string_view name) const {
  const pugi::xml_node found = find(name);
  return found.empty() ? add(name) : ElementWriter(found);
}

ElementWriter ElementWriter::add(std::string_view name) const {
  pugi::xml_node parent = node_;
  const pugi::xml_node first = parent.first_child();
  const pugi::xml_node last = parent.last_child();
  if (!is_spacing(first) || !is_spacing(last)) return ElementWriter(parent.append_child(name));
  parent.insert_copy_before(first, last);
  return ElementWriter(parent.insert_child_before(name, last));
}

void ElementWriter::remove(pugi::xml_node child) const {
  pugi::xml_node parent = node_;
  if (is_spacing(child.previous_sibling())) parent.remove_child(child.previous_sibling());
  parent.remove_child(child);
}

void ElementWriter::remove(std::string_view name) const {
  while (!find(name).empty()) remove(find(name));
}

pugi::xml_attribute ElementWriter::attribute(std::string_view name) const {
  return node_.find_attribute(
      [&](pugi::xml_attribute each) { return equal_ignoring_case(each.name(), name); });
}

void ElementWriter::unset(std::string_view name) const {
  pugi::xml_node(node_).remove_attribute(attribute(name));
}

void ElementWriter::set_text(std::string_view name, const std::string& text) const {
  pugi::xml_attribute found = attribute(name);
  if (found.empty()) found = pugi::xml_node(node_).append_attribute(name);
  found.set_value(text);
}

void ElementWriter::set(Rgb color) const {
  set("red", color.r);
  set("green", color.g);
  set("blue", color.b);
}

}  // namespace lancer::scn

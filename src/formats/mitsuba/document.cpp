#include "formats/mitsuba/document.h"

#include <fmt/format.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/text.h"
#include "formats/xml_syntax.h"

namespace lancer::mitsuba {
namespace {

/// Mitsuba 2 renamed `toWorld` to `to_world` and `intIOR` to `int_ior`.
std::string snake_case(std::string_view name) {
  std::string result;
  bool follows_lower_case = false;
  for (const char c : name) {
    if (follows_lower_case && c != lower_case(c)) result += '_';
    result += lower_case(c);
    follows_lower_case = c >= 'a' && c <= 'z';
  }
  return result;
}

bool is_legacy_version(const Element& root) {
  const std::string_view version = root.required("version");
  const std::optional<double> major = parse_number(version.substr(0, version.find('.')));
  if (!major) root.fail("the version must be such as \"3.0.0\"");
  if (*major > 3) root.warn("this version is newer than Lancer knows, and is read as 3");
  return *major < 2;
}

}  // namespace

Document::Document(const Source& main, Diagnostics& diagnostics,
                   std::span<const std::string> definitions)
    : context_{diagnostics, main}, parameters_(definitions) {
  Element& scene = elements_.emplace_back(Element{.context = &context_, .source = &main});
  try {
    read_file(scene, scene);
    // Only now, since a reference may come before what it names.
    for (Element& element : elements_) {
      if (element.tag == "ref") element.target = &named_by(element);
    }
  } catch (const Abandoned&) {
    diagnostics.stop_on_errors(main);
  }
  parameters_.warn_of_unused(elements_[1]);
}

/// `place` has the file's source, and what else its elements inherit.
void Document::read_file(const Element& place, Element& parent) {
  const std::string& text = place.source->text;
  require_memory(5 * static_cast<double>(text.size()), place.source->path.string());
  Element file = place;
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  file.offset = static_cast<SourceOffset>(result.offset);
  if (!result) file.fail(explain_syntax(result, text));

  being_read_.insert(file.source);
  const pugi::xml_node top = document.document_element();
  if (!top.attribute("version").empty()) file.is_legacy = is_legacy_version(add_element(top, file));
  if (std::string_view(top.name()) == "scene") {
    for (const pugi::xml_node child : top.children()) read_element(child, file, parent);
  } else {
    read_element(top, file, parent);
  }
  being_read_.erase(file.source);
}

void Document::read_element(pugi::xml_node node, const Element& file, Element& parent) {
  if (node.type() != pugi::node_element) return;
  Element& element = add_element(node, file);
  const Nesting nesting(element);
  if (element.tag == "default") {
    parameters_.add_default(element);
  } else if (element.tag == "include") {
    include(element, parent);
  } else if (element.tag == "alias") {
    define(element.required("as"), named_by(element), element);
  } else if (element.tag == "path") {
    context_.folders.insert(context_.folders.begin(),
                            file.source->path.parent_path() / element.required("value"));
  } else {
    const std::optional<std::string_view> id = element.attribute("id");
    if (id && element.tag != "ref") define(*id, element, element);
    parent.children.push_back(&element);
    for (const pugi::xml_node child : node.children()) read_element(child, file, element);
  }
}

Element& Document::add_element(pugi::xml_node node, const Element& file) {
  const auto offset = static_cast<SourceOffset>(node.offset_debug() - 1);
  Element& element = elements_.emplace_back(
      Element{.tag = lower_case(node.name()),
              .context = &context_,
              .source = file.source,
              .offset = offset,
              .main_offset = file.source == &context_.main ? offset : file.main_offset,
              .is_legacy = file.is_legacy});
  constexpr size_t bytes_an_attribute = 128;
  bytes_ += sizeof(Element);
  for (const pugi::xml_attribute attribute : node.attributes()) {
    std::string value = parameters_.substitute(trim(attribute.value()), element);
    bytes_ += static_cast<double>(bytes_an_attribute + value.size());
    element.attributes.emplace(attribute.name(), std::move(value));
  }
  element.name = snake_case(element.attribute("name").value_or(""));
  // Includes and parameters let a short file ask for any amount.
  if (bytes_ > checked_bytes_) require_memory(checked_bytes_ = 2 * bytes_, "this scene's XML");
  return element;
}

void Document::include(const Element& element, Element& parent) {
  const std::filesystem::path path = element.file("filename");
  if (!included_.contains(path)) {
    if (equivalent(path, context_.main.path)) element.fail("this file includes itself");
    try {
      included_[path] = read_text_file(path);
    } catch (const Error& failure) {
      element.fail(failure.what());
    }
  }
  Element place = element;
  place.source = &included_[path];
  if (being_read_.contains(place.source)) element.fail("this file includes itself");
  included_bytes_ += place.source->text.size();
  if (++includes_ > limits::included_files || included_bytes_ > limits::scene_file_bytes) {
    element.fail(fmt::format("a scene may include at most {} files, of {} bytes in all",
                             limits::included_files, limits::scene_file_bytes));
  }
  read_file(place, parent);
}

void Document::define(std::string_view id, const Element& element, const Element& at) {
  if (!by_id_.emplace(id, &element).second)
    at.fail(fmt::format("the id \"{:.60}\" is already in use", id));
}

const Element& Document::named_by(const Element& reference) const {
  const std::string_view id = reference.required("id");
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) reference.fail(fmt::format("nothing has the id \"{:.60}\"", id));
  return *found->second;
}

}  // namespace lancer::mitsuba

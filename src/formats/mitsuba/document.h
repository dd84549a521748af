#pragma once

#include <deque>

#include <pugixml.hpp>

#include "formats/mitsuba/parameters.h"

namespace lancer::mitsuba {

/// The elements of a scene, with its includes spliced in and its references resolved.
class Document {
 public:
  /// Throws `Error` after reporting why, if the files do not make one tree.
  Document(const Source& main, Diagnostics& diagnostics, std::span<const std::string> definitions);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const Element& root() const { return elements_.front(); }
  /// All that its elements have named so far.
  const std::set<std::filesystem::path>& files() const { return context_.found_files; }

 private:
  void read_file(const Element& place, Element& parent);
  void read_element(pugi::xml_node node, const Element& file, Element& parent);
  Element& add_element(pugi::xml_node node, const Element& file);
  void include(const Element& element, Element& parent);
  void define(std::string_view id, const Element& element, const Element& at);
  const Element& named_by(const Element& reference) const;

  Context context_;
  Parameters parameters_;
  std::deque<Element> elements_;
  std::map<std::filesystem::path, Source> included_;
  std::set<const Source*> being_read_;
  std::map<std::string_view, const Element*> by_id_;
  uint64_t includes_ = 0, included_bytes_ = 0;
  double bytes_ = 0, checked_bytes_ = 1e6;
};

}  // namespace lancer::mitsuba

#pragma once

#include "formats/scn/element.h"
#include "formats/scn/element_writer.h"
#include "scene/shot.h"

// The camera and the light of a shot, which a Shot and a Studio element both hold.

namespace lancer::scn {

void read_setup(Element& element, scene::Shot& shot);
/// Takes away what the shot does not have.
void write_setup(ElementWriter element, const scene::Shot& shot);

/// `parse` of an attribute, if there is one. An `Error` that it throws is reported there.
template <class Parse>
auto parsed(Element& element, std::string_view name, Parse parse)
    -> std::optional<decltype(parse(name))> {
  const std::optional<std::string_view> text = element.text(name);
  std::string complaint;
  try {
    return text ? std::optional(parse(*text)) : std::nullopt;
  } catch (const Error& failure) {
    complaint = failure.what();
  }
  element.error(name, complaint);
  return std::nullopt;
}

}  // namespace lancer::scn

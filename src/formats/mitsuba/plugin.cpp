#include "formats/mitsuba/plugin.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/mitsuba/values.h"

namespace lancer::mitsuba {

const Element* Plugin::find(std::string_view name) const {
  const auto found = std::ranges::find(element_.children, name, &Element::name);
  if (found == element_.children.end()) return nullptr;
  (*found)->is_used = true;
  return &(*found)->resolved();
}

const Element* Plugin::find(std::string_view name,
                            std::initializer_list<std::string_view> tags) const {
  const Element* found = find(name);
  if (found != nullptr && std::ranges::find(tags, found->tag) == tags.end())
    reject(name, fmt::format("given by <{}>", *tags.begin()));
  return found;
}

std::vector<const Element*> Plugin::nested(std::string_view tag) const {
  std::vector<const Element*> found;
  for (const Element* child : element_.children) {
    if (child->resolved().tag != tag) continue;
    child->is_used = true;
    found.push_back(&child->resolved());
  }
  return found;
}

const Element* Plugin::only(std::string_view tag) const {
  const std::vector<const Element*> found = nested(tag);
  if (found.size() > 1) element_.fail(fmt::format("this can hold only one <{}>", tag));
  return found.empty() ? nullptr : found[0];
}

double Plugin::number(std::string_view name, double otherwise) const {
  const Element* found = find(name, {"float", "integer"});
  return found != nullptr ? number_in(found->required("value"), *found) : otherwise;
}

double Plugin::size(std::string_view name, double otherwise) const {
  const double value = number(name, otherwise);
  if (value < 0) reject(name, "0 or more");
  return value;
}

int Plugin::integer(std::string_view name, int otherwise) const {
  const double value = number(name, otherwise);
  if (value != std::floor(value)) reject(name, "a whole number");
  return static_cast<int>(std::clamp(value, -1e9, 1e9));
}

bool Plugin::flag(std::string_view name, bool otherwise) const {
  const Element* found = find(name, {"boolean"});
  if (found == nullptr) return otherwise;
  const std::string value = lower_case(found->required("value"));
  if (value != "true" && value != "false") reject(name, "true or false");
  return value == "true";
}

std::string_view Plugin::text(std::string_view name, std::string_view otherwise) const {
  const Element* found = find(name, {"string"});
  return found != nullptr ? found->required("value") : otherwise;
}

std::vector<double> Plugin::numbers(std::string_view name) const {
  const Element* found = find(name, {"string"});
  return found != nullptr ? numbers_in(found->required("value"), *found) : std::vector<double>();
}

Vec3 Plugin::vector(std::string_view name, Vec3 otherwise) const {
  const Element* found = find(name, {"point", "vector"});
  return found != nullptr ? vector_of(*found) : otherwise;
}

Rgb Plugin::color(std::string_view name, Rgb otherwise, ColorUse use) const {
  const Element* found = find(name);
  return found != nullptr ? color_of(*found, use) : otherwise;
}

Affine Plugin::transform(std::string_view name) const {
  const Element* found = find(name, {"transform", "animation"});
  return found != nullptr ? transform_of(*found) : Affine{};
}

Affine Plugin::to_world() const {
  const Affine frame = transform("to_world");
  if (!std::isnormal(determinant(frame)) || !is_finite(frame.origin))
    reject("to_world", "a transform that neither flattens nor overflows");
  return frame;
}

const Element& Plugin::filename() const {
  const Element* found = find("filename", {"string"});
  if (found == nullptr) element_.fail("this needs a <string name=\"filename\">");
  return *found;
}

void Plugin::reject(std::string_view name, std::string_view wanted) const {
  const auto found = std::ranges::find(element_.children, name, &Element::name);
  const Element& at = found != element_.children.end() ? **found : element_;
  at.fail(fmt::format("'{}' must be {}", at.attribute("name").value_or(name), wanted));
}

void Plugin::approximate(std::string_view by) const {
  element_.warn(fmt::format("the {} \"{:.40}\" is approximated by {}", element_.tag, type_, by));
}

void Plugin::leave_out() const {
  element_.warn(fmt::format("the {} \"{:.40}\" is left out", element_.tag, type_));
  ignore_rest();
}

void Plugin::ignore(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) find(name);
}

void Plugin::ignore_rest() const {
  for (const Element* child : element_.children) child->is_used = true;
}

void Plugin::finish() const {
  for (const Element* child : element_.children) {
    if (child->is_used) continue;
    child->warn(fmt::format("'{:.40}' of the {} \"{:.40}\" is left out",
                            child->attribute("name").value_or(child->resolved().tag), element_.tag,
                            type_));
  }
}

}  // namespace lancer::mitsuba

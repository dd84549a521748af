#include "formats/gltf/json.h"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lancer::gltf {
namespace {

/// A member's name, or else an item's index.
struct Step {
  const std::string* name;
  size_t index;
};

bool find_steps(const nlohmann::json& from, const nlohmann::json* value, std::vector<Step>& steps) {
  constexpr size_t deeper_than_gltf = 16;
  if (&from == value) return true;
  if (!from.is_structured() || steps.size() == deeper_than_gltf) return false;
  size_t index = 0;
  for (auto child = from.begin(); child != from.end(); ++child) {
    steps.push_back({from.is_object() ? &child.key() : nullptr, index++});
    if (find_steps(*child, value, steps)) return true;
    steps.pop_back();
  }
  return false;
}

size_t closing_quote(std::string_view text, size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
  return at;
}

/// From the start of an object or a list, which is known to be valid, to that of one of its parts.
size_t find_part(std::string_view text, size_t start, Step step) {
  const std::string key = step.name == nullptr ? "" : '"' + *step.name + '"';
  size_t depth = 0, index = 0;
  for (size_t at = start; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') at = closing_quote(text, at);
    if (c == '{' || c == '[') ++depth;
    if ((c == '}' || c == ']') && --depth == 0) break;
    if (depth != 1 || (at != start && c != ',')) continue;
    const size_t part = std::min(text.find_first_not_of(" \t\r\n", at + 1), text.size());
    if (step.name == nullptr ? index++ == step.index : text.substr(part).starts_with(key))
      return part;
  }
  return std::string_view::npos;
}

}  // namespace

Json Json::operator[](std::string_view name) const {
  if (value_ == nullptr) return *this;
  // Some languages write an empty object as an empty list.
  if (!value_->is_object() && !value_->empty()) fail("must be an object");
  const auto found = value_->find(name);
  if (found != value_->end() && !found->is_null()) return Json(*found);
  Json absent;
  absent.place_ = place_;
  absent.missing_name_ = name;
  return absent;
}

size_t Json::size() const {
  if (value_ != nullptr && !value_->is_array()) fail("must be a list");
  return value_ == nullptr ? 0 : value_->size();
}

Json Json::item(size_t index) const {
  if (index >= size()) fail(fmt::format("needs at least {} items", index + 1));
  return Json((*value_)[index]);
}

std::vector<Json> Json::items() const {
  std::vector<Json> all;
  all.reserve(size());
  for (size_t i = 0; i < size(); ++i) all.push_back(item(i));
  return all;
}

void Json::require_size(size_t count) const {
  if (size() != count) fail(fmt::format("must be {} numbers", count));
}

double Json::number() const {
  if (value_ == nullptr || !value_->is_number()) fail("must be a number");
  return value_->get<double>();
}

std::vector<double> Json::numbers() const {
  std::vector<double> all;
  for (const Json each : items()) all.push_back(each.number());
  return all;
}

uint32_t Json::whole() const {
  const double value = number();
  if (value < 0 || value > std::numeric_limits<uint32_t>::max() || value != std::floor(value))
    fail(fmt::format("is {}, where an index or a count should stand", value));
  return static_cast<uint32_t>(value);
}

uint32_t Json::index_under(size_t count) const {
  if (whole() >= count)
    fail(fmt::format("is {}, which does not exist: there are {}, numbered from 0", whole(), count));
  return whole();
}

const std::string& Json::text() const {
  if (value_ == nullptr || !value_->is_string()) fail("must be a string");
  return value_->get_ref<const std::string&>();
}

bool Json::flag_or(bool otherwise) const {
  if (value_ != nullptr && !value_->is_boolean()) fail("must be true or false");
  return value_ == nullptr ? otherwise : value_->get<bool>();
}

void Json::fail(const std::string& complaint) const {
  throw Fault(place_, value_ == nullptr ? fmt::format("lacks '{}'", missing_name_) : complaint);
}

Location locate(const nlohmann::json& root, const nlohmann::json* value, std::string_view text) {
  std::vector<Step> steps;
  find_steps(root, value, steps);
  Location location{steps.empty() ? "the file" : ""};
  size_t start = text.find('{');
  for (const Step step : steps) {
    location.path += step.name == nullptr ? fmt::format("[{}]", step.index)
                                          : (location.path.empty() ? "" : ".") + *step.name;
    const size_t part = find_part(text, start, step);
    if (part != std::string_view::npos) location.offset = part;
    start = text.find_first_of("{[", part);
  }
  return location;
}

}  // namespace lancer::gltf

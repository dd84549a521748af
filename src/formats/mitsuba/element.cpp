#include "formats/mitsuba/element.h"

#include <fmt/format.h>

#include "base/references.h"

namespace lancer::mitsuba {
namespace {

namespace fs = std::filesystem;

fs::path search(std::string_view name, const Source& referrer, const Context& context) {
  for (const fs::path& folder : context.folders) {
    if (auto found = try_referenced_file(name, folder / referrer.path.filename())) return *found;
  }
  if (auto found = try_referenced_file(name, context.main.path)) return *found;
  return find_referenced_file(name, referrer.path);
}

}  // namespace

std::optional<std::string_view> Element::attribute(std::string_view key) const {
  const auto found = attributes.find(key);
  if (found == attributes.end()) return std::nullopt;
  return found->second;
}

std::string_view Element::required(std::string_view key) const {
  const std::optional<std::string_view> value = attribute(key);
  if (!value) fail(fmt::format("this <{:.40}> needs the attribute '{}'", tag, key));
  return *value;
}

fs::path Element::file(std::string_view key) const {
  const std::string_view file_name = required(key);
  try {
    return *context->found_files.insert(search(file_name, *source, *context)).first;
  } catch (const Error& failure) {
    fail(failure.what());
  }
}

void Element::fail(std::string message) const {
  if (context->faults.emplace(source, offset).second)
    context->diagnostics.error(*source, offset, std::move(message));
  throw Abandoned();
}

void Element::warn(const std::string& message) const {
  context->diagnostics.warn_once(message, *source, offset, message);
}

Nesting::Nesting(const Element& element) : context_(*element.context) {
  if (context_.nesting == max_nesting)
    element.fail(fmt::format("this refers to itself, or is nested over {} deep", max_nesting));
  ++context_.nesting;
}

}  // namespace lancer::mitsuba

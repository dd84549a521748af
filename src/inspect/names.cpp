#include "inspect/names.h"

#include <fmt/format.h>

#include "base/text.h"
#include "scene/kinds.h"

namespace lancer::inspect {

std::string title(const Named& object) {
  return object.name.empty() ? object.kind
                             : fmt::format(R"({} "{}")", object.kind, printable(object.name));
}

std::string title_and_line(const Named& object) {
  return object.line == 0 ? title(object) : fmt::format("{}, line {}", title(object), object.line);
}

Names::Names(scene::Description description, const Source& source)
    : description_(std::move(description)) {
  const std::string& text = source.text;
  if (!text.empty()) line_starts_.push_back(0);
  for (SourceOffset at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
      line_starts_.push_back(at + 1);
  }
}

Named Names::operator()(scene::ObjectId id) const {
  if (!id) return {.kind = "Section"};
  if (id.index >= description_.objects.size()) return {.kind = "Studio floor"};
  const scene::Object& object = description_.objects[id];
  return {id, std::string(scene::kind_name(description_, id)), object.name,
          static_cast<size_t>(std::ranges::upper_bound(line_starts_, object.source) -
                              line_starts_.begin())};
}

}  // namespace lancer::inspect

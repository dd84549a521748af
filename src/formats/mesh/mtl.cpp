#include "formats/mesh/mtl.h"

#include <fmt/format.h>

#include "base/references.h"
#include "base/text.h"
#include "formats/text.h"

namespace lancer {

bool MtlLibraries::read_file(std::string_view name) {
  const auto path = try_referenced_file(unquoted(name), job_.path);
  if (!path || !files_.insert(*path).second) return path.has_value();
  job_.scene.files.push_back(*path);
  for (MtlEntry& entry : parse_mtl(*path, job_.diagnostics)) {
    for (const auto& [use, map] : entry.maps) images_.find(map.file, *path);
    const std::string own_name = as_utf8(entry.name);
    by_name_.emplace(own_name, entries_.size());
    by_lower_case_name_.emplace(lower_case(own_name), entries_.size());
    entries_.push_back(std::move(entry));
  }
  return true;
}

/// Spaces part the names of several libraries, but exporters also leave them inside one name.
void MtlLibraries::read(std::string_view names, SourceOffset at) {
  if (!statements_.emplace(names).second || read_file(names)) return;
  while (!names.empty() && !names.starts_with('#')) {
    const auto ends_a_name = [&](size_t end) {
      return (end == names.size() || names[end] == ' ' || names[end] == '\t') &&
             equal_ignoring_case(names.substr(end - 4, 4), ".mtl");
    };
    size_t end = std::min<size_t>(4, names.size());
    while (end < names.size() && !ends_a_name(end)) ++end;
    if (!read_file(names.substr(0, end))) missing_.emplace_back(names.substr(0, end), at);
    names = trim(names.substr(end));
  }
}

void MtlLibraries::read_namesake_if_none() {
  const std::string namesake = std::filesystem::absolute(job_.path).replace_extension(".mtl");
  if (files_.empty() && read_file(namesake)) return;
  for (const auto& [name, at] : missing_) {
    obj_.warn_once("mtllib " + name, at,
                   fmt::format("cannot find '{}', so what it would paint is left unpainted", name));
  }
}

Id<scene::Material> MtlLibraries::material(std::string_view name, SourceOffset at) {
  const std::string wanted = as_utf8(name);
  const auto entry_in = [&](const auto& table, const std::string& key) -> const MtlEntry* {
    const auto found = table.find(key);
    return found == table.end() ? nullptr : &entries_[found->second];
  };
  const MtlEntry* entry = entry_in(by_name_, wanted);
  if (entry == nullptr) entry = entry_in(by_lower_case_name_, lower_case(wanted));
  if (entry == nullptr)
    entry = entry_in(by_name_, std::string(trim(wanted.substr(0, wanted.find(" #")))));
  if (entry != nullptr) return job_.scene.materials.add(material_of(*entry, images_, job_.scene));
  // Blender writes "(null)" for faces that have none.
  if (!files_.empty() && missing_.empty() && wanted != "(null)" && !wanted.empty()) {
    obj_.warn_once(
        "usemtl", at,
        fmt::format("no library has the material '{}', so its faces are left unpainted", wanted));
  }
  return {};
}

}  // namespace lancer
